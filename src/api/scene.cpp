#include <gloam/scene.h>

#include "api/scene_state.h"
#include "core/access.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam {
namespace {

using detail::EntityId;

Entity make_entity(const std::shared_ptr<detail::SceneState>& scene, EntityId id) {
    return detail::Access::make<Entity>(scene, static_cast<std::uint64_t>(id));
}

/// Oldest first.
std::vector<EntityId> cameras_of(const detail::World& world) {
    std::vector<EntityId> cameras = world.entities();
    std::erase_if(cameras, [&](EntityId id) { return world.find<Lens>(id) == nullptr; });
    return cameras;
}

Camera camera_at(detail::World& world, EntityId id) {
    const glm::dmat4& matrix = world.world_matrix(id);
    const glm::dvec3 eye(matrix[3]);
    return {.eye = eye,
            .target = eye - glm::normalize(glm::dvec3(matrix[2])),
            .up = glm::normalize(glm::dvec3(matrix[1])),
            .lens = *world.find<Lens>(id)};
}

void add_components(Scene& scene, Entity entity, const ModelNode& node) {
    const auto set = [&entity](const auto& component) {
        if (component) {
            entity.set(*component);
        }
    };
    entity.set_name(node.name);
    set(node.sun);
    set(node.point_light);
    set(node.spot_light);
    set(node.lens);
    if (node.meshes.size() == 1) {
        entity.set(node.meshes.front());
        return;
    }
    for (const MeshInstance& mesh : node.meshes) {
        scene.add(mesh).set_parent(entity);
    }
}

} // namespace

Scene::Scene(std::shared_ptr<detail::SceneState> state) : state_(std::move(state)) {}

Entity Scene::add(const Transform& transform) {
    return make_entity(state_, state_->world.create(transform));
}

Entity Scene::add(const Model& model, const Transform& transform) {
    detail::World& world = state_->world;
    const EntityId root = world.create(transform);
    world.set_name(root, model.name);
    std::vector<EntityId> ids;
    for (const ModelNode& node : model.nodes) {
        const std::size_t index = ids.size();
        try {
            if (node.parent && *node.parent >= index) {
                throw Error(fmt::format("parent: must be an earlier node, not {}", *node.parent));
            }
            ids.push_back(world.create(node.transform));
            world.set_parent(ids.back(), node.parent ? ids[*node.parent] : root);
            add_components(*this, make_entity(state_, ids.back()), node);
        } catch (const Error& error) {
            world.destroy(root);
            throw Error(fmt::format("model '{}': node {}: {}", model.name, index, error.what()));
        }
    }
    if (model.first_camera && *model.first_camera < ids.size() && !state_->first_camera) {
        state_->first_camera = ids[*model.first_camera];
    }
    return make_entity(state_, root);
}

Entity Scene::find(std::string_view name) const {
    const std::vector<EntityId> all = state_->world.entities();
    const auto found = std::ranges::find_if(all, [&](EntityId id) { return state_->world.name(id) == name; });
    return found != all.end() ? make_entity(state_, *found) : Entity();
}

std::vector<Entity> Scene::entities() const {
    std::vector<Entity> all;
    for (const EntityId id : state_->world.entities()) {
        all.push_back(make_entity(state_, id));
    }
    return all;
}

Bounds Scene::bounds() const {
    return state_->world.bounds();
}

Camera Scene::camera(double aspect) const {
    const std::vector<EntityId> cameras = cameras_of(state_->world);
    if (cameras.empty()) {
        return Camera::framing(bounds(), aspect);
    }
    const auto first = std::ranges::find_if(cameras, [this](EntityId id) { return id == state_->first_camera; });
    return camera_at(state_->world, first != cameras.end() ? *first : cameras.front());
}

Camera Scene::camera(std::string_view name) const {
    std::vector<std::string> names;
    for (const EntityId id : cameras_of(state_->world)) {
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
    state_->time += seconds;
}

double Scene::time() const {
    return state_->time;
}

} // namespace gloam
