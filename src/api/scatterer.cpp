#include "api/scatterer.h"

#include "api/figure.h"
#include "api/scene_physics.h"
#include "scene/terrain/height_field_state.h"
#include "scene/terrain/paint_map_state.h"
#include "scene/vegetation/sites.h"

#include <gloam/scene.h>

#include <fmt/format.h>

#include <utility>

namespace gloam {
namespace detail {
namespace {

std::optional<EntityId> terrain_of(const World& world, std::optional<EntityId> id) {
    while (id && world.find<Terrain>(*id) == nullptr) {
        id = world.parent(*id);
    }
    return id;
}

/// Without what a scene looks up by name, or should have only once.
ScatterModel stripped(ScatterModel kind) {
    kind.model = {.nodes = std::move(kind.model.nodes)};
    for (ModelNode& node : kind.model.nodes) {
        node.name = node.extras = "";
        node.sun.reset();
        node.lens.reset();
    }
    return kind;
}

EntityId spawn(const std::shared_ptr<SceneState>& scene, const ScatterModel& kind, const Transform& transform) {
    Entity copy = Access::make<Scene>(scene).add(kind.model, transform);
    try {
        if (const std::optional<Collider>& collider = kind.collider) {
            const bool follows_meshes =
                collider->shape == ColliderShape::convex || collider->shape == ColliderShape::mesh;
            follows_meshes && !collider->mesh ? add_colliders(copy, *collider) : copy.set(*collider);
        }
    } catch (const Error&) {
        copy.destroy();
        throw;
    }
    return EntityId{copy.id()};
}

void check_count(const Scatter& scatter, const HeightField& ground) {
    for_each_site(scatter, ground.extent(), {}, {}, [](const Site&) {});
}

/// For ground that came after the component was set, when there is no call of the user's to refuse.
bool fits(const SceneState& scene, EntityId id, const Scatter& scatter, const HeightField& ground) {
    try {
        check_count(scatter, ground);
        return true;
    } catch (const Error& error) {
        scene.engine->log.warn(fmt::format("the scatter '{}' stays empty: {}", scene.world.name(id), error.what()));
        return false;
    }
}

/// Calls `visit(low, high)` around each edit since `revision`, which it brings up to date.
template <class State, class Visit>
void follow_edits(const State& state, std::uint64_t& revision, const Visit& visit) {
    constexpr float margin = 2; // samples that a normal depends on
    for (const GridRect& rect : state.edits.since(std::exchange(revision, state.edits.revision()))) {
        visit((glm::vec2(rect.first) - margin) * state.grid().spacing,
              (glm::vec2(rect.first + rect.size - 1) + margin) * state.grid().spacing);
    }
}

} // namespace

struct Scatterer::Stand {
    struct Copy {
        EntityId entity;
        Planting planting;
    };

