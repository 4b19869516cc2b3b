#include "physics/jolt/joints.h"
#include "physics/jolt/queries.h"
#include "physics/jolt/walker.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <map>

namespace gloam::physics::jolt {
namespace {

/// With fewer bodies awake, waking threads costs more than it saves. The result is the same either way.
constexpr JPH::uint bodies_worth_threads = 256;
/// Each step asks for room for the most contacts that there can be. Only the pages that it uses take memory.
constexpr JPH::uint scratch_bytes = 96U << 20U;

Role role_of(const BodyDescription& description) {
    if (description.parts.front().collider.is_trigger) {
        return Role::trigger;
    }
    const BodyType type = description.body.type;
    if (type == BodyType::stationary) {
        return Role::stationary;
    }
    return type == BodyType::kinematic ? Role::kinematic : Role::dynamic;
}

std::optional<JPH::BodyID> id_of(std::optional<BodyHandle> handle) {
    return handle ? std::optional(to_jolt(*handle)) : std::nullopt;
}

class World final : public Backend {
public:
    explicit World(const BackendSettings& settings) : bodies_(settings.origin), threads_(settings.threads) {
        bodies_.system().SetContactListener(&contacts_);
    }

    std::optional<BodyHandle> add_body(const BodyDescription& description, std::optional<BodyHandle> old) override {
        const bool reshapes_ground = old && description.parts.front().collider.shape == ColliderShape::height_field;
        const JPH::TransformedShape before =
            reshapes_ground ? body(*old).GetTransformedShape() : JPH::TransformedShape();
        const std::optional<JPH::BodyID> id = bodies_.add(description, role_of(description), id_of(old));
        if (old) {
            walkers_.erase(*old);
        }
        if (id && reshapes_ground) {
            lift_buried(before, bodies_.at(*id).body->GetTransformedShape());
        }
        return id ? std::optional(to_handle(*id)) : std::nullopt;
    }

    BodyHandle add_character(const Part& capsule, const Character& character, const Pose& pose,
                             std::optional<BodyHandle> old) override {
        const JPH::BodyID id = *bodies_.add(Capsule::describe(capsule, pose), Role::character, id_of(old));
        walkers_.try_emplace(to_handle(id), bodies_, memory_, id).first->second.configure(character, pose);
        return to_handle(id);
    }

    void remove(BodyHandle handle) override {
        walkers_.erase(handle);
        bodies_.remove(to_jolt(handle));
    }

    void place(BodyHandle handle, const Pose& pose) override {
        if (walkers_.contains(handle)) {
            walkers_.at(handle).place(pose);
        } else {
            bodies_.place(to_jolt(handle), bodies_.origin.inward(pose.position), to_jolt(pose.rotation));
        }
    }

    void aim(BodyHandle handle, const Pose& pose, float seconds) override {
        bodies_.access().MoveKinematic(to_jolt(handle), bodies_.origin.inward(pose.position), to_jolt(pose.rotation),
                                       seconds);
        // Jolt would stop a slow one by putting it to sleep.
        bodies_.access().ActivateBody(to_jolt(handle));
    }

    Bounds bounds(BodyHandle handle) const override {
        const JPH::AABox& box = body(handle).GetWorldSpaceBounds();
        return {bodies_.origin.outward(box.mMin), bodies_.origin.outward(box.mMax)};
    }

    Velocity velocity(BodyHandle handle) const override {
        if (walkers_.contains(handle)) {
            return {to_glm(walkers_.at(handle).velocity())};
        }
        return {to_glm(body(handle).GetLinearVelocity()), to_glm(body(handle).GetAngularVelocity())};
    }

    void set_velocity(BodyHandle handle, const Velocity& velocity) override {
        if (walkers_.contains(handle)) {
            walkers_.at(handle).set_velocity(to_jolt(velocity.linear));
        } else {
            bodies_.access().SetLinearAndAngularVelocity(to_jolt(handle), to_jolt(velocity.linear),
                                                         to_jolt(velocity.angular));
        }
    }

    void add_impulse(BodyHandle handle, const glm::vec3& impulse, const std::optional<glm::dvec3>& point) override {
        if (walkers_.contains(handle)) {
            walkers_.at(handle).add_impulse(to_jolt(impulse));
        } else {
            bodies_.access().AddImpulse(to_jolt(handle), to_jolt(impulse),
                                        point ? bodies_.origin.inward(*point) : body(handle).GetCenterOfMassPosition());
        }
    }

    bool add_buoyancy(BodyHandle handle, const Fluid& fluid, float seconds) override {
        const JPH::Body& floater = body(handle);
        if (!floater.IsDynamic()) {
            return false;
        }
        const float ratio =
            fluid.density * floater.GetShape()->GetVolume() * floater.GetMotionProperties()->GetInverseMass();
        return bodies_.access().ApplyBuoyancyImpulse(
            floater.GetID(), bodies_.origin.inward(fluid.surface), to_jolt(fluid.normal).Normalized(), ratio,
            fluid.linear_drag, fluid.angular_drag, to_jolt(fluid.velocity), bodies_.system().GetGravity(), seconds);
    }

    void steer(BodyHandle handle, const CharacterIntent& intent) override { walkers_.at(handle).steer(intent); }
    Found<CharacterState> character(BodyHandle handle) const override { return walkers_.at(handle).state(); }

    JointHandle add_joint(const JointDescription& description) override { return joints_.add(description); }
    void remove(JointHandle joint) override { joints_.remove(joint); }
    float joint_position(JointHandle joint) const override { return joints_.position(joint); }

