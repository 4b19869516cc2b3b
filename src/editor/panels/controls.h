#pragma once

// The parts that the editor's panels are made of. Like those of `ui`, they never hand ImGui a user's text as a label.

#include "editor/panels/look.h"
#include "ui/widgets.h"

#include <limits>
#include <span>
#include <string>
#include <string_view>

namespace gloam::editor {

struct Rect {
    glm::vec2 low{0};
    glm::vec2 high{0};

    [[nodiscard]] glm::vec2 size() const { return high - low; }
    [[nodiscard]] glm::vec2 center() const { return (low + high) / 2.0F; }
};

/// What is dragged from the outliner, and from the assets.
inline constexpr const char* entities_payload = "entities";
inline constexpr const char* thing_payload = "thing";

/// A window that stays in that place, for its lifetime.
class Pane {
public:
    Pane(const char* name, const Rect& rect, ImU32 ground, glm::vec2 padding, ImGuiWindowFlags flags = 0);
    ~Pane();
    Pane(const Pane&) = delete;
    Pane& operator=(const Pane&) = delete;
};

Rect last_item();
void fill(const Rect& rect, ImU32 ink, float rounding = px(4));
/// One line, level with the middle of `rect`, from `inset` after its left edge.
void write(const Rect& rect, float inset, ImU32 ink, std::string_view text);
void write_centered(const Rect& rect, ImU32 ink, std::string_view text);
/// Wrapped text.
void say(std::string_view text, ImU32 ink = color::faint);
/// A word in a row of controls.
void caption(std::string_view text, ImU32 ink = color::faint);
/// An upright line in a row of controls.
void divider();
/// For the last item, once the cursor rests on it.
void hint(std::string_view title, std::string_view more = {});
void problem_note(std::string_view text);

// These return true when they are clicked, or have changed their value.
bool icon_button(std::string_view icon, std::string_view tip, bool is_lit = false,
                 float side = ImGui::GetFrameHeight());
/// `icon` may be empty. A `width` of 0 fits the label.
bool text_button(std::string_view icon, std::string_view label, float width = 0, ImU32 ground = color::field,
                 ImU32 ink = color::text);
bool tabs(std::span<const std::string_view> labels, int& chosen);
bool search_box(std::string& text, const char* prompt, float width);

struct NumberStyle {
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    bool is_whole = false;
    std::string_view unit{};
    bool shows_unit = false;
    ImU32 mark = 0; ///< The colour of its axis.
};
/// Drag it, or click and type.
bool number_box(const char* id, double& value, float width, const NumberStyle& style);

} // namespace gloam::editor
