#include "physics/motion.h"

#include <glm/gtc/quaternion.hpp>

#include <utility>

namespace gloam::physics {
namespace {

/// A kinematic body that goes faster, in m/s, has been put somewhere else and flings nothing.
constexpr double teleport_speed = 200;

Pose pose_of(const Transform& transform) {
    return {transform.position, transform.rotation};
}

Pose advanced(const Pose& pose, const Velocity& velocity, double seconds) {
    const glm::dvec3 turn = glm::dvec3(velocity.angular) * seconds;
    const double angle = glm::length(turn);
    return {pose.position + (glm::dvec3(velocity.linear) * seconds),
            angle > 0 ? glm::quat(glm::normalize(glm::angleAxis(angle, turn / angle) * glm::dquat(pose.rotation)))
                      : pose.rotation};
}

} // namespace

void Motion::show(double share) {
    if (std::exchange(share_, share) == share) {
        return;
    }
    for (auto& [id, glide] : glides_) {
        if (!world_->contains(id)) {
            continue;
        }
        const Transform& now = world_->transform(id);
        if (now.position != glide.shown.position) {
            glide.from.position = glide.to.position = now.position;
        }
        if (now.rotation != glide.shown.rotation) {
            glide.from.rotation = glide.to.rotation = now.rotation;
        }
        glide.shown = mixed(glide.from, glide.to, share);
        world_->set_transform(id, {glide.shown.position, glide.shown.rotation, now.scale});
    }
    actors_->accept_moves();
}

void Motion::begin_step() {
    glides_.clear();
    for (const EntityId id : actors_->kinematic()) {
        Kinematic& kinematic = kinematic_[id];
        kinematic.start = pose_of(world_->transform(id));
        kinematic.start_matrix = world_->world_matrix(id);
        kinematic.is_posed = false;
    }
}

void Motion::lead(double seconds, std::uint64_t steps_left) {
    std::erase_if(kinematic_, [this](const auto& entry) { return !actors_->kinematic().contains(entry.first); });
    for (auto& [id, kinematic] : kinematic_) {
        if (kinematic.drive != Velocity()) {
            const Pose next = advanced(placement_of(*world_, id).pose, kinematic.drive, seconds);
            world_->set_transform(id, transform_for(*world_, id, next));
        }
    }
    // Only now has each one's parent moved too.
    for (auto& [id, kinematic] : kinematic_) {
        lead(id, kinematic, seconds, steps_left);
    }
}

void Motion::lead(EntityId id, Kinematic& kinematic, double seconds, std::uint64_t steps_left) {
    Actor& actor = *actors_->find({id});
    Pose& pose = actor.placement.pose;
    const Pose target = placement_of(*world_, id).pose;
    const bool was_moving = std::exchange(kinematic.is_moving, target != pose);
    const bool moved_in_step = kinematic.is_posed || world_->world_matrix(id) != kinematic.start_matrix;
    const auto steps = static_cast<double>(moved_in_step ? 1 : steps_left);
    if (glm::distance(target.position, pose.position) > teleport_speed * seconds * steps) {
        actors_->teleport({id}, target);
        kinematic.is_moving = false;
    }
    if (!kinematic.is_moving) {
        if (was_moving) {
            actors_->backend()->set_velocity(actor.handle, {});
        }
        return;
    }
    pose = mixed(pose, target, 1 / steps);
    actors_->backend()->aim(actor.handle, pose, static_cast<float>(seconds));
    // A body that was made in this step has no start.
    const Pose local = pose_of(world_->transform(id));
    if (local != kinematic.start && !kinematic.is_posed && kinematic.start_matrix != glm::dmat4(0)) {
        glides_[id] = {kinematic.start, local, local};
    }
}

void Motion::follow(std::span<const Movement> movements) {
    for (const Movement& movement : movements) {
        if (std::exchange(actors_->find({movement.entity})->placement.pose, movement.pose) != movement.pose) {
            write(movement.entity);
        }
    }
    // A body's entity must stay where the body is, however its ancestors have moved.
    for (auto dragged = actors_->accept_moves(); !dragged.empty(); dragged = actors_->accept_moves()) {
        for (const EntityId id : dragged) {
            write(id);
        }
    }
}

void Motion::reset() {
    glides_.clear();
    kinematic_.clear();
    share_ = 1;
}

void Motion::write(EntityId id) {
    Actor& actor = *actors_->find({id});
    const Transform transform = transform_for(*world_, id, actor.placement.pose);
    Glide& glide = glides_.try_emplace(id, Glide{.from = pose_of(world_->transform(id))}).first->second;
    glide.to = glide.shown = pose_of(transform);
    world_->set_transform(id, transform);
    actor.matrix = world_->world_matrix(id);
}

} // namespace gloam::physics
