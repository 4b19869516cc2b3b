#include "scene/world.h"

#include <gloam/error.h>

#include <entt/entity/storage.hpp>
#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace gloam::detail {
namespace {

constexpr EntityId none = entt::null;

template <class T>
using Pool = entt::basic_storage<T, EntityId>;

void check_position(const glm::dvec3& position) {
    if (!std::isfinite(position.x + position.y + position.z)) {
        throw Error(fmt::format("position: must be finite, not {},{},{}", position.x, position.y, position.z));
    }
}

void check_transform(const Transform& transform) {
    check_position(transform.position);
    if (!std::isnormal(glm::dot(transform.rotation, transform.rotation))) {
        throw Error("rotation: must be a finite quaternion other than zero");
    }
    const glm::vec3& scale = transform.scale;
    if (!std::isfinite(scale.x + scale.y + scale.z)) {
        throw Error(fmt::format("scale: must be finite, not {},{},{}", scale.x, scale.y, scale.z));
    }
}

} // namespace

struct World::Node {
    glm::dmat4 matrix{1};
    Transform transform;
    std::uint64_t birth = 0;
    EntityId parent = none;
    EntityId last_child = none;
    EntityId previous_sibling = none;
    EntityId next_sibling = none;
    bool matrix_is_stale = true; ///< Then so are those of its descendants.
};

struct World::Storage {
    Pool<EntityId> ids;
    Pool<Node> nodes;
    Pool<std::string> names;
    std::tuple<Pool<MeshInstance>, Pool<Sun>, Pool<PointLight>, Pool<SpotLight>, Pool<Lens>> components;
};

World::World() : storage_(std::make_unique<Storage>()) {}
World::~World() = default;

EntityId World::create(const Transform& transform) {
    check_transform(transform);
    const EntityId id = storage_->ids.generate();
    storage_->nodes.emplace(id, Node{.transform = transform, .birth = created_++});
    note_change(id);
    return id;
}

void World::destroy(EntityId id) {
    unlink(id);
    for (stack_ = {id}; !stack_.empty();) {
        const EntityId doomed = stack_.back();
        stack_.pop_back();
        for (EntityId child = node(doomed).last_child; child != none; child = node(child).previous_sibling) {
            stack_.push_back(child);
        }
        note_change(doomed);
        std::apply([doomed](auto&... pools) { (pools.remove(doomed), ...); }, storage_->components);
        storage_->names.remove(doomed);
        storage_->nodes.erase(doomed);
        storage_->ids.erase(doomed);
    }
}

bool World::contains(EntityId id) const {
    return storage_->nodes.contains(id);
}

std::vector<EntityId> World::entities() const {
    const entt::basic_sparse_set<EntityId>& ids = storage_->nodes;
    std::vector<EntityId> all(ids.begin(), ids.end());
    std::ranges::sort(all, {}, [this](EntityId id) { return node(id).birth; });
    return all;
}

std::string World::name(EntityId id) const {
    return storage_->names.contains(id) ? storage_->names.get(id) : std::string();
}

void World::set_name(EntityId id, std::string name) {
    storage_->names.remove(id);
    if (!name.empty()) {
        storage_->names.emplace(id, std::move(name));
    }
}

const Transform& World::transform(EntityId id) const {
    return node(id).transform;
}

void World::set_transform(EntityId id, const Transform& transform) {
    check_transform(transform);
    node(id).transform = transform;
    invalidate_matrices(id);
}

void World::set_position(EntityId id, const glm::dvec3& position) {
    check_position(position);
    Node& moved = node(id);
    moved.transform.position = position;
    if (moved.parent == none && moved.last_child == none) {
        moved.matrix[3] = glm::dvec4(position, 1);
        note_change(id);
    } else {
        invalidate_matrices(id);
    }
}

const glm::dmat4& World::world_matrix(EntityId id) {
    const Node& wanted = node(id);
    if (wanted.matrix_is_stale) {
        stack_.clear();
        for (EntityId above = id; above != none && node(above).matrix_is_stale; above = node(above).parent) {
            stack_.push_back(above);
        }
        for (; !stack_.empty(); stack_.pop_back()) {
            Node& stale = node(stack_.back());
            const glm::dmat4 local = stale.transform.matrix();
            stale.matrix = stale.parent == none ? local : node(stale.parent).matrix * local;
            stale.matrix_is_stale = false;
        }
    }
    return wanted.matrix;
}

std::optional<EntityId> World::parent(EntityId id) const {
    return node(id).parent == none ? std::nullopt : std::optional(node(id).parent);
}

