#pragma once

// What the files of `World` share.

#include "scene/rigs.h"
#include "scene/world.h"

#include <gloam/decal.h>
#include <gloam/grass.h>
#include <gloam/particles.h>
#include <gloam/scatter.h>
#include <gloam/terrain.h>
#include <gloam/water.h>

#include <entt/entity/storage.hpp>

#include <tuple>

namespace gloam::detail {

inline constexpr EntityId no_entity = entt::null;

template <class T>
using Pool = entt::basic_storage<T, EntityId>;

struct CachedPose {
    Pose pose;
    bool is_stale = true;
};

/// Where a mesh is drawn, and in what pose.
struct World::Placement {
    const glm::dmat4* matrix = nullptr;
    const Pose* pose = nullptr;

    [[nodiscard]] Bounds world_bounds(const Mesh& mesh) const {
        return (pose != nullptr ? pose->bounds : mesh.bounds()).transformed(*matrix);
    }
};

struct World::Node {
    glm::dmat4 matrix{1};
    Transform transform;
    std::uint64_t birth = 0;
    EntityId parent = no_entity;
    EntityId last_child = no_entity;
    EntityId previous_sibling = no_entity;
    EntityId next_sibling = no_entity;
    bool is_followed = false;    ///< More than a skin may depend on where it is.
    bool is_branch = false;      ///< Only during `move_branches`.
    bool matrix_is_stale = true; ///< Then so are those of its descendants.
    bool is_part = false;
    bool has_been_branch = false;
    bool is_deferred = false;
    bool awaits_change = false; ///< It is watched, and not yet in `watched_changes_`.
};

struct World::Storage {
    Pool<EntityId> ids;
    Pool<Node> nodes;
    Pool<std::string> names;
    Pool<std::string> extras;
    Pool<double> decal_starts;
    Pool<CachedPose> poses;
    Rigs rigs;
    std::tuple<Pool<MeshInstance>, Pool<Sun>, Pool<PointLight>, Pool<SpotLight>, Pool<ReflectionProbe>, Pool<FogVolume>,
               Pool<Lens>, Pool<Extension>, Pool<Cloth>, Pool<ClothPin>, Pool<ClothCollider>, Pool<Terrain>,
               Pool<Grass>, Pool<Scatter>, Pool<Water>, Pool<Emitter>, Pool<Attractor>, Pool<Decal>>
        components;
};

inline World::Node& World::node(EntityId id) const {
    return storage_->nodes.get(id);
}

template <Component T>
const T* World::find(EntityId id) const {
    const auto& pool = std::get<Pool<T>>(storage_->components);
    return pool.contains(id) ? &pool.get(id) : nullptr;
}

} // namespace gloam::detail
