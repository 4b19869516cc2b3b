#include <gloam/builtin.h>
#include <gloam/error.h>
#include <gloam/shapes.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace gloam {
namespace {

constexpr glm::vec2 largest_door{1.2F, 2.2F};
constexpr glm::vec2 largest_window{1.2F, 1.3F};
constexpr float highest_sill = 0.9F;
constexpr float highest_step = 0.2F;
constexpr float cloth_spacing = 0.05F;

/// Upright on a side, so that a pattern runs on across all blocks of one shape.
glm::vec2 flat_uv(const glm::vec3& position, const glm::vec3& normal) {
    if (std::abs(normal.y) > 0.9999F) {
        return {position.x, position.z * normal.y};
    }
    const glm::vec3 level = glm::normalize(glm::cross({0, 1, 0}, normal));
    return {glm::dot(position, level), glm::dot(position, glm::cross(level, normal))};
}

/// The corners are those of a convex polygon, anticlockwise as seen from outside.
void add_face(MeshData& mesh, std::initializer_list<glm::vec3> corners) {
    const std::span corner(corners);
    const glm::vec3 normal = glm::normalize(glm::cross(corner[1] - corner[0], corner[2] - corner[0]));
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::uint32_t index = 0; index < corner.size(); ++index) {
        mesh.positions.push_back(corner[index]);
        mesh.normals.push_back(normal);
        mesh.uv0.push_back(flat_uv(corner[index], normal));
        if (index >= 2) {
            mesh.indices.insert(mesh.indices.end(), {first, first + index - 1, first + index});
        }
    }
}

void add_block(MeshData& mesh, const glm::vec3& low, const glm::vec3& high) {
    const MeshData unit = shapes::box();
    for (const std::uint32_t index : unit.indices) {
        mesh.indices.push_back(index + static_cast<std::uint32_t>(mesh.positions.size()));
    }
    for (std::size_t vertex = 0; vertex < unit.positions.size(); ++vertex) {
        mesh.positions.push_back(glm::mix(low, high, glm::greaterThan(unit.positions[vertex], glm::vec3(0))));
        mesh.normals.push_back(unit.normals[vertex]);
        mesh.uv0.push_back(flat_uv(mesh.positions.back(), mesh.normals.back()));
    }
}

MeshData block(const glm::vec3& size, float bottom) {
    MeshData mesh;
    add_block(mesh, {-size.x / 2, bottom, -size.z / 2}, {size.x / 2, bottom + size.y, size.z / 2});
    return mesh;
}

MeshData pierced_wall(const glm::vec3& size, const glm::vec2& opening, float sill) {
    const glm::vec3 half = size / 2.0F;
    const float side = opening.x / 2;
    MeshData mesh;
    add_block(mesh, {-half.x, 0, -half.z}, {-side, size.y, half.z});
    add_block(mesh, {side, 0, -half.z}, {half.x, size.y, half.z});
    add_block(mesh, {-side, sill + opening.y, -half.z}, {side, size.y, half.z});
    if (sill > 0) {
        add_block(mesh, {-side, 0, -half.z}, {side, sill, half.z});
    }
    return mesh;
}

MeshData arch(const glm::vec3& size) {
    constexpr int steps = 24;
    const glm::vec3 half = size / 2.0F;
    const float radius = std::min(0.75F * half.x, 0.6F * size.y);
    const float spring = (0.88F * size.y) - radius;
    MeshData mesh;
    add_block(mesh, {-half.x, 0, -half.z}, {-radius, size.y, half.z});
    add_block(mesh, {radius, 0, -half.z}, {half.x, size.y, half.z});
    const auto curve = [&](int step) {
        const float angle = std::numbers::pi_v<float> * static_cast<float>(step) / steps;
        return glm::vec2(-radius * std::cos(angle), spring + (radius * std::sin(angle)));
    };
    for (int step = 0; step < steps; ++step) {
        const glm::vec2 left = curve(step);
        const glm::vec2 right = curve(step + 1);
        const glm::vec2 top_left(left.x, size.y);
        const glm::vec2 top_right(right.x, size.y);
        add_face(mesh, {{left, half.z}, {right, half.z}, {top_right, half.z}, {top_left, half.z}});
        add_face(mesh, {{right, -half.z}, {left, -half.z}, {top_left, -half.z}, {top_right, -half.z}});
        add_face(mesh, {{left, -half.z}, {right, -half.z}, {right, half.z}, {left, half.z}});
        add_face(mesh, {{top_left, half.z}, {top_right, half.z}, {top_right, -half.z}, {top_left, -half.z}});
    }
    return mesh;
}

