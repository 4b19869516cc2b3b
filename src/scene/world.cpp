// Entities, their hierarchy and transforms, and the noting of changes.

#include "scene/world.h"

#include "scene/world_storage.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::detail {
namespace {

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

void store_string(Pool<std::string>& pool, EntityId id, std::string&& text) {
    pool.remove(id);
    if (!text.empty()) {
        pool.emplace(id, std::move(text));
    }
}

} // namespace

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
        for (EntityId child = node(doomed).last_child; child != no_entity; child = node(child).previous_sibling) {
            stack_.push_back(child);
        }
        note_change(doomed);
        storage_->rigs.detach(doomed);
        while (!storage_->rigs.moved_by(doomed).empty()) {
            remove_skin(storage_->rigs.moved_by(doomed).back()->users.back());
        }
        std::apply([doomed](auto&... pools) { (pools.remove(doomed), ...); }, storage_->components);
        storage_->names.remove(doomed);
        storage_->extras.remove(doomed);
        storage_->decal_starts.remove(doomed);
        storage_->poses.remove(doomed);
        storage_->nodes.erase(doomed);
        storage_->ids.erase(doomed);
    }
}

bool World::contains(EntityId id) const {
    return storage_->nodes.contains(id);
}

std::vector<EntityId> World::entities() const {
    const entt::basic_sparse_set<EntityId>& ids = storage_->nodes;
    return oldest_first({ids.begin(), ids.end()});
}

std::optional<EntityId> World::find_named(std::string_view name) const {
    std::optional<EntityId> oldest;
    for (const auto [id, own] : storage_->names.each()) {
        if (own == name && (!oldest || node(id).birth < node(*oldest).birth)) {
            oldest = id;
        }
    }
    return oldest;
}

std::vector<EntityId> World::oldest_first(std::vector<EntityId> ids) const {
    std::ranges::sort(ids, {}, [this](EntityId id) { return node(id).birth; });
    return ids;
}

std::string World::name(EntityId id) const {
    return storage_->names.contains(id) ? storage_->names.get(id) : std::string();
}

void World::set_name(EntityId id, std::string name) {
    store_string(storage_->names, id, std::move(name));
}

std::string World::extras(EntityId id) const {
    return storage_->extras.contains(id) ? storage_->extras.get(id) : std::string();
}

void World::set_extras(EntityId id, std::string extras) {
    store_string(storage_->extras, id, std::move(extras));
}

bool World::is_part(EntityId id) const {
    return node(id).is_part;
}

void World::mark_as_part(EntityId id) {
    node(id).is_part = true;
}

const Transform& World::transform(EntityId id) const {
    return node(id).transform;
}

void World::set_transform(EntityId id, const Transform& transform) {
    check_transform(transform);
    node(id).transform = transform;
    invalidate_or_defer(id);
}

void World::set_position(EntityId id, const glm::dvec3& position) {
    check_position(position);
    Node& moved = node(id);
    moved.transform.position = position;
    if (moved.parent == no_entity && moved.last_child == no_entity) {
        moved.matrix[3] = glm::dvec4(position, 1);
        note_move(id);
    } else {
        invalidate_or_defer(id);
    }
}

const glm::dmat4& World::world_matrix(EntityId id) {
    invalidate_deferred();
    const Node& wanted = node(id);
    if (wanted.matrix_is_stale) {
        stack_.clear();
        for (EntityId above = id; above != no_entity && node(above).matrix_is_stale; above = node(above).parent) {
            stack_.push_back(above);
        }
        for (; !stack_.empty(); stack_.pop_back()) {
            Node& stale = node(stack_.back());
            const glm::dmat4 local = stale.transform.matrix();
            stale.matrix = stale.parent == no_entity ? local : node(stale.parent).matrix * local;
            stale.matrix_is_stale = false;
        }
    }
    return wanted.matrix;
}

std::optional<EntityId> World::parent(EntityId id) const {
    return node(id).parent == no_entity ? std::nullopt : std::optional(node(id).parent);
}

