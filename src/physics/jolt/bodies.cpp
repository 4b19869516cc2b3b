#include "physics/jolt/bodies.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>

#include <algorithm>
#include <utility>

namespace gloam::physics::jolt {
namespace {

constexpr JPH::uint max_bodies = 262'144;
constexpr JPH::uint max_pairs = 131'072;
constexpr JPH::uint max_contacts = 65'536;
constexpr float default_density = 500;

// Each has a tree of its own.
constexpr JPH::ObjectLayer still_layer = 0;
constexpr JPH::ObjectLayer moving_layer = 1;
constexpr JPH::ObjectLayer trigger_layer = 2;
constexpr JPH::ObjectLayer layer_count = 3;

bool has_layer(int layers, int layer) {
    return (layers & (1 << layer)) != 0;
}

void describe_motion(JPH::BodyCreationSettings& settings, const Body& body, Role role) {
    if (role == Role::stationary || role == Role::trigger) {
        settings.mMotionType = JPH::EMotionType::Static;
        settings.mObjectLayer = role == Role::trigger ? trigger_layer : still_layer;
        return;
    }
    settings.mObjectLayer = moving_layer;
    if (role != Role::dynamic) {
        // A mesh has no mass to derive, and none is needed.
        settings.mMotionType = JPH::EMotionType::Kinematic;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
        return;
    }
    settings.mMotionType = JPH::EMotionType::Dynamic;
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    settings.mEnhancedInternalEdgeRemoval = true;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = body.mass.value_or(settings.GetShape()->GetVolume() * default_density);
    settings.mLinearDamping = body.linear_damping;
    settings.mAngularDamping = body.angular_damping;
    settings.mGravityFactor = body.gravity_scale;
    settings.mMaxAngularVelocity = 200;
}

} // namespace

const Part& Record::part(const JPH::SubShapeID& id) const {
    if (parts.size() == 1) {
        return parts.front();
    }
    const auto* compound = static_cast<const JPH::CompoundShape*>(body->GetShape());
    JPH::SubShapeID rest;
    return parts[compound->GetCompoundUserData(compound->GetSubShapeIndexFromID(id, rest))];
}

bool can_meet(const Collider& a, const Collider& b) {
    return !has_layer(a.ignored_layers, b.layer) && !has_layer(b.ignored_layers, a.layer);
}

Bodies::Bodies(const glm::dvec3& center) : origin{center}, layer_pairs_(layer_count), trees_(layer_count, layer_count) {
    layer_pairs_.EnableCollision(moving_layer, moving_layer);
    layer_pairs_.EnableCollision(moving_layer, still_layer);
    for (const JPH::ObjectLayer layer : {still_layer, moving_layer, trigger_layer}) {
        trees_.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer)));
    }
    layer_trees_.emplace(trees_, layer_count, layer_pairs_, layer_count);
    system_.Init(max_bodies, 0, max_pairs, max_contacts, trees_, *layer_trees_, layer_pairs_);
    JPH::PhysicsSettings settings;
    // With Jolt's own values, a crate visibly sinks into the floor and a pendulum falls asleep at the end of its swing.
    settings.mPenetrationSlop = 0.005F;
    settings.mPointVelocitySleepThreshold = 0.01F;
    system_.SetPhysicsSettings(settings);
}

std::optional<JPH::BodyID> Bodies::add(BodyDescription description, Role role, std::optional<JPH::BodyID> old) {
    const ShapeRef shape = shapes.make(description.parts);
    JPH::BodyCreationSettings settings;
    if (old) {
        if (at(*old).role == role) {
            access().GetLinearAndAngularVelocity(*old, settings.mLinearVelocity, settings.mAngularVelocity);
        }
        remove(*old);
    }
    if (shape == nullptr) {
        return std::nullopt;
    }
    settings.SetShape(shape);
    settings.mPosition = origin.inward(description.pose.position);
    settings.mRotation = to_jolt(description.pose.rotation);
    describe_motion(settings, description.body, role);
    JPH::Body* body = old ? access().CreateBodyWithID(*old, settings) : access().CreateBody(settings);
    if (body == nullptr) {
        throw Error("a scene has room for 262,144 bodies");
    }
    const JPH::BodyID id = body->GetID();
    records_.resize(std::max<std::size_t>(records_.size(), id.GetIndex() + 1));
    records_[id.GetIndex()] = {description.entity, role, std::move(description.parts), body, description.wearer};
    access().AddBody(id, role == Role::dynamic ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
    access().InvalidateContactCache(id);
    if (role == Role::trigger) {
        triggers_.insert(id);
    }
    // Until a step sorts them, additions make the trees deep and use up their nodes.
    if (additions_until_sorting_-- == 0) {
        system_.OptimizeBroadPhase();
        additions_until_sorting_ = 256 + (system_.GetNumBodies() / 4);
    }
    wake_around(*body);
    return id;
}

void Bodies::remove(const JPH::BodyID& id) {
    wake_around(*at(id).body);
    access().RemoveBody(id);
    access().DestroyBody(id);
    triggers_.erase(id);
    records_[id.GetIndex()] = {};
}

void Bodies::place(const JPH::BodyID& id, JPH::Vec3Arg position, JPH::QuatArg rotation) {
    const JPH::Body& body = *at(id).body;
    wake_around(body);
    access().SetPositionAndRotation(id, position, rotation, JPH::EActivation::DontActivate);
    wake_around(body);
}

const Record* Bodies::find(const JPH::BodyID& id) const {
    const bool exists = id.GetIndex() < records_.size() && at(id).body != nullptr && at(id).body->GetID() == id;
    return exists ? &at(id) : nullptr;
}

void Bodies::wake_around(const JPH::Body& body) {
    if (body.GetObjectLayer() != trigger_layer) {
        JPH::AABox box = body.GetWorldSpaceBounds();
        box.ExpandBy(JPH::Vec3::sReplicate(0.05F));
        access().ActivateBodiesInAABox(
            box, JPH::SpecifiedBroadPhaseLayerFilter(trees_.GetBroadPhaseLayer(moving_layer)), {});
    }
}

Sight::Sight(const Bodies& bodies, const Record& self, Filter filter)
    : bodies_(&bodies), filter_(std::move(filter)), self_(&self) {
    filter_.ignore = self.entity;
}

bool Sight::sees(const Part& part) const {
    return self_ != nullptr ? can_meet(self_->parts.front().collider, part.collider)
                            : !has_layer(filter_.sees.ignored_layers, part.collider.layer);
}

bool Sight::ShouldCollide(const JPH::BodyID& id) const {
    const Record& record = bodies_->at(id);
    if (id == also_ignored || record.entity == filter_.ignore || (record.wearer && record.wearer == filter_.ignore)) {
        return false;
    }
    const QueryFilter& kinds = filter_.sees;
    const std::array roles{kinds.stationary, kinds.kinematic, kinds.dynamic, kinds.characters, kinds.triggers};
    return roles[static_cast<std::size_t>(record.role)];
}

bool Sight::ShouldCollide(const JPH::Shape* shape, const JPH::SubShapeID& id) const {
    const Record& record = bodies_->at(mBodyID2);
    if (record.parts.size() > 1 && shape == record.body->GetShape()) {
        return true; // It is asked again for each part.
    }
    return sees(record.part(id));
}

bool Sight::ShouldCollide(const JPH::Shape* /*own*/, const JPH::SubShapeID& /*own_id*/, const JPH::Shape* shape,
                          const JPH::SubShapeID& id) const {
    return ShouldCollide(shape, id);
}

} // namespace gloam::physics::jolt
