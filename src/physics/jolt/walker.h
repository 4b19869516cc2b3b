#pragma once

#include "physics/jolt/capsule.h"
#include "physics/jolt/contacts.h"

#include <optional>
#include <vector>

namespace gloam::physics::jolt {

/// Turns one character's intent into the motion of its capsule.
class Walker {
public:
    /// `id` is the body that `Capsule::describe` describes.
    Walker(Bodies& bodies, JPH::TempAllocator& memory, const JPH::BodyID& id);

    /// Before any other call. It keeps its motion.
    void configure(const Character& character, const Pose& pose);
    void place(const Pose& pose);
    void steer(const CharacterIntent& intent);
    void step(float seconds, float gravity, Contacts& contacts);

    [[nodiscard]] Pose pose() const;
    [[nodiscard]] Found<CharacterState> state() const;
    /// With its ground's.
    [[nodiscard]] JPH::Vec3 velocity() const { return own_ + carried_; }
    void set_velocity(JPH::Vec3Arg velocity);
    void add_impulse(JPH::Vec3Arg impulse);

private:
    struct Ground {
        JPH::Mat44 transform; ///< Its body's, as of the last step.
        JPH::Vec3 normal;
        float height; ///< Where the capsule touches it.
    };

    [[nodiscard]] JPH::Vec3 wish() const;
    [[nodiscard]] JPH::Vec3 clear_of_walls(JPH::Vec3 vector) const;

    void ride(float seconds);
    void accelerate(float seconds);
    void jump(float seconds, float gravity);
    void walk(float seconds, float gravity);
    void fly(float seconds, float gravity);
    void turn(float seconds);
    void note_ground(bool grounded);
    void note_walls();

    Bodies* bodies_;
    JPH::BodyID id_;
    Capsule capsule_;
    Character character_;
    CharacterIntent intent_;

    JPH::Vec3 own_ = JPH::Vec3::sZero();     ///< Level while it is grounded.
    JPH::Vec3 carried_ = JPH::Vec3::sZero(); ///< Its ground's velocity, of which it keeps the level part in the air.
    float heading_ = 0;                      ///< About +Y, in radians.
    std::optional<Ground> ground_;
    std::vector<JPH::Vec3> walls_;  ///< The level normals of what it touches, cannot climb and cannot push.
    std::optional<float> jump_age_; ///< Of a jump that waits for the ground.
    bool needs_contacts_ = true;
    CharacterState state_;
};

} // namespace gloam::physics::jolt
