#include <gloam/shapes.h>

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string_view>

namespace gloam::shapes {
namespace {

constexpr int max_segments = 8192;

void check_length(std::string_view name, float length) {
    if (!std::isfinite(length) || length < 0) {
        throw Error(fmt::format("{}: must be a length of 0 or more, not {}", name, length));
    }
}

void check_segments(int segments) {
    if (segments < 3 || segments > max_segments) {
        throw Error(fmt::format("segments: must be from 3 to {}, not {}", max_segments, segments));
    }
}

float fraction(int step, int steps) {
    return static_cast<float>(step) / static_cast<float>(steps);
}

/// A horizontal unit vector, turning from +Z toward +X. The last step equals the first exactly, so seams close.
glm::vec3 around(int step, int steps) {
    const float angle = 2 * std::numbers::pi_v<float> * fraction(step % steps, steps);
    return {std::sin(angle), 0, std::cos(angle)};
}

std::uint32_t add_vertex(MeshData& mesh, const glm::vec3& position, const glm::vec3& normal, const glm::vec2& uv) {
    mesh.positions.push_back(position);
    mesh.normals.push_back(normal);
    mesh.uv0.push_back(uv);
    return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

void add_triangle(MeshData& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    mesh.indices.insert(mesh.indices.end(), {a, b, c});
}

/// One side of the box from -`half_size` to `half_size`, with a whole upright texture on it.
void add_face(MeshData& mesh, const glm::vec3& half_size, const glm::vec3& normal, const glm::vec3& up) {
    const glm::vec3 right = glm::cross(up, normal);
    const auto top_left = add_vertex(mesh, (normal - right + up) * half_size, normal, {0, 0});
    const auto top_right = add_vertex(mesh, (normal + right + up) * half_size, normal, {1, 0});
    const auto bottom_left = add_vertex(mesh, (normal - right - up) * half_size, normal, {0, 1});
    const auto bottom_right = add_vertex(mesh, (normal + right - up) * half_size, normal, {1, 1});
    add_triangle(mesh, top_left, bottom_left, top_right);
    add_triangle(mesh, top_right, bottom_left, bottom_right);
}

/// A circle of vertices about the Y axis.
struct Ring {
    float radius;
    float y;
    float normal_outward;
    float normal_up;
    float v;
};

/// Joins rings, listed from the top, into a surface.
void add_revolution(MeshData& mesh, const std::vector<Ring>& rings, int segments) {
    const auto row_length = static_cast<std::uint32_t>(segments + 1);
    for (std::size_t row = 0; row < rings.size(); ++row) {
        const Ring& ring = rings[row];
        for (int step = 0; step <= segments; ++step) {
            const glm::vec3 outward = around(step, segments);
            const auto corner = add_vertex(mesh, (outward * ring.radius) + glm::vec3(0, ring.y, 0),
                                           (outward * ring.normal_outward) + glm::vec3(0, ring.normal_up, 0),
                                           {fraction(step, segments), ring.v});
            if (row == 0 || step == 0) {
                continue;
            }
            // At a pole, one of the quad's triangles has no area.
            const auto above = corner - row_length;
            if (rings[row - 1].radius > 0) {
                add_triangle(mesh, above - 1, corner - 1, above);
            }
            if (ring.radius > 0) {
                add_triangle(mesh, above, corner - 1, corner);
            }
        }
    }
}

/// A disc that faces up if `side` is 1 and down if it is -1.
void add_cap(MeshData& mesh, float radius, float y, float side, int segments) {
    const glm::vec3 normal(0, side, 0);
    const auto center = add_vertex(mesh, {0, y, 0}, normal, {0.5F, 0.5F});
    for (int step = 0; step <= segments; ++step) {
        const glm::vec3 outward = around(side > 0 ? step : segments - step, segments);
        const auto corner = add_vertex(mesh, (outward * radius) + glm::vec3(0, y, 0), normal,
                                       (glm::vec2(outward.x, outward.z * side) + 1.0F) / 2.0F);
        if (step > 0) {
            add_triangle(mesh, center, corner - 1, corner);
        }
    }
}

} // namespace

MeshData plane(glm::vec2 size) {
    check_length("size.x", size.x);
    check_length("size.y", size.y);
    MeshData mesh;
    add_face(mesh, glm::vec3(size.x, 0, size.y) / 2.0F, {0, 1, 0}, {0, 0, -1});
    return mesh;
}

MeshData sheet(glm::vec2 size, glm::ivec2 vertices) {
    check_length("size.x", size.x);
    check_length("size.y", size.y);
    if (std::min(vertices.x, vertices.y) < 2 || std::max(vertices.x, vertices.y) > max_segments) {
        throw Error(
            fmt::format("vertices: each must be from 2 to {}, not {},{}", max_segments, vertices.x, vertices.y));
    }
    MeshData mesh;
    for (int row = 0; row < vertices.y; ++row) {
        for (int column = 0; column < vertices.x; ++column) {
            const glm::vec2 uv(fraction(column, vertices.x - 1), fraction(row, vertices.y - 1));
            const auto corner = add_vertex(mesh, {(uv.x - 0.5F) * size.x, (0.5F - uv.y) * size.y, 0}, {0, 0, 1}, uv);
            if (row > 0 && column > 0) {
                const auto above = corner - static_cast<std::uint32_t>(vertices.x);
                add_triangle(mesh, above - 1, corner - 1, above);
                add_triangle(mesh, above, corner - 1, corner);
            }
        }
    }
    return mesh;
}

MeshData box(glm::vec3 size) {
    check_length("size.x", size.x);
    check_length("size.y", size.y);
    check_length("size.z", size.z);
    MeshData mesh;
    for (const float side : {1.0F, -1.0F}) {
        add_face(mesh, size / 2.0F, {side, 0, 0}, {0, 1, 0});
        add_face(mesh, size / 2.0F, {0, side, 0}, {0, 0, -side});
        add_face(mesh, size / 2.0F, {0, 0, side}, {0, 1, 0});
    }
    return mesh;
}

MeshData sphere(float radius, int segments) {
    check_length("radius", radius);
    check_segments(segments);
    const int rows = std::max(2, segments / 2);
    std::vector<Ring> rings;
    for (int row = 0; row <= rows; ++row) {
        const float v = fraction(row, rows);
        const float outward = row == rows ? 0 : std::sin(std::numbers::pi_v<float> * v);
        const float up = std::cos(std::numbers::pi_v<float> * v);
        rings.push_back(
            {.radius = radius * outward, .y = radius * up, .normal_outward = outward, .normal_up = up, .v = v});
    }
    MeshData mesh;
    add_revolution(mesh, rings, segments);
    return mesh;
}

MeshData cylinder(float radius, float height, int segments) {
    check_length("radius", radius);
    check_length("height", height);
    check_segments(segments);
    MeshData mesh;
    add_revolution(mesh,
                   {{.radius = radius, .y = height / 2, .normal_outward = 1, .normal_up = 0, .v = 0},
                    {.radius = radius, .y = -height / 2, .normal_outward = 1, .normal_up = 0, .v = 1}},
                   segments);
    add_cap(mesh, radius, height / 2, 1, segments);
    add_cap(mesh, radius, -height / 2, -1, segments);
    return mesh;
}

} // namespace gloam::shapes
