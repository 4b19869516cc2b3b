#pragma once

#include "render/common/view.h"

#include <gloam/camera.h>

#include <optional>

namespace gloam::render {

/// Columns right, down and ahead. `up` may lie along `ahead`.
glm::dmat3 eye_axes(const glm::dvec3& ahead, const glm::dvec3& up);

/// A checked camera, for a picture of some size.
class Viewpoint {
public:
    /// `jitter` moves each pixel's sample from its centre. `scene` ends a parallel view that has no far
    /// plane. It shows what a picture of the size `shape` would, if that is given. Throws `Error` for a camera that
    /// cannot be drawn from.
    Viewpoint(const Camera& camera, Size size, glm::dvec2 jitter, const Bounds& scene, std::optional<Size> shape = {});

    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] const glm::dvec3& eye() const { return eye_; }
    [[nodiscard]] const glm::dvec3& ahead() const { return axes_[2]; }
    [[nodiscard]] const glm::dvec2& jitter() const { return jitter_; }
    /// Vertical, in radians. A parallel view has its lens's too.
    [[nodiscard]] double fov() const { return fov_; }
    [[nodiscard]] bool is_orthographic() const { return view_.is_orthographic != 0; }
    [[nodiscard]] double near_plane() const { return near_; }
    /// Infinite if there is none.
    [[nodiscard]] double far_plane() const { return far_; }

    /// The `to_clip` of an earlier viewpoint, had it this one's jitter. Under a still camera each pixel then maps to
    /// itself.
    [[nodiscard]] mat4 rejittered(const Viewpoint& earlier) const;
    /// What a point of the picture shows `z` metres ahead, relative to the eye and without jitter.
    [[nodiscard]] glm::dvec3 point_at(const glm::dvec2& pixel, double z) const;
    /// From the view's axis to the picture's corner, `z` metres ahead.
    [[nodiscard]] double half_diagonal(double z) const;
    /// Bounds on how far ahead the visible parts of `box` can be, whichever way the camera turns.
    [[nodiscard]] double nearest(const Bounds& box) const;
    [[nodiscard]] double farthest(const Bounds& box) const;

private:
    glm::dvec3 eye_;
    glm::dvec2 jitter_;
    double fov_;
    glm::dmat3 axes_{};
    glm::dvec2 half_size_{}; ///< In perspective, one metre ahead.
    double near_;
    double far_;
    View view_{};
};

} // namespace gloam::render
