// Terrain, plants, water, particles and decals.

#include "level/kinds.h"

#include <gloam/terrain.h>

namespace gloam::level {

// Inline, so that `Form` finds these by argument-dependent lookup.
inline namespace {

void describe(Form& form, TerrainLayer& layer) {
    form.link("material", LinkKind::material, "Its look.",
              [&layer](const Json& name, const Scope& scope) { layer.material = scope.material(name); });
    form.add_fields(layer);
}

void describe(Form& form, Terrain& terrain) {
    form.link("heights", LinkKind::grid, "One of the level's grids.",
              [&terrain](const Json& name, const Scope& scope) { terrain.height_field = scope.height_field(name); });
    form.link("paint", LinkKind::grid, "A grid with a channel for each layer.",
              [&terrain](const Json& name, const Scope& scope) { terrain.paint = scope.paint_map(name); });
    form.add("layers", &terrain.layers, {.doc = "Each covers those before it where its rule holds, or it is painted."});
    form.add_fields(terrain);
}

} // namespace

std::vector<Kind> outdoor_kinds() {
    return {
        kind_of<Terrain>("terrain", "Ground that can be sculpted and painted."),
    };
}

} // namespace gloam::level