    std::vector<ScatterModel> models;
    std::optional<EntityId> terrain{};
    HeightField ground{};    ///< Unset until it is planted.
    bool is_refused = false; ///< That ground would take too many.
    std::uint64_t ground_revision = 0;
    std::uint64_t map_revision = 0;
    std::map<Site::Key, Copy> copies{};
};

void Scatterer::set(const std::shared_ptr<SceneState>& scene, EntityId id, const Scatter& scatter) {
    check_parts(scatter);
    if (const std::optional<EntityId> terrain = terrain_of(scene->world, id)) {
        check_count(scatter, scene->world.find<Terrain>(*terrain)->height_field);
    }
    auto stand = std::make_shared<Stand>();
    for (const ScatterModel& given : scatter.models) {
        try {
            ScatterModel kind = stripped(given);
            Fields(kind).check();
            scene->world.destroy(spawn(scene, kind, {})); // shows its faults now
            stand->models.push_back(std::move(kind));
        } catch (const Error& error) {
            throw Error(fmt::format("models[{}]: {}", stand->models.size(), error.what()));
        }
    }
    scene->world.set(id, scatter);
    if (const std::shared_ptr old = std::exchange(stands_[id], std::move(stand))) {
        clear(scene->world, *old);
    }
}

void Scatterer::update(const std::shared_ptr<SceneState>& scene) {
    World& world = scene->world;
    for (auto next = stands_.begin(); next != stands_.end();) {
        Stand& stand = *next->second;
        const Scatter* scatter = world.contains(next->first) ? world.find<Scatter>(next->first) : nullptr;
        if (scatter == nullptr) {
            clear(world, stand);
            next = stands_.erase(next);
            continue;
        }
        const EntityId id = next++->first;
        const std::optional<EntityId> terrain = terrain_of(world, id);
        const HeightField ground = terrain ? world.find<Terrain>(*terrain)->height_field : HeightField();
        const auto redo = [&](glm::vec2 low, glm::vec2 high) { replant(scene, *scatter, stand, low, high); };
        if (terrain != stand.terrain || ground != stand.ground) {
            clear(world, stand);
            stand.terrain = terrain;
            stand.ground = ground;
            stand.is_refused = !fits(*scene, id, *scatter, ground);
            stand.ground_revision = ground ? Access::state(ground)->edits.revision() : 0;
            stand.map_revision = scatter->density_map ? Access::state(scatter->density_map)->edits.revision() : 0;
            redo(glm::vec2(0), ground.extent());
        } else if (ground) {
            follow_edits(*Access::state(ground), stand.ground_revision, redo);
            if (const PaintMap& map = scatter->density_map) {
                follow_edits(*Access::state(map), stand.map_revision, [&](glm::vec2 low, glm::vec2 high) {
                    // Beyond its far edges, a map has the values of those.
                    redo(low, glm::mix(high, ground.extent(), glm::greaterThan(high, map.data().extent)));
                });
            }
        }
    }
}

void Scatterer::replant(const std::shared_ptr<SceneState>& scene, const Scatter& scatter, Stand& stand, glm::vec2 low,
                        glm::vec2 high) {
    if (!stand.ground || stand.is_refused) {
        return;
    }
    World& world = scene->world;
    for_each_site(scatter, stand.ground.extent(), low, high, [&](const Site& site) {
        const std::optional<Planting> wanted = planting_at(scatter, stand.ground, site);
        const auto known = stand.copies.find(site.key);
        if (known == stand.copies.end()) {
            if (wanted) {
                const EntityId copy = spawn(scene, stand.models[wanted->model], wanted->transform);
                world.set_parent(copy, stand.terrain);
                copies_.insert(copy);
                stand.copies.emplace(site.key, Stand::Copy{copy, *wanted});
            }
            return;
        }
        auto& [copy, planting] = known->second;
        if (!world.contains(copy)) {
            return;
        }
        if (!wanted) {
            remove(world, copy);
            stand.copies.erase(known);
        } else if (wanted->transform.matrix() != planting.transform.matrix()) {
            planting = *wanted;
            world.set_transform(copy, planting.transform);
        }
    });
}

void Scatterer::clear(World& world, Stand& stand) {
    for (const auto& [key, copy] : std::exchange(stand.copies, {})) {
        remove(world, copy.entity);
    }
}

void Scatterer::remove(World& world, EntityId copy) {
    copies_.erase(copy);
    if (world.contains(copy)) {
        world.destroy(copy);
    }
}

std::vector<EntityId> Scatterer::copies_of(const World& world, EntityId id) const {
    std::vector<EntityId> all;
    if (const auto stand = stands_.find(id); stand != stands_.end()) {
        for (const auto& [key, copy] : stand->second->copies) {
            if (world.contains(copy.entity)) {
                all.push_back(copy.entity);
            }
        }
    }
    return all;
}

bool Scatterer::has_made(const World& world, EntityId id) const {
    for (std::optional above = id; above && !copies_.empty(); above = world.parent(*above)) {
        if (is_copy(*above)) {
            return true;
        }
    }
    return false;
}

} // namespace detail

std::vector<Entity> scattered_by(const Entity& entity) {
    std::vector<Entity> all;
    if (entity.get<Scatter>()) {
        const std::shared_ptr scene = detail::Figure(entity).scene;
        scene->scatterer.update(scene);
        for (const detail::EntityId id : scene->scatterer.copies_of(scene->world, detail::EntityId{entity.id()})) {
            all.push_back(detail::make_entity(scene, id));
        }
    }
    return all;
}

} // namespace gloam
