#include "scene/cloth/obstacles.h"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::detail {

glm::quat rotation_of(glm::dmat3 axes) {
    const double side = glm::determinant(axes) < 0 ? -1 : 1;
    axes = {glm::normalize(axes[0]) * side, glm::normalize(axes[1]), glm::normalize(axes[2])};
    return glm::normalize(glm::quat_cast(glm::mat3(axes)));
}

std::optional<Obstacle> make_obstacle(const ClothCollider& collider, const glm::dmat4& matrix) {
    const glm::dmat3 axes(matrix);
    if (!std::isnormal(static_cast<float>(glm::determinant(axes)))) {
        return std::nullopt;
    }
    const glm::vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    Obstacle obstacle{.center = matrix[3], .rotation = rotation_of(axes), .friction = collider.friction};
    switch (collider.shape) {
    case ClothColliderShape::sphere:
        obstacle.radius = collider.radius * std::max({scale.x, scale.y, scale.z});
        break;
    case ClothColliderShape::capsule:
        obstacle.radius = collider.radius * std::max(scale.x, scale.z);
        obstacle.half_size.y = std::max((collider.height * scale.y / 2) - obstacle.radius, 0.0F);
        break;
    case ClothColliderShape::box:
        obstacle.half_size = collider.size * scale / 2.0F;
        break;
    case ClothColliderShape::ground:
        obstacle.radius = -1;
        break;
    }
    return obstacle;
}

ObstaclePath make_path(const ObstacleMove& move, double seconds) {
    constexpr double fastest = 50; // m/s
    const Obstacle& to = move.after;
    const Obstacle& from = glm::distance(move.before.center, to.center) > fastest * seconds ? to : move.before;
    const auto as_vector = [](const glm::quat& turn) { return glm::vec4(turn.x, turn.y, turn.z, turn.w); };
    const float side = glm::dot(from.rotation, to.rotation) < 0 ? -1 : 1;
    return {.turn_from = as_vector(from.rotation) * side,
            .turn_to = as_vector(to.rotation),
            .from = from.center,
            .radius = to.radius,
            .to = to.center,
            .friction = to.friction,
            .half_size = to.half_size,
            .reach = to.radius < 0 ? 1e18F : glm::length(to.half_size) + to.radius};
}

} // namespace gloam::detail
