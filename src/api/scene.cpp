#include <gloam/scene.h>

#include "animation/clock.h"
#include "api/scene_physics.h"
#include "api/scene_state.h"
#include "core/access.h"
#include "scene/decals.h"
#include "scene/particles/swarms.h"
#include "scene/terrain/terrain.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace gloam {
namespace {

using detail::EntityId;
using detail::make_entity;

Camera camera_at(detail::World& world, EntityId id) {
    const glm::dmat4& matrix = world.world_matrix(id);
    const glm::dvec3 eye(matrix[3]);
    return {.eye = eye,
            .target = eye - glm::normalize(glm::dvec3(matrix[2])),
            .up = glm::normalize(glm::dvec3(matrix[1])),
            .lens = *world.find<Lens>(id)};
}

/// Makes the entities of one model below a root.
class ModelBuilder {
public:
    ModelBuilder(std::shared_ptr<detail::SceneState> scene, EntityId root)
        : scene_(std::move(scene)), world_(&scene_->world), root_(root) {}

    /// Returns the entity of each node.
    std::vector<EntityId> build(const Model& model) && {
        std::size_t index = 0;
        try {
            for (; index < model.nodes.size(); ++index) {
                add_node(model.nodes[index]);
            }
            // A skin's joints may be later nodes.
            for (index = 0; index < model.nodes.size(); ++index) {
                add_meshes(nodes_[index], model.nodes[index]);
            }
        } catch (const Error& error) {
            throw Error(fmt::format("node {}: {}", index, error.what()));
        }
        return std::move(nodes_);
    }

private:
    void add_node(const ModelNode& node) {
        if (node.parent && *node.parent >= nodes_.size()) {
            throw Error(fmt::format("parent: must be an earlier node, not {}", *node.parent));
        }
        const EntityId id = nodes_.emplace_back(world_->create(node.transform));
        world_->set_parent(id, node.parent ? nodes_[*node.parent] : root_);
        world_->set_name(id, node.name);
        world_->set_extras(id, node.extras);
        Entity entity = make_entity(scene_, id);
        const auto set = [&entity](const auto& component) {
            if (component) {
                entity.set(*component);
            }
        };
        set(node.sun);
        set(node.point_light);
        set(node.spot_light);
        set(node.lens);
    }

    void add_meshes(EntityId id, const ModelNode& node) {
        // One entity cannot hold both a skin and a light.
        const bool lit_skin = node.skin && (node.sun || node.point_light || node.spot_light);
        for (const MeshInstance& mesh : node.meshes) {
            const EntityId holder = node.meshes.size() > 1 || lit_skin ? add_part(id) : id;
            make_entity(scene_, holder).set(mesh);
            if (node.skin) {
                world_->set_skin(holder, binding_of(*node.skin));
            }
        }
    }

    EntityId add_part(EntityId whole) {
        const EntityId part = world_->create({});
        world_->set_parent(part, whole);
        world_->mark_as_part(part);
        return part;
    }

    [[nodiscard]] detail::SkinBinding binding_of(const ModelSkin& skin) const {
        detail::SkinBinding binding{.inverse_bind_matrices = skin.inverse_bind_matrices};
        for (const std::size_t joint : skin.joints) {
            if (joint >= nodes_.size()) {
                throw Error(fmt::format("joints: node {} is out of range for {} nodes", joint, nodes_.size()));
            }
            binding.joints.push_back(nodes_[joint]);
        }
        return binding;
    }

    std::shared_ptr<detail::SceneState> scene_;
    detail::World* world_;
    EntityId root_;
    std::vector<EntityId> nodes_;
};

} // namespace

Scene::Scene(std::shared_ptr<detail::SceneState> state) : state_(std::move(state)) {}

Entity Scene::add(const Transform& transform) {
    return make_entity(state_, state_->world.create(transform));
}

Entity Scene::add(const Model& model, const Transform& transform) {
    detail::World& world = state_->world;
    const EntityId root = world.create(transform);
    world.set_name(root, model.name);
    world.set_extras(root, model.extras);
    std::vector<EntityId> ids;
    try {
        ids = ModelBuilder(state_, root).build(model);
        state_->animator.add_model(root, model.clips, ids);
    } catch (const Error& error) {
        world.destroy(root);
        throw Error(fmt::format("model '{}': {}", model.name, error.what()));
    }
    if (model.first_camera && *model.first_camera < ids.size() && !state_->first_camera) {
        state_->first_camera = ids[*model.first_camera];
    }
    return make_entity(state_, root);
}

