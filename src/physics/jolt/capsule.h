#pragma once

#include "physics/jolt/bodies.h"

#include <Jolt/Physics/Character/CharacterVirtual.h>

#include <optional>

namespace gloam::physics::jolt {

using Touched = JPH::CharacterVirtual::Contact;

/// Heights that are this close count as equal.
inline constexpr float slack = 0.01F;

inline JPH::Vec3 up(float length = 1) {
    return {0, length, 0};
}

inline JPH::Vec3 level(JPH::Vec3Arg vector) {
    return {vector.GetX(), 0, vector.GetZ()};
}

/// Jolt also lists what is merely near.
inline bool touches(const Touched& contact) {
    return contact.mHadCollision && !contact.mWasDiscarded;
}

/// A character's shape: how it slides and steps, and what it rests on. It moves after the bodies have moved.
class Capsule final : public JPH::CharacterContactListener {
public:
    struct Floor {
        JPH::Vec3 normal;
        float height;
    };

    /// The kinematic body that stands in for it, for others to meet.
    static BodyDescription describe(Part capsule, const Pose& pose);

    Capsule(Bodies& bodies, JPH::TempAllocator& memory, const JPH::BodyID& id);
    /// Before any other call, and whenever that body has been replaced.
    void configure(const Character& character);

    void slide(JPH::Vec3Arg velocity, float seconds, float gravity = 0, const JPH::BodyID& ignored = {});
    /// At once, and finds what it touches there.
    void move_to(JPH::Vec3Arg position);
    /// Sinks to the ground that it has just left, if that is at most a step below.
    void keep_to_ground();
    /// Makes the level move from `start` again, over whatever stopped it that is no higher than `highest`.
    /// Returns false, and stays, if that gains nothing.
    bool climb_step(JPH::Vec3Arg start, JPH::Vec3Arg wanted, float highest, float seconds);

    [[nodiscard]] JPH::Vec3 feet() const { return jolt_->GetPosition(); }
    [[nodiscard]] const JPH::CharacterVirtual::ContactList& contacts() const { return jolt_->GetActiveContacts(); }
    [[nodiscard]] const JPH::CharacterBase& support() const { return *jolt_; }
    [[nodiscard]] bool is_steep(JPH::Vec3Arg normal) const { return jolt_->IsSlopeTooSteep(normal); }
    /// By something walkable, or wedged.
    [[nodiscard]] bool is_held_up() const;
    /// That, or it is on its way over a step.
    [[nodiscard]] bool stands() const;
    /// The walkable surface at or just beyond what it rests on, which may be its edge.
    [[nodiscard]] std::optional<Floor> tread() const;

    void OnAdjustBodyVelocity(const JPH::CharacterVirtual* own, const JPH::Body& body, JPH::Vec3& linear,
                              JPH::Vec3& angular) override;
    void OnContactAdded(const JPH::CharacterVirtual* own, const JPH::BodyID& id, const JPH::SubShapeID& part,
                        JPH::RVec3Arg point, JPH::Vec3Arg normal, JPH::CharacterContactSettings& settings) override;
    void OnContactPersisted(const JPH::CharacterVirtual* own, const JPH::BodyID& id, const JPH::SubShapeID& part,
                            JPH::RVec3Arg point, JPH::Vec3Arg normal, JPH::CharacterContactSettings& settings) override;

    JPH::BodyID ground; ///< The body that carries it.

private:
    [[nodiscard]] Sight sight() const { return {*bodies_, bodies_->at(id_)}; }
    /// The first surface, if it is walkable.
    [[nodiscard]] std::optional<Floor> floor_below(JPH::Vec3Arg point, float depth) const;
    /// False if there is nothing to rest on within that depth.
    bool sink(float depth);

    Bodies* bodies_;
    JPH::TempAllocator* memory_;
    JPH::BodyID id_;
    JPH::Ref<JPH::CharacterVirtual> jolt_;
    ShapeRef foot_;
    Character character_;
};

} // namespace gloam::physics::jolt
