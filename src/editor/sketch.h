#pragma once

// What the tools take from the user, and what they draw over the picture.

#include "editor/view.h"

#include <string>
#include <vector>

namespace gloam::editor {

/// The mouse's main button in one frame, with the keys that change its meaning.
struct Pointer {
    glm::dvec2 pixel{0};
    bool is_over = true; ///< No panel is in the way.
    bool pressed = false;
    bool held = false;
    bool is_double = false;
    bool shift = false;
    bool control = false;
    double seconds = 0;
    double scale = 1; ///< Of the display's density.
};

/// The first three are the axes'.
enum class Ink { x, y, z, plain, active, selected, lit, danger };

class Sketch {
public:
    /// In pixels. A width of 0 fills the polygon, which is convex.
    struct Stroke {
        std::vector<glm::dvec2> points;
        Ink ink = Ink::plain;
        float width = 1;
        float opacity = 1;
    };

    explicit Sketch(const View& view) : view_(view) {}

    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] const std::vector<Stroke>& strokes() const { return strokes_; }

    void add(Stroke stroke) { strokes_.push_back(std::move(stroke)); }
    // These are in the world.
    void line(const glm::dvec3& from, const glm::dvec3& to, Ink ink, float width = 1, float opacity = 1);
    void ellipse(const glm::dvec3& center, const glm::dvec3& first, const glm::dvec3& second, Ink ink,
                 float opacity = 1);
    /// With a `share` below a half, only its corners.
    void box(const Bounds& box, const glm::dmat4& matrix, Ink ink, double share = 0.5);
    /// Nothing if a corner lies behind the eye.
    void fill(const std::vector<glm::dvec3>& corners, Ink ink, float opacity);

    std::string readout; ///< Shown beside the cursor.

private:
    View view_;
    std::vector<Stroke> strokes_;
};

/// So many points around it, and the first once more.
std::vector<glm::dvec3> ellipse_points(const glm::dvec3& center, const glm::dvec3& first, const glm::dvec3& second,
                                       int count = 48);

} // namespace gloam::editor
