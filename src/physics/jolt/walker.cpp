#include "physics/jolt/walker.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::physics::jolt {
namespace {

using JPH::Vec3;

constexpr float fastest = 200;
constexpr float fastest_fall = 60;

Vec3 limited(Vec3 vector, float length) {
    return vector.Length() > length ? vector * (length / vector.Length()) : vector;
}

/// With no more than `allowed` of it left against the normal.
Vec3 deflected(Vec3 vector, Vec3 normal, float allowed = 0) {
    return vector - normal * std::min(vector.Dot(normal) + allowed, 0.0F);
}

float heading_of(Vec3 direction) {
    return JPH::ATan2(direction.GetX(), direction.GetZ());
}

} // namespace

Walker::Walker(Bodies& bodies, JPH::TempAllocator& memory, const JPH::BodyID& id)
    : bodies_(&bodies), id_(id), capsule_(bodies, memory, id) {}

void Walker::configure(const Character& character, const Pose& pose) {
    capsule_.configure(character);
    character_ = character;
    needs_contacts_ = true;
    if (pose != this->pose()) {
        place(pose);
    }
}

void Walker::place(const Pose& pose) {
    heading_ = heading_of(to_jolt(pose.rotation) * Vec3::sAxisZ());
    const Vec3 position = bodies_->origin.inward(pose.position);
    if (position != capsule_.feet()) {
        capsule_.move_to(position);
        bodies_->place(id_, position, JPH::Quat::sIdentity());
        note_ground(false);
        walls_.clear();
    }
}

void Walker::steer(const CharacterIntent& intent) {
    intent_ = intent;
    jump_age_ = intent.jump ? 0.0F : jump_age_;
}

void Walker::step(float seconds, float gravity, Contacts& contacts) {
    if (std::exchange(needs_contacts_, false)) {
        capsule_.move_to(capsule_.feet());
    }
    ride(seconds);
    const Vec3 start = capsule_.feet();
    const Vec3 drift = ground_ ? Vec3::sZero() : carried_;
    accelerate(seconds);
    jump(seconds, gravity * character_.gravity_scale);
    const Vec3 approach = velocity();
    ground_ ? walk(seconds, gravity) : fly(seconds, gravity);
    note_walls();
    turn(seconds);

    state_.air_seconds = ground_ ? 0 : state_.air_seconds + seconds;
    state_.velocity = to_glm((capsule_.feet() - start) / seconds - drift);
    if (bodies_->at(id_).body->GetPosition() != capsule_.feet()) {
        bodies_->place(id_, capsule_.feet(), JPH::Quat::sIdentity());
    }
    for (const Touched& contact : capsule_.contacts()) {
        if (!contact.mWasDiscarded && (contact.mHadCollision || contact.mDistance < slack)) {
            const Vec3 closing = approach - bodies_->at(contact.mBodyB).body->GetPointVelocity(contact.mPosition);
            contacts.add({contact.mBodyB, id_, to_glm(contact.mPosition), to_glm(contact.mContactNormal),
                          std::max(-closing.Dot(contact.mContactNormal), 0.0F)});
        }
    }
}

Pose Walker::pose() const {
    return {bodies_->origin.outward(capsule_.feet()), to_glm(JPH::Quat::sRotation(up(), heading_))};
}

Found<CharacterState> Walker::state() const {
    CharacterState state = state_;
    state.position = pose().position;
    state.local_velocity = to_glm(JPH::Quat::sRotation(up(), -heading_) * to_jolt(state.velocity));
    state.grounded = ground_.has_value();
    state.ground_normal = to_glm(ground_ ? ground_->normal : up());
    const Record* ground = ground_ ? bodies_->find(capsule_.ground) : nullptr;
    return {state, ground != nullptr ? std::optional(ground->entity) : std::nullopt};
}

void Walker::set_velocity(JPH::Vec3Arg velocity) {
    if (velocity.GetY() > carried_.GetY() + slack) {
        note_ground(false);
    }
    own_ = limited(velocity - carried_, fastest);
    own_ = ground_ ? level(own_) : own_;
}

void Walker::add_impulse(JPH::Vec3Arg impulse) {
    set_velocity(velocity() + impulse / std::max(character_.mass, 1.0F));
}

Vec3 Walker::wish() const {
    return limited(level(to_jolt(intent_.direction)), 1) * (intent_.run ? character_.run_speed : character_.walk_speed);
}

Vec3 Walker::clear_of_walls(Vec3 vector) const {
    // What is left after one wall may lead into another. A corner leaves nothing.
    const auto is_clear = [this](Vec3 way) {
        return std::ranges::all_of(walls_, [way](Vec3 wall) { return way.Dot(wall) > -1e-3F * way.Length(); });
    };
    if (is_clear(vector)) {
        return vector;
    }
    for (const Vec3 wall : walls_) {
        if (const Vec3 along = deflected(vector, wall); is_clear(along)) {
            return along;
        }
    }
    return Vec3::sZero();
}

void Walker::ride(float seconds) {
    state_.ground_spin = 0;
    const Record* ground = ground_ ? bodies_->find(capsule_.ground) : nullptr;
    if (ground == nullptr) {
        return;
    }
    carried_ = Vec3::sZero();
    const JPH::Mat44 transform = ground->body->GetWorldTransform();
    if (transform == ground_->transform) {
        return;
    }
    const JPH::Mat44 change = transform * ground_->transform.InversedRotationTranslation();
    const Vec3 shift = change * capsule_.feet() - capsule_.feet();
    if (shift.Length() > fastest * seconds) {
        return;
    }
    capsule_.slide(shift / seconds, seconds, 0, capsule_.ground);
    const float turned = heading_of(change.GetAxisZ());
    heading_ += turned;
    ground_->height += shift.GetY();
    carried_ = ground->body->GetPointVelocity(capsule_.feet());
    state_.ground_spin = JPH::RadiansToDegrees(turned) / seconds;
}

