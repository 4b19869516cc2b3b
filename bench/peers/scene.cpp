#include "scene.h"

#include <cmath>
#include <numbers>
#include <stdexcept>

namespace peers {
namespace {

using std::numbers::pi;

constexpr double golden = 0.6180339887498949;

double frac(double x) {
    return x - std::floor(x);
}

Vec3 rounded(double x, double y, double z) {
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

void add_triangle(Mesh& mesh, int a, int b, int c) {
    for (const int index : {a, b, c}) {
        mesh.indices.push_back(static_cast<std::uint16_t>(index));
    }
}

Mesh floor_mesh(float half) {
    const Vec3 up{0, 1, 0};
    return {
        .vertices = {{{-half, 0, -half}, up}, {{-half, 0, half}, up}, {{half, 0, half}, up}, {{half, 0, -half}, up}},
        .indices = {0, 1, 2, 0, 2, 3},
        .half_extent = {half, 0.01F, half}};
}

Mesh sphere_mesh() {
    constexpr int rings = 16;
    constexpr int segments = 32;
    Mesh mesh{.half_extent = {0.5F, 0.5F, 0.5F}};
    for (int r = 0; r <= rings; ++r) {
        for (int s = 0; s < segments; ++s) {
            const double t = pi * r / rings;
            const double p = 2 * pi * s / segments;
            const Vec3 normal = rounded(std::sin(t) * std::cos(p), std::cos(t), std::sin(t) * std::sin(p));
            mesh.vertices.push_back({{normal.x / 2, normal.y / 2, normal.z / 2}, normal});
        }
    }
    const auto at = [](int r, int s) { return r * segments + s % segments; };
    for (int r = 0; r < rings; ++r) {
        for (int s = 0; s < segments; ++s) {
            if (r > 0) {
                add_triangle(mesh, at(r, s), at(r, s + 1), at(r + 1, s));
            }
            if (r < rings - 1) {
                add_triangle(mesh, at(r, s + 1), at(r + 1, s + 1), at(r + 1, s));
            }
        }
    }
    return mesh;
}

Mesh torus_mesh(int ring_steps, int tube_steps) {
    constexpr double ring_radius = 0.4;
    constexpr double tube_radius = 0.15;
    Mesh mesh{.half_extent = rounded(ring_radius + tube_radius, ring_radius + tube_radius, tube_radius)};
    for (int i = 0; i < ring_steps; ++i) {
        for (int j = 0; j < tube_steps; ++j) {
            const double u = 2 * pi * i / ring_steps;
            const double v = 2 * pi * j / tube_steps;
            const double radius = ring_radius + tube_radius * std::cos(v);
            mesh.vertices.push_back({rounded(radius * std::cos(u), radius * std::sin(u), tube_radius * std::sin(v)),
                                     rounded(std::cos(v) * std::cos(u), std::cos(v) * std::sin(u), std::sin(v))});
        }
    }
    const auto at = [=](int i, int j) { return i % ring_steps * tube_steps + j % tube_steps; };
    for (int i = 0; i < ring_steps; ++i) {
        for (int j = 0; j < tube_steps; ++j) {
            add_triangle(mesh, at(i, j), at(i + 1, j), at(i, j + 1));
            add_triangle(mesh, at(i + 1, j), at(i + 1, j + 1), at(i, j + 1));
        }
    }
    return mesh;
}

Scene lights_scene(int count) {
    Scene scene{.floor = floor_mesh(50),
                .object = sphere_mesh(),
                .object_material = {.base_color = {0.8F, 0.8F, 0.8F}, .roughness = 0.4F},
                .ambient = 0.01F,
                .eye = {0, 30, 50},
                .target = {0, 0, 15}};
    for (int row = 0; row < 32; ++row) {
        for (int column = 0; column < 32; ++column) {
            scene.instances.push_back({.position = rounded(3.125 * (column - 15.5), 0.5, 3.125 * (row - 15.5))});
        }
    }
    for (int k = 0; k < count; ++k) {
        const double x = 100 * frac(0.5 + 0.7548776662466927 * k) - 50;
        const double z = 100 * frac(0.5 + 0.5698402909980532 * k) - 50;
        const auto channel = [=](int c) {
            return 4096.0 / count * (0.5 + 0.5 * std::cos(2 * pi * (frac(golden * k) - c / 3.0)));
        };
        scene.lights.push_back({rounded(x, 1.5, z), rounded(channel(0), channel(1), channel(2))});
    }
    return scene;
}

Scene instances_scene(int count) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    Scene scene{.floor = floor_mesh(static_cast<float>(side + 10)),
                .object = torus_mesh(64, 16),
                .object_material = {.base_color = {0.8F, 0.3F, 0.1F}, .roughness = 0.4F},
                .has_sun = true,
                .ambient = 0.1F,
                .background = {0.3F, 0.5F, 0.8F},
                .eye = rounded(0.5, 1.7, side + 2),
                .target = rounded(0.5, 0, side - 6)};
    for (int k = 0; k < count; ++k) {
        const int row = k / side;
        const int column = k % side;
        scene.instances.push_back({.position = rounded(2 * column - (side - 1), 0.55, (side - 1) - 2 * row),
                                   .yaw = static_cast<float>(2 * pi * frac(golden * k))});
    }
    return scene;
}

} // namespace

Scene make_scene(const std::string& name, int count) {
    if (name == "lights") {
        return lights_scene(count);
    }
    if (name == "instances") {
        return instances_scene(count);
    }
    if (name == "instances-lod") {
        Scene scene = instances_scene(count);
        scene.coarser_objects = {{15, torus_mesh(32, 8)}, {50, torus_mesh(16, 4)}, {120, torus_mesh(8, 3)}};
        return scene;
    }
    throw std::invalid_argument("unknown scene: " + name);
}

float cascade_end(unsigned cascade) {
    const float share = static_cast<float>(cascade) / cascade_count;
    return std::lerp(std::lerp(near_plane, shadow_distance, share),
                     near_plane * std::pow(shadow_distance / near_plane, share), cascade_split);
}

} // namespace peers
