// Components and skins.

#include "core/access.h"
#include "scene/mesh_state.h"
#include "scene/world_storage.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::detail {
namespace {

/// A change has one matrix, and a skin's is not the entity's.
constexpr const char* skin_with_light = "an entity cannot have both a skin and a light; give the light to a child";

void check_morph_weights(std::span<const float> weights) {
    for (std::size_t target = 0; target < weights.size(); ++target) {
        if (!std::isfinite(weights[target])) {
            throw Error(fmt::format("morph_weights[{}]: must be finite, not {}", target, weights[target]));
        }
    }
}

void check_skin(const SkinBinding& skin) {
    if (skin.joints.empty()) {
        throw Error("joints: a skin needs at least one");
    }
    if (skin.inverse_bind_matrices.size() != skin.joints.size()) {
        throw Error(fmt::format("inverse_bind_matrices: there are {} for {} joints", skin.inverse_bind_matrices.size(),
                                skin.joints.size()));
    }
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
        if (!std::isfinite(glm::dot(glm::dmat4(skin.inverse_bind_matrices[joint]) * glm::dvec4(1), glm::dvec4(1)))) {
            throw Error(fmt::format("inverse_bind_matrices[{}]: is NaN or infinite", joint));
        }
    }
}

void check_joint_count(const MeshInstance* instance, const SkinBinding* skin) {
    if (instance != nullptr && instance->mesh && skin != nullptr) {
        const std::size_t needed = Access::state(instance->mesh)->joint_count;
        if (skin->joints.size() < needed) {
            throw Error(fmt::format("joints: the skin has {}, but the mesh needs {}", skin->joints.size(), needed));
        }
    }
}

/// Those for which the mesh has targets.
std::span<const float> usable_weights(const Mesh& mesh, std::span<const float> weights) {
    return weights.first(std::min(weights.size(), mesh ? Access::state(mesh)->morph_targets.size() : 0));
}

} // namespace

template <Component T>
std::vector<EntityId> World::holders() const {
    const entt::basic_sparse_set<EntityId>& ids = std::get<Pool<T>>(storage_->components);
    return oldest_first({ids.begin(), ids.end()});
}

template <Component T>
void World::set(EntityId id, const T& component) {
    if constexpr (std::same_as<T, MeshInstance>) {
        check_morph_weights(component.morph_weights);
        check_joint_count(&component, find_skin(id));
    } else if (requires { component.casts_shadows; } && find_skin(id) != nullptr) {
        throw Error(skin_with_light);
    }
    node(id).is_followed = true;
    auto& pool = std::get<Pool<T>>(storage_->components);
    [[maybe_unused]] T& stored = pool.contains(id) ? (pool.get(id) = component) : pool.emplace(id, component);
    if constexpr (std::same_as<T, MeshInstance>) {
        stored.morph_weights.resize(usable_weights(stored.mesh, stored.morph_weights).size());
    }
    note_change(id);
}

template <Component T>
void World::remove(EntityId id) {
    note_change(id);
    std::get<Pool<T>>(storage_->components).remove(id);
    if constexpr (std::same_as<T, Cloth> || std::same_as<T, MeshInstance>) {
        storage_->poses.remove(id);
    }
}

void World::set_decal(EntityId id, const Decal& decal, double time) {
    if (find<Decal>(id) == nullptr) {
        storage_->decal_starts.remove(id);
        storage_->decal_starts.emplace(id, time);
    }
    set(id, decal);
}

double World::decal_start(EntityId id) const {
    return storage_->decal_starts.get(id);
}

void World::set_morph_weights(EntityId id, std::span<const float> weights) {
    auto& pool = std::get<Pool<MeshInstance>>(storage_->components);
    if (!pool.contains(id)) {
        return;
    }
    check_morph_weights(weights);
    MeshInstance& instance = pool.get(id);
    const std::span usable = usable_weights(instance.mesh, weights);
    if (!std::ranges::equal(usable, instance.morph_weights)) {
        instance.morph_weights.assign(usable.begin(), usable.end());
        note_change(id);
    }
}

const SkinBinding* World::find_skin(EntityId id) const {
    const Rig* rig = storage_->rigs.used_by(id);
    return rig != nullptr ? &rig->skin : nullptr;
}

void World::set_skin(EntityId id, SkinBinding skin) {
    check_skin(skin);
    check_joint_count(find<MeshInstance>(id), &skin);
    if (find<Sun>(id) != nullptr || find<PointLight>(id) != nullptr || find<SpotLight>(id) != nullptr) {
        throw Error(skin_with_light);
    }
    storage_->rigs.attach(id, std::move(skin));
    note_change(id);
}

void World::remove_skin(EntityId id) {
    storage_->rigs.detach(id);
    note_change(id);
}

#define GLOAM_INSTANTIATE(T)                                                                                           \
    template std::vector<EntityId> World::holders<T>() const;                                                          \
    template const T* World::find<T>(EntityId) const;                                                                  \
    template void World::set<T>(EntityId, const T&);                                                                   \
    template void World::remove<T>(EntityId);
GLOAM_FOR_EACH_COMPONENT(GLOAM_INSTANTIATE)

} // namespace gloam::detail
