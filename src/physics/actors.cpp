#include "physics/actors.h"

#include "core/access.h"
#include "scene/terrain/height_field_state.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

namespace gloam::physics {
namespace {

/// The origin is the nearest multiple of this to the first body.
constexpr double origin_spacing = 256;
constexpr double reach = 1e7;

bool is_close(const glm::mat3& a, const glm::mat3& b) {
    return std::ranges::all_of(
        std::array{0, 1, 2}, [&](int axis) { return glm::distance(a[axis], b[axis]) <= 1e-5F * glm::length(a[axis]); });
}

std::uint64_t revision_of(const Collider& collider) {
    return detail::Access::state(collider.height_field)->revision;
}

} // namespace

Actors::Actors(detail::World& world, Components& components, Log& log, int threads)
    : world_(&world), components_(&components), log_(&log), settings_{.threads = threads} {}

void Actors::touch(EntityId id, bool deep) {
    world_->watch(id);
    const std::size_t first = pending_.size();
    pending_.push_back(id);
    if (deep) {
        stale_.insert({id});
        for (std::size_t next = first; next < pending_.size(); ++next) {
            std::ranges::copy(world_->children(pending_[next]), std::back_inserter(pending_));
        }
    }
}

void Actors::sync() {
    std::ranges::copy(world_->take_watched(), std::back_inserter(pending_));
    for (const EntityId id : std::exchange(pending_, {})) {
        edits_ += components_->find<JointComponent>(id) != nullptr ? 1 : 0;
        if (world_->contains(id)) {
            world_->world_matrix(id); // Or its next move would go unreported.
        } else {
            components_->erase(id);
        }
        notice_collider(id);
        notice_move({id, false});
        notice_move({id, true});
    }
    for (auto& [id, revision] : height_field_revisions_) {
        if (const std::uint64_t now = revision_of(members_.at(id).collider); std::exchange(revision, now) != now) {
            stale_.insert({id, true});
        }
    }
    for (; !stale_.empty(); stale_.erase(stale_.begin())) {
        rebuild(*stale_.begin());
    }
}

std::vector<EntityId> Actors::accept_moves() {
    std::vector<EntityId> changed;
    for (const EntityId id : world_->take_watched()) {
        const glm::dmat4& matrix = world_->world_matrix(id);
        Actor* actor = find({id});
        if (actor != nullptr && actor->type == BodyType::dynamic && std::exchange(actor->matrix, matrix) != matrix) {
            changed.push_back(id);
        }
        // Only triggers and the like follow; a collider moves with its own body.
        const auto own = members_.find(id);
        if ((own != members_.end() && own->second.key.is_alone) ||
            (actor != nullptr && actor->type == BodyType::stationary)) {
            pending_.push_back(id);
        }
    }
    return changed;
}

void Actors::teleport(const ActorKey& key, const Pose& pose) {
    change_listeners.call(key);
    Actor& actor = actors_.at(key);
    actor.placement.pose = pose;
    if (!key.is_alone) {
        on_disturbed(key.entity, true);
    }
    if (is_in_reach(pose)) {
        backend_->place(actor.handle, pose);
    } else {
        stale_.insert(key);
    }
}

void Actors::reset() {
    sync();
    for (const ActorKey& key : actors_ | std::views::keys) {
        stale_.insert(key);
    }
    actors_.clear();
    kinematic_.clear();
    backend_.reset();
}

Actor* Actors::find(const ActorKey& key) {
    const auto found = actors_.find(key);
    return found != actors_.end() ? &found->second : nullptr;
}

void Actors::warn_once(const std::string& text) {
    if (warnings_.insert(text).second) {
        log_->warn(text);
    }
}

void Actors::notice_collider(EntityId id) {
    const std::optional<Member> now = member(id);
    if (const auto old = members_.find(id); old != members_.end()) {
        if (old->second == now) {
            return;
        }
        const ActorKey key = old->second.key;
        stale_.insert(key);
        if (members_of_[key].erase(id); members_of_[key].empty()) {
            members_of_.erase(key);
        }
        members_.erase(old);
        height_field_revisions_.erase(id);
    }
    if (now) {
        members_[id] = *now;
        members_of_[now->key].insert(id);
        stale_.insert(now->key);
        if (now->collider.shape == ColliderShape::height_field && now->collider.height_field) {
            height_field_revisions_[id] = revision_of(now->collider);
        }
    }
}

void Actors::notice_move(const ActorKey& key) {
    Actor* actor = find(key);
    if (actor == nullptr || !is_wanted(key)) {
        // One that was left out may fit now.
        if (actor != nullptr || is_wanted(key)) {
            stale_.insert(key);
        }
        return;
    }
    if (actor->type == BodyType::kinematic && actor->wearer != wearer_of(key.entity)) {
        stale_.insert(key);
    }
    const glm::dmat4 before = std::exchange(actor->matrix, world_->world_matrix(key.entity));
    if (before == actor->matrix) {
        return;
    }
    const Placement now = placement_of(*world_, key.entity);
    if (!actor->is_character && !is_close(actor->placement.stretch, now.stretch)) {
        stale_.insert(key);
    }
    if (actor->type != BodyType::kinematic || is_paused) {
        // What was not changed may be between two steps, and stays as the simulation has it.
        const Pose& old = actor->placement.pose;
        teleport(key, {before[3] != actor->matrix[3] ? now.pose.position : old.position,
                       glm::dmat3(before) != glm::dmat3(actor->matrix) ? now.pose.rotation : old.rotation});
    }
}

std::optional<Actors::Member> Actors::member(EntityId id) const {
    const auto* collider = components_->find<Collider>(id);
    if (collider == nullptr) {
        return std::nullopt;
    }
    const bool is_alone = collider->is_trigger || collider->shape == ColliderShape::height_field;
    const EntityId owner = is_alone ? id : components_->owner(*world_, id);
    if (!is_alone && components_->find<Character>(owner) != nullptr) {
        return std::nullopt;
    }
    Member found{{owner, is_alone}, *collider, placement_of(*world_, id, owner)};
    const bool needs_mesh = collider->shape == ColliderShape::convex || collider->shape == ColliderShape::mesh;
    if (const auto* drawn = world_->find<MeshInstance>(id); drawn != nullptr && needs_mesh && !collider->mesh) {
        found.collider.mesh = drawn->mesh;
    }
    return found;
}

std::optional<EntityId> Actors::wearer_of(EntityId id) const {
    std::optional above = world_->parent(id);
    while (above && components_->find<Character>(*above) == nullptr) {
        above = world_->parent(*above);
    }
    return above;
}

bool Actors::is_wanted(const ActorKey& key) const {
    return world_->contains(key.entity) &&
           (members_of_.contains(key) || (!key.is_alone && components_->find<Character>(key.entity) != nullptr));
}

bool Actors::is_in_reach(const Pose& pose) const {
    return glm::distance(pose.position, settings_.origin) < reach;
}

void Actors::rebuild(const ActorKey& key) {
    ++edits_;
    change_listeners.call(key);
    const Actor* old = find(key);
    const std::optional<BodyHandle> old_handle = old != nullptr ? std::optional(old->handle) : std::nullopt;
    if (old != nullptr && !key.is_alone) {
        on_disturbed(key.entity, false);
        kinematic_.erase(key.entity);
    }
    if (is_wanted(key)) {
        Actor actor{.placement = placement_of(*world_, key.entity),
                    .matrix = world_->world_matrix(key.entity),
                    .version = edits_};
        if (!backend_) {
            settings_.origin = glm::round(actor.placement.pose.position / origin_spacing) * origin_spacing;
            backend_.reset(load_backend()(settings_));
        }
        // A kinematic body may not have followed its entity yet.
        const auto* body = components_->find<Body>(key.entity);
        if (old != nullptr && (old->type != BodyType::kinematic || (body != nullptr && body->type == old->type))) {
            actor.placement.pose = old->placement.pose;
        }
        try {
            if (const std::optional handle = add(key, actor, old_handle)) {
                actor.handle = *handle;
                if (actor.type == BodyType::kinematic) {
                    kinematic_.insert(key.entity);
                }
                actors_[key] = std::move(actor);
            } else {
                actors_.erase(key);
            }
            return;
        } catch (const Error& error) {
            warn_once(fmt::format("physics leaves out '{}': {}", world_->name(key.entity), error.what()));
        }
    }
    if (old_handle) {
        backend_->remove(*old_handle);
        actors_.erase(key);
    }
}

std::optional<BodyHandle> Actors::add(const ActorKey& key, Actor& actor, std::optional<BodyHandle> old) {
    if (!is_in_reach(actor.placement.pose)) {
        throw Error("it is over 10,000 km from the scene's first collider");
    }
    if (const auto* character = components_->find<Character>(key.entity); character != nullptr && !key.is_alone) {
        actor.type = BodyType::dynamic;
        actor.is_character = true;
        actor.parts = {make_part(key.entity,
                                 {.shape = ColliderShape::capsule,
                                  .radius = character->radius,
                                  .height = character->height,
                                  .center = {0, character->height / 2, 0},
                                  .layer = character->layer,
                                  .ignored_layers = character->ignored_layers},
                                 {})};
        return backend_->add_character(actor.parts.front(), *character, actor.placement.pose, old);
    }
    BodyDescription description{.entity = key.entity, .pose = actor.placement.pose};
    if (const auto* body = components_->find<Body>(key.entity); body != nullptr && !key.is_alone) {
        description.body = *body;
    }
    actor.type = description.body.type;
    actor.wearer = description.wearer = actor.type == BodyType::kinematic ? wearer_of(key.entity) : std::nullopt;
    for (const EntityId id : members_of_.at(key)) {
        const Member& own = members_.at(id);
        Collider& collider =
            actor.parts.emplace_back(make_part(id, own.collider, stretched(actor.placement.stretch, own.placement)))
                .collider;
        // Triangles have no inside.
        if (collider.shape == ColliderShape::mesh && (actor.type == BodyType::dynamic || collider.is_trigger)) {
            collider.shape = ColliderShape::convex;
        }
    }
    description.parts = actor.parts;
    return backend_->add_body(description, old);
}

} // namespace gloam::physics
