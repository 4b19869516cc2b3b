#include "demo/meshes.h"

#include <gloam/shapes.h>

#include <glm/common.hpp>

#include <cmath>

namespace gloam::demo {
namespace {

/// Winds the triangle to face the way of its normals, and leaves it out if it has no area.
void add_triangle(MeshData& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const glm::vec3 area = glm::cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
    const float facing = glm::dot(area, mesh.normals[a]);
    if (facing != 0) {
        mesh.indices.insert(mesh.indices.end(), {a, facing > 0 ? b : c, facing > 0 ? c : b});
    }
}

glm::vec2 right_of(glm::vec2 from, glm::vec2 to) {
    return glm::normalize(glm::vec2(to.y - from.y, from.x - to.x));
}

/// The normal at one end of an outline's edge: smooth over a gentle bend, sharp at a corner.
glm::vec2 blend_normals(glm::vec2 own, glm::vec2 neighbour) {
    return glm::dot(own, neighbour) > 0.75F ? glm::normalize(own + neighbour) : own;
}

} // namespace

MeshData surface(glm::ivec2 steps, const std::function<SurfacePoint(glm::vec2)>& point_at) {
    MeshData mesh;
    for (int y = 0; y <= steps.y; ++y) {
        for (int x = 0; x <= steps.x; ++x) {
            const SurfacePoint point = point_at(glm::vec2(x, y) / glm::vec2(steps));
            const auto corner = static_cast<std::uint32_t>(mesh.positions.size());
            mesh.positions.push_back(point.position);
            mesh.normals.push_back(glm::normalize(point.normal));
            mesh.uv0.push_back(point.metres / pattern_size);
            if (x > 0 && y > 0) {
                const std::uint32_t before = corner - static_cast<std::uint32_t>(steps.x + 1);
                add_triangle(mesh, before - 1, before, corner);
                add_triangle(mesh, before - 1, corner, corner - 1);
            }
        }
    }
    return mesh;
}

MeshData panel(glm::vec2 min, glm::vec2 max, float z) {
    return surface({1, 1}, [&](glm::vec2 t) {
        return SurfacePoint{{glm::mix(min, max, t), z}, {0, 0, 1}, (max - min) * (t - 0.5F)};
    });
}

MeshData block(const glm::vec3& min, const glm::vec3& max) {
    MeshData mesh = shapes::box(max - min);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const glm::vec3 position = mesh.positions[i] += (min + max) / 2.0F;
        const glm::vec3 normal = mesh.normals[i];
        mesh.uv0[i] = glm::vec2(normal.x == 0 ? position.x : position.z, normal.y == 0 ? position.y : position.z);
        mesh.uv0[i] /= pattern_size;
    }
    return mesh;
}

MeshData lathe(const std::vector<glm::vec2>& outline, int steps, float angle) {
    MeshData mesh;
    float travelled = 0;
    for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
        const glm::vec2 from = outline[i];
        const glm::vec2 to = outline[i + 1];
        const glm::vec2 own = right_of(from, to);
        const glm::vec2 from_normal = i > 0 ? blend_normals(own, right_of(outline[i - 1], from)) : own;
        const glm::vec2 to_normal = i + 2 < outline.size() ? blend_normals(own, right_of(to, outline[i + 2])) : own;
        const auto point_at = [&](glm::vec2 t) {
            const auto turned = [turn = angle * t.x](glm::vec2 v) {
                return glm::vec3(v.x * std::cos(turn), v.y, -v.x * std::sin(turn));
            };
            return SurfacePoint{turned(glm::mix(from, to, t.y)),
                                turned(glm::mix(from_normal, to_normal, t.y)),
                                {angle * t.x * (from.x + to.x) / 2, travelled + t.y * glm::distance(from, to)}};
        };
        append(mesh, surface({steps, 1}, point_at));
        travelled += glm::distance(from, to);
    }
    return mesh;
}

MeshData arched_wall(glm::vec2 size, float thickness, float radius) {
    constexpr int steps = 20;
    MeshData mesh;
    for (const float side : {1.0F, -1.0F}) {
        const auto point_at = [&](glm::vec2 t) {
            // The first and last steps span the piers, and the others go round the opening.
            const float turn = pi * glm::clamp((t.x * steps - 1) / (steps - 2), 0.0F, 1.0F);
            const float x = std::cos(turn) * (t.x == 0 || t.x == 1 ? size.x / 2 : radius);
            const glm::vec2 point(x, glm::mix(radius * std::sin(turn), size.y, t.y));
            return SurfacePoint{{point, side * thickness / 2}, {0, 0, side}, point * pattern_size / size.x};
        };
        append(mesh, surface({steps, 1}, point_at));
    }
    return mesh;
}

MeshData foliage(const glm::vec3& radii, int sprigs, const glm::vec3& color, int seed) {
    constexpr float sprig_size = 0.34F;
    Random random(seed);
    MeshData mesh;
    for (int sprig = 0; sprig < sprigs; ++sprig) {
        const glm::vec3 outward = random.direction();
        const float reach = std::cbrt(random.between(0.1F, 1));
        const glm::vec3 facing = glm::normalize(0.9F * outward + random.direction());
        const glm::vec3 right = glm::normalize(glm::cross(random.direction(), facing));
        const glm::vec3 down = glm::cross(right, facing);
        const glm::vec3 shade = color * random.between(0.6F, 1) * reach * reach;

        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const glm::vec2 uv : {glm::vec2(0, 0), {0, 1}, {1, 1}, {1, 0}}) {
            mesh.positions.push_back(outward * radii * reach +
                                     sprig_size * ((uv.x - 0.5F) * right + (uv.y - 0.5F) * down));
            // Leaning the normals outward, on both faces, shades the sprigs as one soft mass.
            mesh.normals.push_back(glm::normalize(outward + 0.7F * facing));
            mesh.uv0.push_back(uv);
            mesh.colors.emplace_back(shade, 1);
        }
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U, 2U, 1U, 0U, 3U, 2U, 0U}) {
            mesh.indices.push_back(first + corner);
        }
    }
    return mesh;
}

void append(MeshData& mesh, const MeshData& part, const glm::mat4& matrix) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const std::uint32_t index : part.indices) {
        mesh.indices.push_back(first + index);
    }
    for (std::size_t i = 0; i < part.positions.size(); ++i) {
        mesh.positions.emplace_back(matrix * glm::vec4(part.positions[i], 1));
        mesh.normals.emplace_back(matrix * glm::vec4(part.normals[i], 0));
    }
    mesh.uv0.insert(mesh.uv0.end(), part.uv0.begin(), part.uv0.end());
    mesh.colors.insert(mesh.colors.end(), part.colors.begin(), part.colors.end());
}

} // namespace gloam::demo
