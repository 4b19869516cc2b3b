#include "scene/terrain/terrain.h"

#include "scene/world.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <utility>

namespace gloam::detail {
namespace {

void check_order(const GroundRule& rule) {
    if (rule.min_slope > rule.max_slope) {
        throw Error(
            fmt::format("rule.min_slope: must be at most the max_slope of {}, not {}", rule.max_slope, rule.min_slope));
    }
    if (rule.min_height && rule.max_height && *rule.min_height > *rule.max_height) {
        throw Error(fmt::format("rule.min_height: must be at most the max_height of {}, not {}", *rule.max_height,
                                *rule.min_height));
    }
}

} // namespace

void check_parts(const Terrain& terrain) {
    if (std::cmp_greater(terrain.layers.size(), max_terrain_layers)) {
        throw Error(fmt::format("layers: there may be at most {}, not {}", max_terrain_layers, terrain.layers.size()));
    }
    for (std::size_t index = 0; index < terrain.layers.size(); ++index) {
        try {
            TerrainLayer layer = terrain.layers[index];
            Fields(layer).check();
            check_order(layer.rule);
        } catch (const Error& error) {
            throw Error(fmt::format("layers[{}].{}", index, error.what()));
        }
    }
}

void check_parts(const Grass& grass) {
    check_growth(grass.rule, grass.density_map, grass.density_channel);
}

void check_growth(const GroundRule& rule, const PaintMap& density_map, int density_channel) {
    check_order(rule);
    if (const int channels = density_map.data().channels; density_map && density_channel >= channels) {
        throw Error(
            fmt::format("density_channel: must be below the map's {} channels, not {}", channels, density_channel));
    }
}

Bounds terrain_bounds(World& world) {
    Bounds bounds;
    for (const EntityId id : world.holders<Terrain>()) {
        bounds.include(world.find<Terrain>(id)->height_field.bounds().transformed(world.world_matrix(id)));
    }
    return bounds;
}

} // namespace gloam::detail
