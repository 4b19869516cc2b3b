#include "physics/wireframe.h"

#include "core/access.h"
#include "physics/mesh_triangles.h"

#include <glm/geometric.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

namespace gloam::physics {
namespace {

constexpr float rod_radius = 0.012F;
constexpr int ring_segments = 24;
/// A larger height field is drawn more coarsely.
constexpr int grid_lines = 128;
/// The cosine of the least angle between two triangles that makes their edge worth drawing.
constexpr double crease = 0.999;

glm::vec3 at(const glm::mat4& matrix, const glm::vec3& point) {
    return matrix * glm::vec4(point, 1);
}

glm::vec2 on_circle(int step, int steps) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / static_cast<float>(steps);
    return {std::cos(angle), std::sin(angle)};
}

} // namespace

void Wireframe::add_line(const glm::vec3& from, const glm::vec3& to) {
    if (glm::distance(from, to) < 1e-5F) {
        return;
    }
    const glm::vec3 way = glm::normalize(to - from);
    const glm::vec3 side =
        glm::normalize(glm::cross(way, std::abs(way.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
    const auto first = static_cast<std::uint32_t>(data_.positions.size());
    for (std::uint32_t corner = 0; corner < 3; ++corner) {
        const glm::vec2 place = on_circle(static_cast<int>(corner), 3) * rod_radius;
        const glm::vec3 offset = (side * place.x) + (glm::cross(way, side) * place.y);
        data_.positions.insert(data_.positions.end(), {from + offset, to + offset});
        const std::uint32_t own = first + (2 * corner);
        const std::uint32_t next = first + (2 * ((corner + 1) % 3));
        data_.indices.insert(data_.indices.end(), {own, next, next + 1, own, next + 1, own + 1});
    }
}

void Wireframe::add_part(const Part& part, Backend& backend) {
    const Collider& collider = part.collider;
    const glm::mat4 rigid = Transform{part.pose.position, part.pose.rotation}.matrix();
    const glm::mat4 whole = rigid * glm::mat4(part.stretch);
    const glm::vec3 scale(glm::length(part.stretch[0]), glm::length(part.stretch[1]), glm::length(part.stretch[2]));
    switch (collider.shape) {
    case ColliderShape::box:
        add_box(glm::scale(rigid, collider.size * scale));
        break;
    case ColliderShape::sphere:
        add_capsule(rigid, collider.radius * std::max({scale.x, scale.y, scale.z}), 0);
        break;
    case ColliderShape::capsule:
        add_capsule(rigid, collider.radius * std::max(scale.x, scale.z), collider.height * scale.y);
        break;
    case ColliderShape::convex:
        add_creases(backend.hull(part));
        break;
    case ColliderShape::mesh:
        if (collider.mesh) {
            std::vector<Triangle> triangles;
            for_each_triangle(*detail::Access::state(collider.mesh),
                              [&](const auto&... corners) { triangles.push_back({at(whole, corners)...}); });
            add_creases(triangles);
        }
        break;
    case ColliderShape::height_field:
        add_grid(whole, collider.height_field.data());
        break;
    }
}

Mesh Wireframe::finish() && {
    // Simpler levels would drop the lines.
    return data_.indices.empty() ? Mesh() : Mesh(std::move(data_), {});
}

void Wireframe::add_box(const glm::mat4& matrix) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const glm::vec2 edge : {glm::vec2(-1, -1), glm::vec2(-1, 1), glm::vec2(1, -1), glm::vec2(1, 1)}) {
            glm::vec3 from(-0.5F);
            from[(axis + 1) % 3] *= edge.x;
            from[(axis + 2) % 3] *= edge.y;
            glm::vec3 to = from;
            to[axis] = 0.5F;
            add_line(at(matrix, from), at(matrix, to));
        }
    }
}

void Wireframe::add_capsule(const glm::mat4& matrix, float radius, float height) {
    const float half_shaft = std::max((height / 2) - radius, 0.0F);
    for (int step = 0; step < ring_segments; ++step) {
        const glm::vec2 a = on_circle(step, ring_segments) * radius;
        const glm::vec2 b = on_circle(step + 1, ring_segments) * radius;
        const float end = step < ring_segments / 2 ? half_shaft : -half_shaft;
        add_line(at(matrix, {a.x, a.y + end, 0}), at(matrix, {b.x, b.y + end, 0}));
        add_line(at(matrix, {0, a.y + end, a.x}), at(matrix, {0, b.y + end, b.x}));
        add_line(at(matrix, {a.x, half_shaft, a.y}), at(matrix, {b.x, half_shaft, b.y}));
        if (half_shaft > 0) {
            add_line(at(matrix, {a.x, -half_shaft, a.y}), at(matrix, {b.x, -half_shaft, b.y}));
        }
        if (step % (ring_segments / 4) == 0) {
            add_line(at(matrix, {a.x, -half_shaft, a.y}), at(matrix, {a.x, half_shaft, a.y}));
        }
    }
}

void Wireframe::add_grid(const glm::mat4& matrix, const HeightFieldData& data) {
    const glm::ivec2 last = data.size - 1;
    const int stride = std::max((std::max(last.x, last.y) + grid_lines - 1) / grid_lines, 1);
    const auto sample = [&](int x, int z) {
        const glm::ivec2 place = glm::min(glm::ivec2(x, z), last);
        const glm::vec2 level = glm::vec2(place) * data.spacing;
        return at(matrix, {level.x, data.heights[(place.y * data.size.x) + place.x], level.y});
    };
    for (int z = 0; z < last.y + stride; z += stride) {
        for (int x = 0; x < last.x + stride; x += stride) {
            add_line(sample(x, z), sample(x + stride, z));
            add_line(sample(x, z), sample(x, z + stride));
        }
    }
}

void Wireframe::add_creases(std::span<const Triangle> triangles) {
    // An edge goes when a second triangle continues the first one's plane.
    using Corner = std::array<double, 3>;
    std::map<std::pair<Corner, Corner>, glm::dvec3> edges;
    for (const Triangle& triangle : triangles) {
        const glm::dvec3 normal = glm::normalize(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const glm::dvec3& a = triangle[corner];
            const glm::dvec3& b = triangle[(corner + 1) % 3];
            const auto [edge, is_new] =
                edges.try_emplace(std::minmax(Corner{a.x, a.y, a.z}, Corner{b.x, b.y, b.z}), normal);
            if (!is_new && glm::dot(edge->second, normal) > crease) {
                edges.erase(edge);
            }
        }
    }
    for (const auto& [ends, normal] : edges) {
        const auto& [a, b] = ends;
        add_line(glm::vec3(a[0], a[1], a[2]), glm::vec3(b[0], b[1], b[2]));
    }
}

} // namespace gloam::physics
