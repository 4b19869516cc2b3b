#include "render/shadows/lamp_faces.h"

#include "render/common/viewpoint.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace gloam::render {
namespace {

/// Past about 52 degrees, one face would be coarser in its middle than those of a cube.
constexpr double least_cosine_of_one_face = 0.62;
/// A soft lamp's faces overlap by this share of their half width, for the penumbrae that cross their edges.
constexpr double soft_overlap = 0.35;

/// Columns right, down and ahead, in the lamp's eye space. `turn_to_face` agrees.
glm::dmat3 face_axes(uint face) {
    const bool is_positive = face == 0 || face == 1 || face == 3;
    const int ahead = face == 0 || face == cube_faces - 1 ? 2 : static_cast<int>(face - 1) / 2;
    const glm::dmat3 unit(1);
    const double sign = is_positive ? 1 : -1;
    return {unit[(ahead + 1) % 3] * sign, unit[(ahead + 2) % 3], unit[ahead] * sign};
}

} // namespace

LampFaces::LampFaces(const Lamp& lamp, double range, bool is_soft, int kernel)
    : position(lamp.position), reach(range), border((kernel / 2.0) + 2.5) {
    if (lamp.cos_outer > -1) {
        axes = eye_axes(lamp.direction, {0, 1, 0});
        count = lamp.cos_outer < least_cosine_of_one_face ? cube_faces - 1 : 1;
    }
    if (count == 1) {
        half_width = std::max(std::tan(std::acos(std::min(double{lamp.cos_outer}, 1.0))), 1e-3);
    }
    soft_margin = is_soft && lamp.radius > 0 ? soft_overlap * half_width : 0;
}

double LampFaces::near_plane() const {
    return std::min(reach * 1e-4, 0.002);
}

double LampFaces::focal_length(int resolution) const {
    return ((resolution / 2.0) - border) / (half_width + soft_margin);
}

glm::dmat4 LampFaces::to_clip(uint face, int resolution) const {
    const double scale = 2 * focal_length(resolution) / resolution;
    const glm::dmat4 projection({scale, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, 0, 1}, {0, 0, near_plane(), 0});
    return projection * glm::dmat4(glm::transpose(axes * face_axes(face)));
}

LampRecord LampFaces::record(int resolution, float radius) const {
    return {.to_lamp = glm::transpose(axes),
            .near = static_cast<float>(near_plane()),
            .focal_length = static_cast<float>(focal_length(resolution)),
            .radius = soft_margin > 0 ? radius : 0,
            .widest_penumbra = static_cast<float>(soft_margin * focal_length(resolution)),
            .resolution = resolution,
            .face_count = count};
}

bool LampFaces::lights_within(uint face, std::span<const glm::dvec4> planes) const {
    const glm::dmat3 own = axes * face_axes(face);
    return std::ranges::all_of(planes, [&](const glm::dvec4& plane) {
        const glm::dvec3 normal = glm::dvec3(plane) * own;
        const double rise = normal.z + (half_width * (std::abs(normal.x) + std::abs(normal.y)));
        return glm::dot(plane, glm::dvec4(position, 1)) + (reach * std::clamp(rise, 0.0, 1.0)) >= 0;
    });
}

bool LampFaces::shows(uint face, int resolution, const glm::dvec4& sphere) const {
    const glm::dvec3 center = (glm::dvec3(sphere) - position) * (axes * face_axes(face));
    const double edge = resolution / (2 * focal_length(resolution));
    return glm::length(center) <= reach + sphere.w &&
           std::max(std::abs(center.x), std::abs(center.y)) - (edge * center.z) <= sphere.w * std::hypot(1, edge);
}

} // namespace gloam::render