Entity Scene::find(std::string_view name) const {
    const std::optional<EntityId> found = state_->world.find_named(name);
    return found ? make_entity(state_, *found) : Entity();
}

std::vector<Entity> Scene::entities() const {
    std::vector<Entity> all;
    for (const EntityId id : state_->world.entities()) {
        if (!state_->scatterer.has_made(state_->world, id)) {
            all.push_back(make_entity(state_, id));
        }
    }
    return all;
}

std::vector<Material> Scene::materials() const {
    state_->scatterer.update(state_);
    std::vector<Material> all;
    std::set<const MaterialData*> seen;
    for (const EntityId id : state_->world.entities()) {
        const auto* instance = state_->world.find<MeshInstance>(id);
        if (instance != nullptr && seen.insert(&instance->material.data()).second) {
            all.push_back(instance->material);
        }
        if (const auto* terrain = state_->world.find<Terrain>(id)) {
            for (const TerrainLayer& layer : terrain->layers) {
                if (seen.insert(&layer.material.data()).second) {
                    all.push_back(layer.material);
                }
            }
        }
    }
    return all;
}

Bounds Scene::bounds() const {
    state_->scatterer.update(state_);
    Bounds all = state_->world.bounds();
    all.include(detail::terrain_bounds(state_->world));
    return all;
}

Camera Scene::camera(double aspect) const {
    const std::vector<EntityId> cameras = state_->world.holders<Lens>();
    if (cameras.empty()) {
        return Camera::framing(bounds(), aspect);
    }
    const auto first = std::ranges::find_if(cameras, [this](EntityId id) { return id == state_->first_camera; });
    return camera_at(state_->world, first != cameras.end() ? *first : cameras.front());
}

Camera Scene::camera(std::string_view name) const {
    std::vector<std::string> names;
    for (const EntityId id : state_->world.holders<Lens>()) {
        if (state_->world.name(id) == name) {
            return camera_at(state_->world, id);
        }
        names.push_back(fmt::format("'{}'", state_->world.name(id)));
    }
    throw Error(fmt::format("there is no camera '{}'; the scene has {}", name,
                            names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))));
}

Settings& Scene::settings() {
    return state_->settings;
}

const Settings& Scene::settings() const {
    return state_->settings;
}

void Scene::update(double seconds) {
    if (!std::isfinite(seconds) || seconds < 0) {
        throw Error(fmt::format("seconds: must be finite and at least 0, not {}", seconds));
    }
    // A callback may drop every other reference to the scene.
    const std::shared_ptr scene = state_;
    if (scene->physics) {
        scene->physics->refuse_while_stepping("update");
        scene->physics->take_settings();
    }
    scene->sky_clock.follow(scene->settings.day, scene->settings.clouds, scene->time);
    scene->wind.advance(scene->settings.wind, seconds);
    scene->scatterer.update(scene);
    animation::advance_clock(scene->time, scene->time_carry, seconds);
    if (scene->physics) {
        scene->physics->advance(scene->time, detail::physics_host(*scene));
    }
    scene->animator.update(scene->time);
    if (scene->is_stepped) {
        scene->graphs.show_steps(scene->physics->share(), scene->engine->jobs);
    } else {
        scene->graphs.update(seconds, scene->physics ? scene->physics->share() : 1, scene->engine->jobs);
    }
    if (scene->physics) {
        scene->physics->finish_frame();
    }
    scene->tracks.follow(detail::walkers_in(*scene), scene->time);
    if (!scene->is_stepped) {
        detail::expire_decals(scene->world, scene->time);
    }
    scene->drapery.update(scene->world, scene->settings.cloth, scene->wind, scene->time);
    if (scene->swarms) {
        scene->swarms->update(scene->world, scene->wind, scene->settings.wind, scene->time);
        if (!scene->is_stepped) {
            scene->swarms->destroy_done(scene->world);
        }
    }
}

double Scene::time() const {
    return state_->time;
}

glm::vec3 Scene::wind_at(const glm::dvec3& position) const {
    state_->wind.advance(state_->settings.wind, 0);
    return state_->wind.at(position);
}

} // namespace gloam
