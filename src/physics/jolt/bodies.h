#pragma once

#include "physics/jolt/shapes.h"

#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <optional>
#include <set>
#include <vector>

namespace gloam::physics::jolt {

enum class Role { stationary, kinematic, dynamic, character, trigger };

/// What Jolt does not know about a body.
struct Record {
    EntityId entity{};
    Role role = Role::stationary;
    std::vector<Part> parts{};
    JPH::Body* body = nullptr;
    std::optional<EntityId> wearer{};

    [[nodiscard]] const Part& part(const JPH::SubShapeID& id) const;
};

inline JPH::BodyID to_jolt(BodyHandle handle) {
    return JPH::BodyID(static_cast<JPH::uint32>(handle));
}

inline BodyHandle to_handle(const JPH::BodyID& id) {
    return BodyHandle{id.GetIndexAndSequenceNumber()};
}

/// Neither ignores the other's layer.
bool can_meet(const Collider& a, const Collider& b);

/// Jolt's system, with a record for each of its bodies.
class Bodies {
public:
    explicit Bodies(const glm::dvec3& center);

    /// See `Backend::add_body`.
    std::optional<JPH::BodyID> add(BodyDescription description, Role role, std::optional<JPH::BodyID> old);
    void remove(const JPH::BodyID& id);
    /// Wakes what is beside the place that it leaves, too.
    void place(const JPH::BodyID& id, JPH::Vec3Arg position, JPH::QuatArg rotation);

    /// Null if it has been removed.
    [[nodiscard]] const Record* find(const JPH::BodyID& id) const;
    [[nodiscard]] const Record& at(const JPH::BodyID& id) const { return records_[id.GetIndex()]; }
    [[nodiscard]] const std::set<JPH::BodyID>& triggers() const { return triggers_; }

    /// Nothing is locked: only the simulation's own jobs run on other threads.
    JPH::BodyInterface& access() { return system_.GetBodyInterfaceNoLock(); }
    JPH::PhysicsSystem& system() { return system_; }
    [[nodiscard]] const JPH::NarrowPhaseQuery& query() const { return system_.GetNarrowPhaseQueryNoLock(); }

    Origin origin;
    Shapes shapes;

private:
    void wake_around(const JPH::Body& body);

    JPH::ObjectLayerPairFilterTable layer_pairs_;
    JPH::BroadPhaseLayerInterfaceTable trees_;
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> layer_trees_;
    JPH::PhysicsSystem system_;
    std::vector<Record> records_; ///< By index.
    std::set<JPH::BodyID> triggers_;
    std::size_t additions_until_sorting_ = 0;
};

/// Applies a `Filter`, as both of the filters that Jolt's queries take.
// NOLINTNEXTLINE(misc-multiple-inheritance): they are interfaces, with defaults
class Sight final : public JPH::BodyFilter, public JPH::ShapeFilter {
public:
    Sight(const Bodies& bodies, Filter filter) : bodies_(&bodies), filter_(std::move(filter)) {}
    /// What a body of one part can meet, of what the filter lets through.
    Sight(const Bodies& bodies, const Record& self, Filter filter = {});

    [[nodiscard]] bool sees(const Part& part) const;

    bool ShouldCollide(const JPH::BodyID& id) const override;
    bool ShouldCollide(const JPH::Shape* shape, const JPH::SubShapeID& id) const override;
    bool ShouldCollide(const JPH::Shape* own, const JPH::SubShapeID& own_id, const JPH::Shape* shape,
                       const JPH::SubShapeID& id) const override;

    JPH::BodyID also_ignored;

private:
    const Bodies* bodies_;
    Filter filter_;
    const Record* self_ = nullptr;
};

} // namespace gloam::physics::jolt
