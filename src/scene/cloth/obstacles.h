#pragma once

#include <gloam/cloth.h>
#include <gloam/geometry.h>

#include <glm/mat3x3.hpp>

#include <optional>

namespace gloam::detail {

/// A collider in the world: all that is within `radius` of a box. The ground has a radius below 0.
struct Obstacle {
    glm::dvec3 center;
    glm::quat rotation;
    glm::vec3 half_size{0};
    float radius = 0;
    float friction = 0;
};

/// Nothing if the matrix flattens it.
std::optional<Obstacle> make_obstacle(const ClothCollider& collider, const glm::dmat4& matrix);

/// The turn that a matrix makes, without its scale or mirroring.
glm::quat rotation_of(glm::dmat3 axes);

struct ObstacleMove {
    Obstacle before;
    Obstacle after;
};

/// An obstacle's way through a span of steps, in the space of one cloth.
struct ObstaclePath {
    glm::vec4 turn_from; ///< Quaternions, with w last.
    glm::vec4 turn_to;
    glm::vec3 from;
    float radius;
    glm::vec3 to;
    float friction;
    glm::vec3 half_size;
    float reach; ///< From its centre.
};

/// An obstacle that moves too fast to be swept is at its end throughout. The centres are relative to the cloth's.
ObstaclePath make_path(const ObstacleMove& move, double seconds);

} // namespace gloam::detail
