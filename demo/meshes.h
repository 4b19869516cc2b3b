#pragma once

// Shapes beyond `gloam::shapes`. Their UVs give the materials' patterns their true size.

#include <gloam/mesh.h>
#include <gloam/procedural.h>

#include <glm/ext/matrix_transform.hpp>

#include <functional>
#include <numbers>
#include <vector>

namespace gloam::demo {

using procedural::cell_value, procedural::noise, procedural::pattern_size, procedural::Random;

inline constexpr float pi = std::numbers::pi_v<float>;

inline glm::mat4 turned(float angle) {
    return glm::rotate(glm::mat4(1), angle, {0, 1, 0});
}

inline glm::mat4 moved(const glm::vec3& offset) {
    return glm::translate(glm::mat4(1), offset);
}

struct SurfacePoint {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 metres; ///< Along the surface.
};

/// A grid over a function of two parameters from 0 to 1.
MeshData surface(glm::ivec2 steps, const std::function<SurfacePoint(glm::vec2)>& point_at);

/// An upright rectangle at depth `z`, facing +Z.
MeshData panel(glm::vec2 min, glm::vec2 max, float z);
MeshData block(const glm::vec3& min, const glm::vec3& max);

/// Turns an outline of (radius, height) points about Y, from +X toward -Z. The outside is to the right of the outline.
MeshData lathe(const std::vector<glm::vec2>& outline, int steps, float angle = 2 * pi);

/// Both faces of a wall that stands on the origin, with a half-round opening in its foot.
MeshData arched_wall(glm::vec2 size, float thickness, float radius);

/// Sprigs scattered through an ellipsoid, in shades of one colour.
MeshData foliage(const glm::vec3& radii, int sprigs, const glm::vec3& color, int seed);

/// Adds `part`, moved by `matrix`, which must not scale. Both must have the same vertex arrays.
void append(MeshData& mesh, const MeshData& part, const glm::mat4& matrix = glm::mat4(1));

} // namespace gloam::demo
