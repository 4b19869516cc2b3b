// Terrain, plants and water.

#include "level/builder.h"
#include "level/kinds.h"
#include "level/stage.h"
#include "scene/vegetation/sites.h"

#include <gloam/grass.h>
#include <gloam/scatter.h>
#include <gloam/terrain.h>
#include <gloam/vegetation.h>
#include <gloam/water.h>

#include <algorithm>
#include <array>

namespace gloam::level {
// Inline, so that `Form` finds these by argument-dependent lookup.
inline namespace forms {
inline namespace {

void link_paint(Form& form, std::string key, PaintMap& map, std::string_view doc) {
    form.link(std::move(key), LinkKind::grid, doc,
              [&map](const Json& name, const Scope& scope) { map = scope.paint_map(name); });
}

void describe(Form& form, TerrainLayer& layer) {
    form.link("material", LinkKind::material, "Its look.",
              [&layer](const Json& name, const Scope& scope) { layer.material = scope.material(name); });
    form.add_fields(layer);
}

void describe(Form& form, Terrain& terrain) {
    form.link("heights", LinkKind::grid, "One of the level's grids.",
              [&terrain](const Json& name, const Scope& scope) { terrain.height_field = scope.height_field(name); });
    link_paint(form, "paint", terrain.paint, "A grid with a channel for each layer.");
    form.add("layers", &terrain.layers, {.doc = "Each covers those before it where its rule holds, or it is painted."});
    form.add_fields(terrain);
}

void describe(Form& form, Grass& grass) {
    link_paint(form, "density_map", grass.density_map, "A grid of paint that multiplies the density.");
    form.add_fields(grass);
}

// What these take, roughly. A plant's model is an asset, so its size does not count.
constexpr double milliseconds_per_plant = 130;
constexpr double milliseconds_per_site = 3e-3;

double milliseconds_for(const TreeSettings& tree) {
    const bool is_small =
        tree.species == Species::palm || tree.species == Species::bush || tree.species == Species::fern;
    return (is_small ? 40.0 : 130.0) * std::max(tree.leafiness, 1.0F);
}

double milliseconds_for(const RockSettings&) {
    return 85;
}

/// Equal settings give the same model, which is made once.
template <class Recipe>
const Model& grown(const Scope& scope, Recipe recipe, Model (*make)(const Recipe&)) {
    const std::string key = Form(recipe).write().dump();
    scope.stage().announce_asset(scope, key, milliseconds_for(recipe));
    return scope.stage().assets().made_model(key, [&] { return make(recipe); });
}

template <class Recipe, Model (*make)(const Recipe&)>
struct GrownEntry {
    Recipe recipe{};

    void reflect(Fields& fields) { recipe.reflect(fields); }
    void apply(Subject& subject, const Layers& layers) const {
        const Scope& scope = layers.back().scope;
        subject.figure =
            subject.builder.add_child(subject.entity, scope.stage().materials().own(grown(scope, recipe, make)));
    }
};

enum class StrewnKind { tree, rock, model, plant };

std::span<const std::string_view> choice_names(StrewnKind) {
    static constexpr auto names = std::to_array<std::string_view>({"tree", "rock", "model", "plant"});
    return names;
}

struct Strewn {
    StrewnKind kind = StrewnKind::tree;
    TreeSettings tree{};
    RockSettings rock{};
    const Model* file = nullptr;
    PlantSettings plant{};
    ScatterModel scattered{};
    bool is_solid = false;
    Collider collider{.shape = ColliderShape::capsule, .radius = 0.3F, .height = 6, .center = {0, 2, 0}};

    const Model& model(const Scope& scope) {
        if (kind == StrewnKind::tree || kind == StrewnKind::rock) {
            return kind == StrewnKind::tree ? grown(scope, tree, make_tree) : grown(scope, rock, make_rock);
        }
        const Model& imported = file != nullptr ? *file : scope.model(nullptr);
        if (kind == StrewnKind::model) {
            return imported;
        }
        const std::string key = Json{reinterpret_cast<std::uintptr_t>(&imported), Form(plant).write()}.dump();
        scope.stage().announce_asset(scope, key, milliseconds_per_plant);
        return scope.stage().assets().made_model(key, [&] { return make_plant(imported, plant); });
    }
};

void describe(Form& form, Strewn& strewn) {
    form.add("kind", &strewn.kind, {.doc = "A plant is a model that sways, and whose leaves let light through."});
    form.add_fields(strewn.scattered);
    form.add("tree", &strewn.tree, {.doc = "For a tree."});
    form.add("rock", &strewn.rock, {.doc = "For a rock."});
    form.link("file", LinkKind::model, "For a model or a plant.",
              [&strewn](const Json& file, const Scope& scope) { strewn.file = &scope.model(file); });
    form.add("plant", &strewn.plant, {.doc = "For a plant."});
    form.add("is_solid", &strewn.is_solid, {.doc = "Each copy has the collider."});
    form.add("collider", &strewn.collider, {.doc = "It starts as a trunk."});
}

struct ScatterEntry {
    Scatter scatter{};
    std::vector<Strewn> models{};

    bool take(const Entity& entity) {
        const std::optional live = entity.get<Scatter>();
        scatter = live.value_or(scatter);
        return live.has_value();
    }

    void apply(Subject& subject, const Layers& layers) {
        const Scope& scope = layers.back().scope;
        if (!models.empty()) {
            scatter.models.clear();
        }
        for (Strewn& strewn : models) {
            scatter.models.push_back({scope.stage().materials().own(strewn.model(scope)), strewn.scattered.weight,
                                      strewn.is_solid ? std::optional(strewn.collider) : std::nullopt});
        }
        Entity ground = subject.entity;
        while (ground && !ground.get<Terrain>()) {
            ground = ground.parent();
        }
        const double sites = ground ? detail::site_count(scatter, ground.get<Terrain>()->height_field.extent()) : 0;
        // One with too many is refused below, with the reason.
        scope.stage().announce(sites <= max_scattered ? milliseconds_per_site * sites : 0);
        subject.entity.set(scatter);
    }

    static void remove(Entity entity) { entity.remove<Scatter>(); }
};

void describe(Form& form, ScatterEntry& entry) {
    form.add("models", &entry.models, {.doc = "Each copy is one of these."});
    link_paint(form, "density_map", entry.scatter.density_map, "A grid of paint that multiplies the density.");
    form.add_fields(entry.scatter);
}

} // namespace
} // namespace forms

std::vector<Kind> outdoor_kinds() {
    return {
        kind_of<Terrain>("terrain", "Ground that can be sculpted and painted."),
        kind_of<Grass>("grass", "Blades on the terrain of this entity, or of one above it."),
        kind_of<ScatterEntry>("scatter", "Trees, rocks or models, strewn over such a terrain by rules."),
        kind_of<GrownEntry<TreeSettings, make_tree>>("tree", "One tree, bush or fern."),
        kind_of<GrownEntry<RockSettings, make_rock>>("rock", "One rock."),
        kind_of<Water>("water", "A sea, a lake or a pool."),
    };
}

} // namespace gloam::level