void World::set_parent(EntityId id, std::optional<EntityId> parent) {
    Node& child = node(id);
    // Only an entity with children can be its new parent's ancestor.
    for (EntityId above = parent.value_or(no_entity); above != no_entity;
         above = child.last_child == no_entity ? no_entity : node(above).parent) {
        if (above == id) {
            throw Error("parent: an entity cannot be put below itself");
        }
    }
    unlink(id);
    if (parent) {
        child.parent = *parent;
        child.previous_sibling = std::exchange(node(*parent).last_child, id);
        if (child.previous_sibling != no_entity) {
            node(child.previous_sibling).next_sibling = id;
        }
    }
    invalidate_matrices(id);
}

std::vector<EntityId> World::children(EntityId id) const {
    std::vector<EntityId> all;
    for (EntityId child = node(id).last_child; child != no_entity; child = node(child).previous_sibling) {
        all.push_back(child);
    }
    std::ranges::reverse(all);
    return all;
}

void World::watch(EntityId id) {
    node(id).is_followed = true;
    has_watched_ = true;
    node(id).awaits_change = true;
}

std::vector<EntityId> World::take_watched() {
    invalidate_deferred();
    for (const EntityId id : watched_changes_) {
        if (contains(id)) {
            watch(id);
        }
    }
    return std::exchange(watched_changes_, {});
}

void World::note_change(EntityId id, bool is_move) {
    list_change(id, is_move);
    if (storage_->poses.contains(id)) {
        storage_->poses.get(id).is_stale = true;
    }
}

void World::list_change(EntityId id, bool is_move) {
    const auto index = static_cast<std::uint32_t>(entt::to_entity(id));
    if (index >= change_by_index_.size()) {
        change_by_index_.resize(index + std::size_t{1});
    }
    Change& change = change_by_index_[index];
    change.is_only_move = is_move && (change.is_only_move || !change.id);
    if (!std::exchange(change.id, id)) {
        changed_.push_back(index);
    }
    if (has_watched_ && std::exchange(node(id).awaits_change, false)) {
        watched_changes_.push_back(id);
    }
    if (find<MeshInstance>(id) != nullptr) {
        ++mesh_changes_;
        ++unpaid_changes_;
    }
}

void World::note_move(EntityId id) {
    const std::span rigs = storage_->rigs.moved_by(id);
    if (rigs.empty() || node(id).is_followed) {
        note_change(id, true);
    }
    for (Rig* rig : rigs) {
        // The users of a stale rig have been noted already.
        if (!std::exchange(rig->is_stale, true)) {
            for (const EntityId user : rig->users) {
                note_change(user);
            }
        }
    }
}

void World::invalidate_matrices(EntityId root) {
    for (stack_ = {root}; !stack_.empty();) {
        const EntityId id = stack_.back();
        stack_.pop_back();
        note_move(id);
        if (!std::exchange(node(id).matrix_is_stale, true)) {
            for (EntityId child = node(id).last_child; child != no_entity; child = node(child).previous_sibling) {
                stack_.push_back(child);
            }
        }
    }
}

void World::invalidate_or_defer(EntityId root) {
    if (!node(root).has_been_branch) {
        invalidate_matrices(root);
    } else if (!std::exchange(node(root).is_deferred, true)) {
        deferred_.push_back(root);
    }
}

void World::invalidate_deferred() {
    for (; !deferred_.empty(); deferred_.pop_back()) {
        if (contains(deferred_.back()) && std::exchange(node(deferred_.back()).is_deferred, false)) {
            invalidate_matrices(deferred_.back());
        }
    }
}

void World::unlink(EntityId id) {
    Node& child = node(id);
    if (child.previous_sibling != no_entity) {
        node(child.previous_sibling).next_sibling = child.next_sibling;
    }
    if (child.next_sibling != no_entity) {
        node(child.next_sibling).previous_sibling = child.previous_sibling;
    } else if (child.parent != no_entity) {
        node(child.parent).last_child = child.previous_sibling;
    }
    child.parent = child.previous_sibling = child.next_sibling = no_entity;
}

} // namespace gloam::detail
