#include <gloam/geometry.h>

#include <gloam/error.h>

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam {

Transform Transform::looking(const glm::dvec3& eye, const glm::dvec3& target) {
    if (!std::isnormal(glm::distance(eye, target))) {
        throw Error("target: must be finite, and apart from the eye");
    }
    const glm::dvec3 ahead = glm::normalize(target - eye);
    const bool is_upright = std::hypot(ahead.x, ahead.z) < 1e-6;
    const glm::dvec3 up = is_upright ? glm::dvec3(0, 0, ahead.y) : glm::dvec3(0, 1, 0);
    const glm::dvec3 right = glm::normalize(glm::cross(ahead, up));
    return {.position = eye, .rotation = glm::quat_cast(glm::dmat3(right, glm::cross(right, ahead), -ahead))};
}

glm::dmat4 Transform::matrix() const {
    const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
    const glm::dvec3 lengths(scale);
    return {glm::dvec4(axes[0] * lengths.x, 0), glm::dvec4(axes[1] * lengths.y, 0), glm::dvec4(axes[2] * lengths.z, 0),
            glm::dvec4(position, 1)};
}

Bounds Bounds::transformed(const glm::dmat4& matrix) const {
    if (empty()) {
        return {};
    }
    // Arvo, "Transforming Axis-Aligned Bounding Boxes": each axis adds its own extremes.
    Bounds result{.min = matrix[3], .max = matrix[3]};
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 low = glm::dvec3(matrix[axis]) * min[axis];
        const glm::dvec3 high = glm::dvec3(matrix[axis]) * max[axis];
        result.min += glm::min(low, high);
        result.max += glm::max(low, high);
    }
    return result;
}

void Bounds::include(const glm::dvec3& point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
}

void Bounds::include(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
}

} // namespace gloam
