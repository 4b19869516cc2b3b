#pragma once

// The handles that move, turn and scale, and what dragging them amounts to.

#include "editor/sketch.h"

#include <optional>
#include <string>
#include <vector>

namespace gloam::editor {

enum class Motion { move, turn, scale };

struct Handle {
    Motion motion = Motion::move;
    /// One axis, or two for their plane. All three move or turn in the plane of the picture, and scale evenly.
    glm::bvec3 axes{true};

    bool operator==(const Handle&) const = default;
};

/// Where a gizmo stands.
struct Pivot {
    glm::dvec3 point{0};
    glm::dmat3 axes{1};
};

class Gizmo {
public:
    /// It keeps its size in the picture, which `scale` multiplies.
    Gizmo(const View& view, const Pivot& pivot, Motion motion, double scale);

    [[nodiscard]] std::optional<Handle> pick(const glm::dvec2& pixel) const;
    void draw(Sketch& sketch, const std::optional<Handle>& lit) const;

private:
    void add(const Handle& handle, const Sketch& shapes);

    std::vector<std::pair<Handle, Sketch::Stroke>> strokes_;
    double scale_;
};

/// The steps that snapping takes.
struct Steps {
    double metres = 0.5;
    double degrees = 15;
    double factor = 0.1;
};

/// About a pivot, in the world.
struct Change {
    glm::dvec3 offset{0};
    glm::dvec3 axis{0, 1, 0};
    double degrees = 0;
    glm::dvec3 factors{1}; ///< Along the pivot's axes.

    /// For an entity whose parent has the matrix `above`.
    [[nodiscard]] Transform applied_to(Transform own, const glm::dmat4& above, const Pivot& pivot) const;
};

/// One pull on a handle.
class Drag {
public:
    Drag(const Handle& start_handle, const Pivot& start_pivot, const glm::dvec2& pixel)
        : handle(start_handle), pivot(start_pivot), start_(pixel), last_(pixel) {}

    /// A typed amount takes the place of the cursor's.
    Change follow(const View& view, const glm::dvec2& pixel, const std::optional<Steps>& steps,
                  std::optional<double> typed = {});
    [[nodiscard]] std::string describe(const Change& change) const;

    Handle handle;
    Pivot pivot;

private:
    [[nodiscard]] glm::dvec3 travel(const View& view, const glm::dvec2& pixel);

    glm::dvec2 start_;
    glm::dvec2 last_;
    double swept_ = 0;     ///< Radians, anticlockwise in the picture. It counts whole turns.
    glm::dvec3 travel_{0}; ///< Kept while the cursor is beyond the horizon.
};

} // namespace gloam::editor
