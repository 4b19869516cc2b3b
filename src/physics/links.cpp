#include "physics/links.h"

#include <glm/gtc/quaternion.hpp>

#include <utility>

namespace gloam::physics {

Links::Links(detail::World& world, Components& components, Actors& actors)
    : world_(&world), components_(&components), actors_(&actors) {
    actors.on_disturbed = [this](EntityId id, bool is_teleported) {
        for (auto& [holder, link] : links_) {
            if (link.body == id || link.other == id) {
                release(link);
                link.body = is_teleported ? std::nullopt : link.body;
            }
        }
    };
}

void Links::touch(EntityId id) {
    is_stale_ = true;
    if (const auto* component = components_->find<JointComponent>(id)) {
        Link& link = links_[id];
        release(link);
        // A new motor or limit must not make a door's present angle its zero.
        const Joint& old = link.component.joint;
        const Joint& now = component->joint;
        if (old.type != now.type || old.anchor != now.anchor || old.axis != now.axis) {
            link.body.reset();
        }
        link.component = *component;
    }
}

void Links::sync() {
    if (std::exchange(edits_seen_, actors_->edits()) == actors_->edits() && !is_stale_) {
        return;
    }
    for (auto entry = links_.begin(); entry != links_.end();) {
        auto& [id, link] = *entry;
        if (components_->find<JointComponent>(id) == nullptr) {
            release(link);
            entry = links_.erase(entry);
        } else {
            make(id, link);
            ++entry;
        }
    }
    is_stale_ = false;
}

void Links::reset() {
    for (auto& [id, link] : links_) {
        release(link);
        link.body.reset();
    }
}

void Links::release(Link& link) {
    is_stale_ = true;
    if (link.handle) {
        actors_->backend()->remove(*std::exchange(link.handle, std::nullopt));
    }
}

void Links::make(EntityId id, Link& link) {
    const Joint& joint = link.component.joint;
    const std::optional<EntityId> tied = link.component.other;
    if (tied && !world_->contains(*tied)) {
        release(link);
        return;
    }
    const EntityId own = components_->owner(*world_, id);
    const std::optional<EntityId> other = tied ? std::optional(components_->owner(*world_, *tied)) : std::nullopt;
    const bool is_new = link.body != own || link.other != other;
    if (link.handle && !is_new) {
        return;
    }
    release(link);
    const Actor* body = actors_->find({own});
    const Actor* other_body = other ? actors_->find({*other}) : nullptr;
    if (body == nullptr || (other && other_body == nullptr) || body == other_body) {
        return;
    }
    if (is_new) {
        const Placement holder = stretched(body->placement.stretch, placement_of(*world_, id, own));
        const glm::dvec3 axis = glm::dmat3(holder.stretch) * glm::dvec3(joint.axis);
        const glm::dquat turn({1, 0, 0}, glm::length(axis) > 0 ? glm::normalize(axis) : glm::dvec3(1, 0, 0));
        link.body = own;
        link.other = other;
        link.frame = combined(holder.pose, {holder.stretch * joint.anchor, turn});
        link.other_frame = combined(body->placement.pose, link.frame);
        if (other) {
            link.other_frame = combined(inverted(other_body->placement.pose), link.other_frame);
        }
    }
    link.handle = actors_->backend()->add_joint(
        {joint, body->handle, other ? std::optional(other_body->handle) : std::nullopt, link.frame, link.other_frame});
}

} // namespace gloam::physics