    void set_gravity(const glm::vec3& gravity) override {
        if (to_jolt(gravity) != bodies_.system().GetGravity()) {
            bodies_.system().SetGravity(to_jolt(gravity));
            bodies_.access().ActivateBodiesInAABox(bodies_.system().GetBounds(), {}, {});
        }
    }

    StepResult step(float seconds) override {
        JPH::PhysicsSystem& system = bodies_.system();
        joints_.wake_motors();
        // One that falls asleep in this step has moved too.
        JPH::BodyIDVector moved;
        system.GetActiveBodies(JPH::EBodyType::RigidBody, moved);
        StepResult result{.overflowed = system.Update(seconds, 1, &memory_, &jobs()) != JPH::EPhysicsUpdateError::None};
        const JPH::BodyID* awake = system.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody);
        moved.insert(moved.end(), awake, awake + system.GetNumActiveBodies(JPH::EBodyType::RigidBody));
        std::ranges::sort(moved, {}, to_handle);
        for (const JPH::BodyID& id : std::ranges::subrange(moved.begin(), std::ranges::unique(moved).begin())) {
            if (const Record* record = bodies_.find(id); record != nullptr && record->role == Role::dynamic) {
                const JPH::Body& mover = *record->body;
                result.movements.push_back(
                    {record->entity, {bodies_.origin.outward(mover.GetPosition()), to_glm(mover.GetRotation())}});
            }
        }
        for (auto& [handle, walker] : walkers_) {
            walker.step(seconds, -system.GetGravity().GetY(), contacts_);
            result.movements.push_back({bodies_.at(to_jolt(handle)).entity, walker.pose()});
        }
        return result;
    }

    std::vector<Found<Contact>> take_contacts() override { return contacts_.take(); }

    std::optional<Found<Hit>> cast(const Part* part, const Pose& from, const glm::dvec3& to,
                                   const Filter& filter) override {
        if (part == nullptr) {
            return cast_ray(bodies_, from.position, to, {bodies_, filter});
        }
        const ShapeRef shape = bodies_.shapes.make(*part);
        return shape != nullptr ? cast_shape(bodies_, *shape, from, to, {bodies_, filter}) : std::nullopt;
    }

    std::vector<EntityId> overlaps(const Part& part, const Pose& place, const Filter& filter) override {
        const ShapeRef shape = bodies_.shapes.make(part);
        return shape != nullptr ? find_overlaps(bodies_, *shape, bodies_.origin.inward(place), {bodies_, filter})
                                : std::vector<EntityId>();
    }

    std::vector<Triangle> triangles(const Bounds& box, const Filter& filter) override {
        return find_triangles(bodies_, box, {bodies_, filter});
    }

    std::vector<Triangle> hull(const Part& part) override {
        const ShapeRef shape = bodies_.shapes.make(part);
        return shape != nullptr ? all_triangles(*shape) : std::vector<Triangle>();
    }

private:
    [[nodiscard]] const JPH::Body& body(BodyHandle handle) const { return *bodies_.at(to_jolt(handle)).body; }

    JPH::JobSystem& jobs() {
        if (threads_ < 2 || bodies_.system().GetNumActiveBodies(JPH::EBodyType::RigidBody) < bodies_worth_threads) {
            return one_thread_;
        }
        if (!pool_) {
            pool_.emplace(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads_ - 1);
        }
        return *pool_;
    }

    /// What stood on ground that has risen would fall through it.
    void lift_buried(const JPH::TransformedShape& before, const JPH::TransformedShape& after) {
        JPH::BodyIDVector all;
        bodies_.system().GetBodies(all);
        for (const JPH::BodyID& id : all) {
            const Record& record = bodies_.at(id);
            if (record.role != Role::dynamic && record.role != Role::character) {
                continue;
            }
            const JPH::AABox& box = record.body->GetWorldSpaceBounds();
            const JPH::Vec3 foot(box.GetCenter().GetX(), box.mMin.GetY(), box.GetCenter().GetZ());
            const float old_depth = depth_below(before, foot).value_or(box.GetSize().GetY());
            const float rise = depth_below(after, foot).value_or(0) - std::max(old_depth, 0.0F);
            if (old_depth < box.GetExtent().GetY() && rise > 0.01F) {
                const BodyHandle handle = to_handle(id);
                Pose pose = walkers_.contains(handle) ? walkers_.at(handle).pose()
                                                      : Pose{bodies_.origin.outward(record.body->GetPosition()),
                                                             to_glm(record.body->GetRotation())};
                pose.position.y += rise + (record.role == Role::character ? 0.02 : 0);
                place(handle, pose);
            }
        }
    }

    Bodies bodies_;
    Contacts contacts_{bodies_};
    Joints joints_{bodies_, contacts_};
    JPH::TempAllocatorImplWithMallocFallback memory_{scratch_bytes};
    std::map<BodyHandle, Walker> walkers_;
    int threads_;
    JPH::JobSystemSingleThreaded one_thread_{JPH::cMaxPhysicsJobs};
    std::optional<JPH::JobSystemThreadPool> pool_;
};

/// Jolt's tables, which serve the whole process.
struct Registration {
    Registration() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
};

} // namespace

extern "C" [[gnu::visibility("default")]] Backend* gloam_create_backend(const BackendSettings& settings) {
    [[maybe_unused]] static const Registration once;
    return new World(settings);
}

} // namespace gloam::physics::jolt
