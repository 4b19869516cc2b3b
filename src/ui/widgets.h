#pragma once

// The parts that panels are made of. ImGui reads `##` and `%` in its labels, so these never hand it
// the caller's text as a label: they draw it themselves, and make IDs from its hash.

#include <imgui.h>

#include <span>
#include <string_view>

namespace gloam::ui {

/// Makes the widgets within its lifetime differ from those under another name.
class IdScope {
public:
    explicit IdScope(std::string_view name);
    ~IdScope();
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
};

/// A length that follows the font, and so the display's density.
float em(float count);
float text_width(std::string_view text);
/// One line, shortened to end by `right`. It takes no room in the layout.
void draw_text(ImVec2 place, float right, ImU32 color, std::string_view text);

/// Wraps at the panel's edge.
void paragraph(std::string_view text, ImGuiCol color = ImGuiCol_Text);
/// A line that folds what follows it. True while it is open.
bool heading(std::string_view title, bool starts_open, ImU32 color);
/// Starts a row, whose rest the next widget fills. True when the cursor has come to rest on the label.
bool row_label(std::string_view label, std::string_view unit);
/// A row of text alone.
void value_row(std::string_view label, std::string_view text);
/// Call it inside a popup.
void close_popup_on_escape();

/// A `width` of 0 fits the label. A `lit` one is shown as switched on.
bool button(std::string_view label, float width = 0, bool lit = false);
/// These return true when they change their value.
bool toggle(bool& on);
bool choose(std::span<const std::string_view> names, int& chosen);

} // namespace gloam::ui
