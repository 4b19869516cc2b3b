#pragma once

// Trees and rocks, placed by rules.

#include <gloam/bodies.h>
#include <gloam/model.h>
#include <gloam/paint_map.h>
#include <gloam/reflect.h>
#include <gloam/terrain.h>

#include <optional>
#include <vector>

namespace gloam {

/// The most copies that one `Scatter` may have if all of its terrain suited it.
inline constexpr int max_scattered = 2'000'000;

/// One of the kinds that a `Scatter` picks from.
struct ScatterModel {
    /// It stands on its origin. Its suns, cameras and clips are left out.
    Model model{};
    float weight = 1;
    /// In the model's space. A convex or mesh collider with no mesh of its own goes on each of the model's meshes.
    std::optional<Collider> collider{};

    void reflect(Fields& fields) {
        fields.add("weight", &weight, {.doc = "How often it is picked, beside the others.", .min = 0, .max = 1e6});
    }
};

/// The component that strews models over the `Terrain` of its entity, or of the nearest entity above that has one.
/// Lengths and positions are in that terrain's space. The copies follow edits at the next update or draw.
struct Scatter {
    std::vector<ScatterModel> models{};
    /// Multiplies the density. Unset is 1 everywhere.
    PaintMap density_map{};
    int density_channel = 0;
    GroundRule rule{.max_slope = 35};
    float density = 0.01F;
    float spacing = 0;
    float coverage = 1;
    float patch_size = 40;
    float min_scale = 0.8F;
    float max_scale = 1.2F;
    float min_turn = 0;
    float max_turn = 360;
    float tilt = 0;
    float alignment = 0;
    float sink = 0;
    std::optional<int> seed{};

    void reflect(Fields& fields) {
        fields.add("density_channel", &density_channel,
                   {.doc = "Of the density map.", .min = 0, .max = max_paint_channels - 1});
        fields.add_group("rule", &rule);
        fields.add("density", &density,
                   {.doc = "Where all suits them; spacing allows 0.31 over its square.",
                    .unit = "1/m2",
                    .min = 0,
                    .max = 1000});
        fields.add("spacing", &spacing,
                   {.doc = "No two are nearer, seen from above.", .unit = "m", .min = 0, .max = 1e4});
        fields.add("coverage", &coverage,
                   {.doc = "The share of the ground that they cover, in patches.", .min = 0, .max = 1});
        fields.add("patch_size", &patch_size, {.doc = "The width of a patch.", .unit = "m", .min = 0.1, .max = 1e5});
        fields.add("min_scale", &min_scale, {.doc = "Of the smallest.", .min = 1e-4, .max = 1e4});
        fields.add("max_scale", &max_scale, {.doc = "Of the largest.", .min = 1e-4, .max = 1e4});
        fields.add("min_turn", &min_turn, {.doc = "About their own Y.", .unit = "degrees", .min = -360, .max = 360});
        fields.add("max_turn", &max_turn, {.doc = "About their own Y.", .unit = "degrees", .min = -360, .max = 360});
        fields.add("tilt", &tilt,
                   {.doc = "The most that they lean at random.", .unit = "degrees", .min = 0, .max = 180});
        fields.add("alignment", &alignment,
                   {.doc = "0 stands upright, and 1 square to the ground.", .min = 0, .max = 1});
        fields.add("sink", &sink, {.doc = "Into the ground, before scaling.", .unit = "m", .min = -1e4, .max = 1e4});
        fields.add(
            "seed", &seed,
            {.doc = "Picks where they stand; auto follows the first model, so that other things stand elsewhere."});
    }
};

/// The copies that an entity's `Scatter` has made, in an order that depends only on their places. They are derived, so
/// `Scene::entities` and `Entity::children` leave them out. One that is destroyed stays away until the `Scatter` is
/// set.
std::vector<Entity> scattered_by(const Entity& entity);

} // namespace gloam
