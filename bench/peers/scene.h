#pragma once

// The scenes of docs/benchmarks.md as plain data, free of any engine.

#include <cstdint>
#include <string>
#include <vector>

namespace peers {

constexpr float fov_degrees = 60;
constexpr float near_plane = 0.5F;
constexpr float far_plane = 1000;
constexpr float light_range = 4;
constexpr float sun_irradiance = 3;
constexpr unsigned cascade_count = 4;
constexpr unsigned shadow_map_size = 2048;
constexpr float shadow_distance = 150;
/// 0 spaces the cascades evenly, 1 logarithmically.
constexpr float cascade_split = 0.95F;

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;
};

/// The way the light travels.
constexpr Vec3 sun_direction{-2.0F / 3, -2.0F / 3, -1.0F / 3};

struct Vertex {
    Vec3 position;
    Vec3 normal;
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices; ///< Counter-clockwise triangles.
    Vec3 half_extent;                   ///< Of the bounding box, which is centred on the origin.
};

struct DetailLevel {
    float from_distance = 0;
    Mesh mesh;
};

/// A dielectric with F0 = 0.04.
struct Material {
    Vec3 base_color;
    float roughness = 0;
};

struct Instance {
    Vec3 position;
    float yaw = 0; ///< Radians about +Y.
};

struct PointLight {
    Vec3 position;
    Vec3 intensity; ///< Linear RGB.
};

/// Copies of one object on a floor.
struct Scene {
    Mesh floor;
    Material floor_material{{0.6F, 0.6F, 0.6F}, 0.8F};
    Mesh object;
    std::vector<DetailLevel> coarser_objects; ///< Nearest first.
    Material object_material;
    std::vector<Instance> instances;
    std::vector<PointLight> lights;
    bool has_sun = false;
    float ambient = 0; ///< Uniform radiance.
    Vec3 background;
    Vec3 eye;
    Vec3 target;
};

/// `name` is lights, instances or instances-lod.
Scene make_scene(const std::string& name, int count);

/// The view depth at which a cascade ends. The first is number 1.
float cascade_end(unsigned cascade);

} // namespace peers