void World::set_parent(EntityId id, std::optional<EntityId> parent) {
    Node& child = node(id);
    // Only an entity with children can be its new parent's ancestor.
    for (EntityId above = parent.value_or(none); above != none;
         above = child.last_child == none ? none : node(above).parent) {
        if (above == id) {
            throw Error("parent: an entity cannot be put below itself");
        }
    }
    unlink(id);
    if (parent) {
        child.parent = *parent;
        child.previous_sibling = std::exchange(node(*parent).last_child, id);
        if (child.previous_sibling != none) {
            node(child.previous_sibling).next_sibling = id;
        }
    }
    invalidate_matrices(id);
}

std::vector<EntityId> World::children(EntityId id) const {
    std::vector<EntityId> all;
    for (EntityId child = node(id).last_child; child != none; child = node(child).previous_sibling) {
        all.push_back(child);
    }
    std::ranges::reverse(all);
    return all;
}

template <Component T>
const T* World::find(EntityId id) const {
    const auto& pool = std::get<Pool<T>>(storage_->components);
    return pool.contains(id) ? &pool.get(id) : nullptr;
}

template <Component T>
void World::set(EntityId id, const T& component) {
    auto& pool = std::get<Pool<T>>(storage_->components);
    (pool.contains(id) ? pool.get(id) : pool.emplace(id)) = component;
    note_change(id);
}

template <Component T>
void World::remove(EntityId id) {
    note_change(id);
    std::get<Pool<T>>(storage_->components).remove(id);
}

Bounds World::bounds() {
    if (std::exchange(mesh_changes_, 0) > 0) {
        bounds_ = {};
        for (const auto [id, instance] : std::get<Pool<MeshInstance>>(storage_->components).each()) {
            bounds_.include(instance.mesh.bounds().transformed(world_matrix(id)));
        }
    }
    return bounds_;
}

Bounds World::loose_bounds() {
    // Measuring anew is paid for by the changes since the last time.
    const std::size_t meshes = std::get<Pool<MeshInstance>>(storage_->components).size();
    constexpr std::size_t meshes_per_change = 64;
    return mesh_changes_ * meshes_per_change >= meshes ? bounds() : bounds_;
}

void World::take_changes(const std::function<void(const EntityChange&)>& visit) {
    for (const std::uint32_t index : changed_) {
        // If `visit` throws, the next call goes on from here.
        std::optional<EntityId>& id = change_by_index_[index];
        if (id && contains(*id)) {
            const EntityChange change{index,          &world_matrix(*id),    find<MeshInstance>(*id),
                                      find<Sun>(*id), find<PointLight>(*id), find<SpotLight>(*id)};
            if (change.mesh != nullptr) {
                bounds_.include(change.mesh->mesh.bounds().transformed(*change.matrix));
            }
            visit(change);
        } else if (id) {
            visit({index});
        }
        id.reset();
    }
    changed_.clear();
}

World::Node& World::node(EntityId id) const {
    return storage_->nodes.get(id);
}

void World::note_change(EntityId id) {
    const auto index = static_cast<std::uint32_t>(entt::to_entity(id));
    if (index >= change_by_index_.size()) {
        change_by_index_.resize(index + std::size_t{1});
    }
    if (!std::exchange(change_by_index_[index], id)) {
        changed_.push_back(index);
    }
    mesh_changes_ += find<MeshInstance>(id) != nullptr ? 1 : 0;
}

void World::invalidate_matrices(EntityId root) {
    for (stack_ = {root}; !stack_.empty();) {
        const EntityId id = stack_.back();
        stack_.pop_back();
        note_change(id);
        if (!std::exchange(node(id).matrix_is_stale, true)) {
            for (EntityId child = node(id).last_child; child != none; child = node(child).previous_sibling) {
                stack_.push_back(child);
            }
        }
    }
}

void World::unlink(EntityId id) {
    Node& child = node(id);
    if (child.previous_sibling != none) {
        node(child.previous_sibling).next_sibling = child.next_sibling;
    }
    if (child.next_sibling != none) {
        node(child.next_sibling).previous_sibling = child.previous_sibling;
    } else if (child.parent != none) {
        node(child.parent).last_child = child.previous_sibling;
    }
    child.parent = child.previous_sibling = child.next_sibling = none;
}

#define GLOAM_INSTANTIATE(T)                                                                                           \
    template const T* World::find<T>(EntityId) const;                                                                  \
    template void World::set<T>(EntityId, const T&);                                                                   \
    template void World::remove<T>(EntityId);
GLOAM_FOR_EACH_COMPONENT(GLOAM_INSTANTIATE)

} // namespace gloam::detail
