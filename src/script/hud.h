#pragma once

#include <gloam/image.h>
#include <gloam/reflect.h>

#include <optional>
#include <string>
#include <vector>

struct ImDrawList;

namespace gloam::script {

enum class Anchor { top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right };
std::span<const std::string_view> choice_names(Anchor);

/// Lengths are pixels of a view that is 720 high, and grow with the view.
struct HudItem {
    std::string name{};
    std::string text{};
    Anchor anchor = Anchor::top_left;
    /// Rightward and downward. Items with none are stacked at their anchor.
    std::optional<glm::vec2> offset{};
    float size = 22;
    glm::vec3 color{1};
    float opacity = 1;
    float background = 0;
    std::optional<double> ends{}; ///< On the scene's clock.
};

/// What scripts show over the picture.
class Hud {
public:
    /// Takes the place of any item of that name. Throws `Error` if there are too many.
    void show(HudItem item);
    void hide(std::string_view name);
    void expire(double time);
    [[nodiscard]] bool empty() const { return items_.empty(); }
    /// Null if there is none.
    [[nodiscard]] const HudItem* find(std::string_view name) const;

    /// With the font of the current ImGui context.
    void draw(ImDrawList& list, const glm::vec2& corner, const glm::vec2& size) const;
    void draw(Image& picture) const;

private:
    std::vector<HudItem> items_; ///< Oldest first.
};

} // namespace gloam::script
