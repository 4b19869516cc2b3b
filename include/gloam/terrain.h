#pragma once

// Ground that can be painted and reshaped.

#include <gloam/height_field.h>
#include <gloam/material.h>
#include <gloam/paint_map.h>
#include <gloam/reflect.h>

#include <optional>
#include <vector>

namespace gloam {

class Entity;

/// The most that one terrain may have.
inline constexpr int max_terrain_layers = max_paint_channels;

/// Where on a terrain something belongs. Slopes and heights are in the terrain's own space.
struct GroundRule {
    float min_slope = 0;
    float max_slope = 90;
    float slope_fade = 8;
    std::optional<float> min_height{};
    std::optional<float> max_height{};
    float height_fade = 2;

    bool operator==(const GroundRule&) const = default;

    void reflect(Fields& fields) {
        fields.add("min_slope", &min_slope, {.doc = "0 is level.", .unit = "degrees", .min = 0, .max = 90});
        fields.add("max_slope", &max_slope, {.doc = "90 has no limit.", .unit = "degrees", .min = 0, .max = 90});
        fields.add("slope_fade", &slope_fade,
                   {.doc = "The width of the change at each of those.", .unit = "degrees", .min = 0, .max = 90});
        fields.add("min_height", &min_height, {.doc = "auto has no limit.", .unit = "m", .min = -1e6, .max = 1e6});
        fields.add("max_height", &max_height, {.doc = "auto has no limit.", .unit = "m", .min = -1e6, .max = 1e6});
        fields.add("height_fade", &height_fade,
                   {.doc = "The width of the change at each of those.", .unit = "m", .min = 0, .max = 1e6});
    }
};

/// One kind of ground.
struct TerrainLayer {
    /// Of this it uses the base colour, roughness, metallic, specular, normal, occlusion and height, with their maps.
    Material material{};
    float size = 4;
    bool shuffles = true;
    bool is_painted_only = false;
    /// Where it covers the layers before it. The first layer lies everywhere.
    GroundRule rule{};

    bool operator==(const TerrainLayer&) const = default;

    void reflect(Fields& fields) {
        fields.add("size", &size, {.doc = "Over which its maps repeat.", .unit = "m", .min = 0.01, .max = 1e7});
        fields.add("shuffles", &shuffles,
                   {.doc = "Hide the repeats by shifting patches of the maps. Regular patterns need false."});
        fields.add("is_painted_only", &is_painted_only, {.doc = "It has no rule."});
        fields.add_group("rule", &rule);
    }
};

/// The component that draws a height field, which its entity's transform places. To make it solid, give a `Collider`
/// the same height field.
struct Terrain {
    HeightField height_field{};
    /// At most `max_terrain_layers`. With none it is grey.
    std::vector<TerrainLayer> layers{};
    /// A channel for each layer. The rules share out what the channels of a sample leave of 1.
    PaintMap paint{};
    float blend = 0.15F;
    float variation = 0.3F;
    bool casts_shadows = true;

    bool operator==(const Terrain&) const = default;

    void reflect(Fields& fields) {
        fields.add("blend", &blend,
                   {.doc = "Near 0 the layer whose height map is higher shows alone; at 1 layers fade.",
                    .min = 0.01,
                    .max = 1});
        fields.add("variation", &variation,
                   {.doc = "How much colours and the edges of rules wander from place to place.", .min = 0, .max = 1});
        fields.add("casts_shadows", &casts_shadows, {.doc = "It stops light, direct and indirect."});
    }
};

/// A place on a terrain, in the world.
struct GroundPoint {
    glm::dvec3 position{0};
    glm::vec3 normal{0, 1, 0};
};

/// The point of an entity's `Terrain` that lies over or under a place in the world, along the terrain's own Y axis.
/// Unset beside the terrain. Throws `Error` if the entity has none.
std::optional<GroundPoint> ground_at(const Entity& terrain, const glm::dvec3& position);

} // namespace gloam
