#include "bench/meshes.h"

#include <cmath>
#include <numbers>

namespace gloam::bench {

using std::numbers::pi;

MeshData floor_mesh(float half_size) {
    const float h = half_size;
    return {.positions = {{-h, 0, -h}, {-h, 0, h}, {h, 0, h}, {h, 0, -h}},
            .indices = {0, 1, 2, 0, 2, 3},
            .normals = std::vector(4, glm::vec3(0, 1, 0))};
}

MeshData sphere_mesh() {
    constexpr std::uint32_t rings = 16;
    constexpr std::uint32_t sectors = 32;
    const auto vertex = [](std::uint32_t r, std::uint32_t s) { return sectors * r + s % sectors; };

    MeshData mesh;
    for (std::uint32_t r = 0; r <= rings; ++r) {
        for (std::uint32_t s = 0; s < sectors; ++s) {
            const double polar = pi * r / rings;
            const double azimuth = 2 * pi * s / sectors;
            const glm::dvec3 normal(std::sin(polar) * std::cos(azimuth), std::cos(polar),
                                    std::sin(polar) * std::sin(azimuth));
            mesh.positions.emplace_back(normal / 2.0);
            mesh.normals.emplace_back(normal);
            if (r > 0 && r < rings) {
                mesh.indices.insert(mesh.indices.end(), {vertex(r, s), vertex(r, s + 1), vertex(r + 1, s)});
            }
            if (r < rings - 1) {
                mesh.indices.insert(mesh.indices.end(), {vertex(r, s + 1), vertex(r + 1, s + 1), vertex(r + 1, s)});
            }
        }
    }
    return mesh;
}

MeshData torus_mesh(std::uint32_t ring_steps, std::uint32_t tube_steps) {
    const auto vertex = [=](std::uint32_t i, std::uint32_t j) {
        return tube_steps * (i % ring_steps) + j % tube_steps;
    };

    MeshData mesh;
    for (std::uint32_t i = 0; i < ring_steps; ++i) {
        for (std::uint32_t j = 0; j < tube_steps; ++j) {
            const double u = 2 * pi * i / ring_steps;
            const double v = 2 * pi * j / tube_steps;
            const double radius = 0.4 + 0.15 * std::cos(v);
            mesh.positions.emplace_back(radius * std::cos(u), radius * std::sin(u), 0.15 * std::sin(v));
            mesh.normals.emplace_back(std::cos(v) * std::cos(u), std::cos(v) * std::sin(u), std::sin(v));
            mesh.indices.insert(mesh.indices.end(), {vertex(i, j), vertex(i + 1, j), vertex(i, j + 1)});
            mesh.indices.insert(mesh.indices.end(), {vertex(i + 1, j), vertex(i + 1, j + 1), vertex(i, j + 1)});
        }
    }
    return mesh;
}

} // namespace gloam::bench
