#pragma once

// Drawing for the HUD and the menus, in pixels, with the current ImGui context.

#include "script/media.h"

#include <functional>
#include <string_view>

struct ImDrawList;
struct ImFont;

namespace gloam::script {

/// Scripts give lengths as pixels of a view that is this high.
inline constexpr float nominal_height = 720;

struct Box {
    glm::vec2 low{0};
    glm::vec2 high{0};

    [[nodiscard]] glm::vec2 size() const { return high - low; }
    [[nodiscard]] glm::vec2 at(const glm::vec2& share) const { return low + (share * size()); }
    [[nodiscard]] Box grown(const glm::vec2& by) const { return {low - by, high + by}; }
};

/// Lines of text, which tabs divide into columns. The text must outlive it.
class TextBlock {
public:
    TextBlock(std::string_view text, const std::shared_ptr<const Typeface>& font, float size, float widest);

    [[nodiscard]] glm::vec2 extent() const;
    /// `align` goes from 0 for the left to 1 for the right.
    void draw(ImDrawList& list, const glm::vec2& corner, float align, unsigned color) const;
    [[nodiscard]] float size() const { return size_; }

private:
    [[nodiscard]] float scale() const { return size_ / drawn_size_; }
    [[nodiscard]] float width_of(std::string_view text) const;
    void add_wrapped(std::string_view line, float widest);
    void add_row(std::string_view line);
    void draw_part(ImDrawList& list, std::string_view text, glm::vec2 place, unsigned color) const;

    ImFont* font_;
    float size_;
    float drawn_size_;
    float width_ = 0;
    std::vector<std::vector<std::string_view>> rows_;
    std::vector<float> columns_;
};

/// A view within a list. Places count from its top left corner, and colours are linear, with their opacity.
class Canvas {
public:
    Canvas(ImDrawList& list, const glm::vec2& corner, const glm::vec2& size);
    ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    [[nodiscard]] glm::vec2 size() const { return size_; }

    void fill(const Box& box, const glm::vec4& color, float rounding = 0) const;
    void fill_triangle(const glm::vec2& first, const glm::vec2& second, const glm::vec2& third,
                       const glm::vec4& color) const;
    void draw(const std::shared_ptr<const Picture>& picture, const Box& box, const glm::vec4& tint) const;
    /// `shadow` is the opacity of that.
    void draw(const TextBlock& text, const glm::vec2& corner, float align, const glm::vec4& color, float shadow) const;

private:
    ImDrawList* list_;
    glm::vec2 corner_;
    glm::vec2 size_;
};

/// The current context's font for a typeface. The context keeps it until nothing else holds that.
ImFont* font_for(const std::shared_ptr<const Typeface>& typeface);
/// Likewise for a copy of a picture: where it lies in the atlas. Empty if that has no room.
Box atlas_place_for(const std::shared_ptr<const Picture>& picture, const Image& copy);

/// Draws over a picture in memory, with a context of its own. With no pixels, `draw` can still measure text.
void paint(Image& picture, const std::function<void(const Canvas&)>& draw);

} // namespace gloam::script
