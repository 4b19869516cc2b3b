#pragma once

// Trees and rocks that are made in code. Each stands on its origin, and reaches a little below it.

#include <gloam/model.h>
#include <gloam/reflect.h>

#include <optional>
#include <span>
#include <string_view>

namespace gloam {

/// What `make_tree` can grow.
enum class Species { oak, birch, spruce, palm, bush, fern };
std::span<const std::string_view> choice_names(Species);

/// For `make_tree`.
struct TreeSettings {
    Species species = Species::oak;
    int seed = 0;
    std::optional<float> height{};
    float spread = 1;
    float crown = 1;
    float leafiness = 1;
    glm::vec3 leaf_tint{1};
    glm::vec3 bark_tint{1};

    bool operator==(const TreeSettings&) const = default;

    void reflect(Fields& fields) {
        fields.add("species", &species, {.doc = "What grows."});
        fields.add("seed", &seed, {.doc = "Picks one of all such trees."});
        fields.add("height", &height, {.doc = "auto is usual for the species.", .unit = "m", .min = 0.05, .max = 200});
        fields.add("spread", &spread, {.doc = "Multiplies the crown's width.", .min = 0.25, .max = 2});
        fields.add("crown", &crown,
                   {.doc = "Multiplies the share of the height that bears leaves.", .min = 0.25, .max = 1.25});
        fields.add("leafiness", &leafiness, {.doc = "Multiplies the number of leaves.", .min = 0, .max = 4});
        fields.add("leaf_tint", &leaf_tint, {.doc = "Multiplies their colour.", .min = 0, .max = 10, .is_color = true});
        fields.add("bark_tint", &bark_tint,
                   {.doc = "Multiplies the wood's colour.", .min = 0, .max = 1, .is_color = true});
    }
};

/// A node named `wood` and one named `leaves`, unless it has none of either. Throws `Error` for a value out of range.
Model make_tree(const TreeSettings& settings = {});

/// For `make_rock`.
struct RockSettings {
    int seed = 0;
    glm::vec3 size{2, 1.2F, 1.6F};
    float angularity = 0.7F;
    glm::vec3 color{0.24F, 0.23F, 0.21F};
    float moss = 0;

    bool operator==(const RockSettings&) const = default;

    void reflect(Fields& fields) {
        fields.add("seed", &seed, {.doc = "Picks one of all such rocks."});
        fields.add("size", &size,
                   {.doc = "Of its box, a quarter of which is buried.", .unit = "m", .min = 0.01, .max = 1000});
        fields.add("angularity", &angularity, {.doc = "0 is worn round, and 1 freshly broken.", .min = 0, .max = 1});
        fields.add("color", &color, {.doc = "Of the stone.", .min = 0, .max = 1, .is_color = true});
        fields.add("moss", &moss, {.doc = "How much of its top is overgrown.", .min = 0, .max = 1});
    }
};

/// One closed mesh. Throws `Error` for a value out of range.
Model make_rock(const RockSettings& settings = {});

/// For `make_plant`.
struct PlantSettings {
    float sway = 1.5F;
    float flutter = 0.04F;
    float translucency = 0.8F;

    bool operator==(const PlantSettings&) const = default;

    void reflect(Fields& fields) {
        fields.add("sway", &sway,
                   {.doc = "How far it leans in a wind of 10 m/s.", .unit = "degrees", .min = 0, .max = 20});
        fields.add("flutter", &flutter,
                   {.doc = "How far its leaves tremble in that wind.", .unit = "m", .min = 0, .max = 10});
        fields.add("translucency", &translucency,
                   {.doc = "The subsurface of leaves whose material has none.", .min = 0, .max = 1});
    }
};

/// The model's meshes at rest, as a plant that is rooted at the model's origin: it sways, and its leaves are
/// translucent and have levels of detail. It has new meshes and materials. Throws `Error` for a value out of range.
Model make_plant(const Model& model, const PlantSettings& settings = {});

} // namespace gloam
