#include "render/common/viewpoint.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace gloam::render {
namespace {

void check(const Camera& camera) {
    Lens lens = camera.lens;
    Fields(lens).check();
    if (!std::isnormal(glm::length(camera.target - camera.eye))) {
        throw Error("camera: eye and target must be finite and apart");
    }
    if (!std::isnormal(glm::length(camera.up))) {
        throw Error("camera: up must be finite and not zero");
    }
    if (!lens.orthographic_height && lens.near_plane <= 0) {
        throw Error("near_plane: must be above 0 in perspective");
    }
    if (lens.far_plane && *lens.far_plane <= lens.near_plane) {
        throw Error(
            fmt::format("far_plane: must be beyond the near plane at {}, not {}", lens.near_plane, *lens.far_plane));
    }
}

} // namespace

glm::dmat3 eye_axes(const glm::dvec3& ahead, const glm::dvec3& up) {
    const glm::dvec3 forward = glm::normalize(ahead);
    glm::dvec3 right = glm::cross(forward, glm::normalize(up));
    if (glm::length(right) < 1e-9) {
        right = glm::cross(forward, std::abs(forward.z) < 0.5 ? glm::dvec3(0, 0, -1) : glm::dvec3(0, 1, 0));
    }
    right = glm::normalize(right);
    return {right, glm::cross(forward, right), forward};
}

Viewpoint::Viewpoint(const Camera& camera, Size size, glm::dvec2 jitter, const Bounds& scene, std::optional<Size> shape)
    : eye_(camera.eye), jitter_(jitter), fov_(glm::radians(double{camera.lens.fov})), near_(camera.lens.near_plane),
      far_(camera.lens.far_plane.value_or(std::numeric_limits<float>::infinity())) {
    check(camera);
    axes_ = eye_axes(camera.target - camera.eye, camera.up);
    const Lens& lens = camera.lens;
    const glm::dvec2 pixels(size.width, size.height);
    const double half_height = lens.orthographic_height ? *lens.orthographic_height / 2.0 : std::tan(fov_ / 2);
    const glm::dvec2 extent = shape ? glm::dvec2(shape->width, shape->height) : pixels;
    half_size_ = extent * (half_height / extent.y);

    glm::dmat4 projection(0);
    projection[0][0] = 1 / half_size_.x;
    projection[1][1] = 1 / half_size_.y;
    const glm::dvec2 shift = -2.0 * jitter / pixels;
    if (lens.orthographic_height) {
        const double end = lens.far_plane ? far_ : 2 * std::max(farthest(scene), half_height + near_);
        projection[2][2] = -1 / (end - near_);
        projection[3] = {shift, end / (end - near_), 1};
        view_.depth_terms = {near_ - end, end};
    } else {
        const double span = (1 / near_) - (1 / far_);
        projection[2] = {shift, -1 / (far_ * span), 1};
        projection[3][2] = 1 / span;
        view_.depth_terms = {span, 1 / far_};
    }
    view_.to_clip = projection * glm::dmat4(glm::transpose(axes_));
    view_.to_world = axes_;
    view_.is_orthographic = lens.orthographic_height ? 1 : 0;
    view_.pixel_scale = 2.0 * half_size_ / pixels;
    view_.pixel_offset = -half_size_ * (1.0 + shift);
    view_.size = pixels;
}

mat4 Viewpoint::rejittered(const Viewpoint& earlier) const {
    const glm::dvec2 shift = (earlier.jitter_ / glm::dvec2(earlier.view_.size)) - (jitter_ / glm::dvec2(view_.size));
    return glm::translate(glm::dmat4(1), glm::dvec3(2.0 * shift, 0)) * glm::dmat4(earlier.view_.to_clip);
}

glm::dvec3 Viewpoint::point_at(const glm::dvec2& pixel, double z) const {
    const glm::dvec2 across = half_size_ * ((2.0 * pixel / glm::dvec2(view_.size)) - 1.0);
    return axes_ * glm::dvec3(across * (is_orthographic() ? 1 : z), z);
}

double Viewpoint::half_diagonal(double z) const {
    return glm::length(half_size_) * (is_orthographic() ? 1 : z);
}

double Viewpoint::nearest(const Bounds& box) const {
    if (box.empty()) {
        return near_;
    }
    const double distance = glm::distance(eye_, glm::clamp(eye_, box.min, box.max));
    const double corner = half_diagonal(1);
    return std::max(near_, is_orthographic() ? distance - corner : distance / std::hypot(1, corner));
}

double Viewpoint::farthest(const Bounds& box) const {
    const double distance = box.empty() ? 0 : glm::length(glm::max(box.max - eye_, eye_ - box.min));
    return std::clamp(distance, near_, far_);
}

} // namespace gloam::render
