#pragma once

#include <gloam/reflect.h>

#include <glm/vec2.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace gloam::script {

class Canvas;
class Picture;
struct Typeface;

enum class Anchor { top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right };
std::span<const std::string_view> choice_names(Anchor);
/// From 0 at the left and the top to 1 at the right and the bottom.
glm::vec2 share_of(Anchor anchor);

/// A text, a picture or a bar. Lengths are pixels of a view that is 720 high, and grow with the view.
struct HudItem {
    std::string name{};
    std::string text{};
    std::shared_ptr<const Typeface> font{};
    std::shared_ptr<const Picture> picture{};
    std::optional<float> fill{}; ///< How full a bar is.
    glm::vec2 extent{0};         ///< Of a picture or a bar.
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

    void draw(const Canvas& canvas) const;

private:
    std::vector<HudItem> items_; ///< Oldest first.
};

} // namespace gloam::script