/// Its ridge runs along X, at that Z.
MeshData wedge(const glm::vec3& size, float ridge_z) {
    const float x = size.x / 2;
    const glm::vec2 front(0, size.z / 2);
    const glm::vec2 back(0, -size.z / 2);
    const glm::vec2 ridge(size.y, ridge_z);
    MeshData mesh;
    for (const auto& [from, to] : {std::pair(front, ridge), {ridge, back}, {back, front}}) {
        add_face(mesh, {{-x, from}, {x, from}, {x, to}, {-x, to}});
    }
    add_face(mesh, {{x, front}, {x, back}, {x, ridge}});
    add_face(mesh, {{-x, back}, {-x, front}, {-x, ridge}});
    return mesh;
}

/// Of flat sides, so that a pattern keeps its size up to the tip.
MeshData cone(const glm::vec3& size) {
    constexpr int steps = 24;
    const auto rim = [&](int step) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(step % steps) / steps;
        return glm::vec3(std::sin(angle), 0, std::cos(angle)) * size / 2.0F;
    };
    MeshData mesh;
    for (int step = 0; step < steps; ++step) {
        add_face(mesh, {rim(step), rim(step + 1), {0, size.y, 0}});
        add_face(mesh, {rim(step + 1), rim(step), glm::vec3(0)});
    }
    return mesh;
}

MeshData stairs(const glm::vec3& size) {
    const int count = std::clamp(static_cast<int>(std::ceil((size.y / highest_step) - 1e-3F)), 1, 1000);
    const auto share = [count](int step) { return static_cast<float>(step) / static_cast<float>(count); };
    MeshData mesh;
    for (int step = 0; step < count; ++step) {
        add_block(mesh, {-size.x / 2, 0, size.z * (0.5F - share(step + 1))},
                  {size.x / 2, size.y * share(step + 1), size.z * (0.5F - share(step))});
    }
    return mesh;
}

/// From a shape one metre across, whose UVs go once around it and once down it.
MeshData stretched(MeshData mesh, const glm::vec3& size, float uv_height) {
    // A whole number of metres, so that no seam shows.
    const float around = std::max(std::round(std::numbers::pi_v<float> * (size.x + size.z) / 2), 1.0F);
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const bool is_flat = std::abs(mesh.normals[vertex].y) == 1 && uv_height == size.y;
        mesh.positions[vertex] *= size;
        mesh.normals[vertex] = glm::normalize(mesh.normals[vertex] / size);
        mesh.uv0[vertex] = is_flat ? flat_uv(mesh.positions[vertex], mesh.normals[vertex])
                                   : mesh.uv0[vertex] * glm::vec2(around, uv_height);
    }
    mesh.tangents.clear();
    return mesh;
}

MeshData with_flat_uvs(MeshData mesh) {
    std::ranges::transform(mesh.positions, mesh.normals, mesh.uv0.begin(), flat_uv);
    return mesh;
}

} // namespace

std::span<const std::string_view> choice_names(KitShape) {
    static constexpr auto names =
        std::to_array<std::string_view>({"box", "sphere", "cylinder", "plane", "sheet", "floor", "wall", "doorway",
                                         "window", "stairs", "arch", "ramp", "roof", "cone"});
    return names;
}

MeshData shapes::kit(KitShape shape, const glm::vec3& size) {
    if (!std::isfinite(size.x + size.y + size.z) || std::min({size.x, size.y, size.z}) <= 0 ||
        std::max({size.x, size.y, size.z}) > 1e5F) {
        throw Error("size: must be above 0, and at most 100,000 m");
    }
    const glm::vec2 face(size);
    switch (shape) {
    case KitShape::box:
        break;
    case KitShape::sphere:
        return stretched(shapes::sphere(), size, size.y * std::numbers::pi_v<float> / 2);
    case KitShape::cylinder:
        return stretched(shapes::cylinder(), size, size.y);
    case KitShape::plane:
        return with_flat_uvs(shapes::plane({size.x, size.z}));
    case KitShape::sheet:
        return with_flat_uvs(shapes::sheet(face, glm::clamp(face / cloth_spacing, 8.0F, 127.0F) + 1.0F));
    case KitShape::floor:
        return block(size, -size.y);
    case KitShape::wall:
        return block(size, 0);
    case KitShape::doorway:
        return pierced_wall(size, glm::min(largest_door, face * glm::vec2(0.7F, 0.9F)), 0);
    case KitShape::window:
        return pierced_wall(size, glm::min(largest_window, face * glm::vec2(0.7F, 0.5F)),
                            std::min(highest_sill, 0.35F * size.y));
    case KitShape::stairs:
        return stairs(size);
    case KitShape::arch:
        return arch(size);
    case KitShape::ramp:
        return wedge(size, -size.z / 2);
    case KitShape::roof:
        return wedge(size, 0);
    case KitShape::cone:
        return cone(size);
    }
    return block(size, -size.y / 2);
}

} // namespace gloam