void Walker::accelerate(float seconds) {
    const Vec3 change = wish() - level(own_);
    if (ground_) {
        const bool slows = wish().LengthSq() < 0.99F * own_.LengthSq();
        own_ += limited(change, (slows ? character_.deceleration : character_.acceleration) * seconds);
    } else if (!wish().IsNearZero()) {
        own_ += clear_of_walls(limited(change, character_.air_acceleration * seconds));
    }
}

void Walker::jump(float seconds, float gravity) {
    if (!jump_age_) {
        return;
    }
    const bool just_fell = !state_.jumping && state_.air_seconds <= character_.jump_grace && own_.GetY() < 0;
    if (ground_ || just_fell) {
        own_ = level(own_) + up(std::sqrt(2 * std::max(gravity, 0.0F) * character_.jump_height));
        carried_.SetY(std::max(carried_.GetY(), 0.0F));
        note_ground(false);
        state_.jumping = true;
        jump_age_.reset();
    } else {
        jump_age_ = *jump_age_ + seconds > character_.jump_grace ? std::nullopt : std::optional(*jump_age_ + seconds);
    }
}

void Walker::walk(float seconds, float gravity) {
    // It moves along the ground with no gravity, so it neither creeps down a slope nor slows on one.
    const auto along_ground = [normal = ground_->normal](Vec3 way) {
        return (way - up(way.Dot(normal) / normal.GetY())).NormalizedOr(Vec3::sZero()) * way.Length();
    };
    const Vec3 start = capsule_.feet();
    capsule_.slide(along_ground(clear_of_walls(own_)), seconds, gravity);
    capsule_.keep_to_ground();

    const Vec3 wanted = level(along_ground(own_));
    const float highest = ground_->height + character_.step_height + slack;
    const bool meets_step = std::ranges::any_of(capsule_.contacts(), [&](const Touched& contact) {
        return touches(contact) && contact.mContactNormal.Dot(wanted) < 0 && contact.mPosition.GetY() < highest;
    });
    const bool falls_short = (capsule_.feet() - start).Dot(wanted) < 0.99F * wanted.LengthSq() * seconds;
    note_ground((meets_step && falls_short && capsule_.climb_step(start, wanted, highest, seconds)) ||
                capsule_.stands());
}

void Walker::fly(float seconds, float gravity) {
    // The mean velocity over the step makes a jump's arc exact.
    const float before = own_.GetY();
    const float after = std::max(before - (gravity * character_.gravity_scale * seconds), -fastest_fall);
    capsule_.slide(level(own_) + carried_ + up((before + after) / 2), seconds, gravity);
    own_.SetY(after);

    if (capsule_.is_held_up() && velocity().Dot(capsule_.support().GetGroundNormal()) < 0.1F) {
        state_.landing_speed = std::max(-after, 0.0F);
        note_ground(true);
        return;
    }
    for (const Touched& contact : capsule_.contacts()) {
        if (touches(contact)) {
            // Nothing that it glances off lifts it.
            const float rise = std::max(own_.GetY(), 0.0F);
            own_ = deflected(velocity(), contact.mContactNormal) - carried_;
            own_.SetY(std::min(own_.GetY(), rise));
        }
    }
}

void Walker::turn(float seconds) {
    const Vec3 facing = level(to_jolt(intent_.facing.value_or(intent_.direction)));
    if (!facing.IsNearZero()) {
        const float most = JPH::DegreesToRadians(character_.turn_speed) * seconds;
        heading_ += std::clamp(JPH::CenterAngleAroundZero(heading_of(facing) - heading_), -most, most);
    }
    heading_ = JPH::CenterAngleAroundZero(heading_);
}

void Walker::note_ground(bool grounded) {
    if (!grounded) {
        ground_.reset();
        capsule_.ground = {};
        own_ += up(carried_.GetY());
        carried_ = level(carried_);
        return;
    }
    const JPH::Body& body = *bodies_->at(capsule_.support().GetGroundBodyID()).body;
    if (!ground_) {
        const Vec3 landed_on = body.GetPointVelocity(capsule_.feet());
        own_ = level(velocity() - landed_on);
        carried_ = landed_on;
        state_.jumping = false;
    }
    capsule_.ground = body.GetID();
    const std::optional floor = capsule_.tread();
    ground_ =
        Ground{body.GetWorldTransform(), floor ? floor->normal : up(), capsule_.support().GetGroundPosition().GetY()};
}

void Walker::note_walls() {
    walls_.clear();
    for (const Touched& contact : capsule_.contacts()) {
        const Vec3 normal = level(contact.mContactNormal);
        if (touches(contact) && capsule_.is_steep(contact.mContactNormal) && normal.LengthSq() > slack &&
            contact.mMotionTypeB != JPH::EMotionType::Dynamic) {
            walls_.push_back(normal.Normalized());
            // It goes on leaning against a wall as hard as it wants to, which takes it up steps at full speed.
            own_ = ground_ ? deflected(own_, walls_.back(), std::max(-wish().Dot(walls_.back()), 0.0F)) : own_;
        }
    }
}

} // namespace gloam::physics::jolt
