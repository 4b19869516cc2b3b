#pragma once

// Blades that the GPU makes near the camera.

#include <gloam/paint_map.h>
#include <gloam/reflect.h>
#include <gloam/terrain.h>

#include <optional>

namespace gloam {

/// The component that grows grass on the `Terrain` of its entity, or of the nearest entity above that has one.
/// Lengths and positions are in that terrain's space.
struct Grass {
    /// Multiplies the density. Unset is 1 everywhere.
    PaintMap density_map{};
    int density_channel = 0;
    std::optional<int> layer{};
    GroundRule rule{.max_slope = 40};
    float density = 300;
    float height = 0.4F;
    float width = 0.012F;
    glm::vec3 color{0.09F, 0.17F, 0.03F};
    glm::vec3 dry_color{0.3F, 0.26F, 0.09F};
    float dryness = 0.2F;
    float roughness = 0.55F;
    float translucency = 0.7F;
    float stiffness = 0.5F;
    int seed = 0;

    bool operator==(const Grass&) const = default;

    void reflect(Fields& fields) {
        fields.add("density_channel", &density_channel,
                   {.doc = "Of the density map.", .min = 0, .max = max_paint_channels - 1});
        fields.add("layer", &layer,
                   {.doc = "It grows only where this layer of the terrain shows; auto is any.",
                    .min = 0,
                    .max = max_terrain_layers - 1});
        fields.add_group("rule", &rule);
        fields.add("density", &density, {.doc = "Blades near the camera.", .unit = "1/m2", .min = 0, .max = 4000});
        fields.add("height", &height, {.doc = "Of a typical blade.", .unit = "m", .min = 0.01, .max = 5});
        fields.add("width", &width, {.doc = "Of a typical blade.", .unit = "m", .min = 1e-3, .max = 0.5});
        fields.add("color", &color, {.doc = "Of fresh blades.", .min = 0, .max = 1, .is_color = true});
        fields.add("dry_color", &dry_color, {.doc = "Of dry blades and tips.", .min = 0, .max = 1, .is_color = true});
        fields.add("dryness", &dryness, {.doc = "The share that is dry, in patches.", .min = 0, .max = 1});
        fields.add("roughness", &roughness, {.doc = "Low values glint.", .min = 0, .max = 1});
        fields.add("translucency", &translucency, {.doc = "How much light shines through.", .min = 0, .max = 1});
        fields.add("stiffness", &stiffness,
                   {.doc = "At 0 it droops and any breeze lays it flat; at 1 it stands still.", .min = 0, .max = 1});
        fields.add("seed", &seed, {.doc = "Picks where the blades stand."});
    }
};

} // namespace gloam
