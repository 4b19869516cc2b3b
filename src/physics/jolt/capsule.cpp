#include "physics/jolt/capsule.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <algorithm>

namespace gloam::physics::jolt {
namespace {

using JPH::Vec3;

/// Jolt keeps this gap around its capsule, which is therefore made smaller by as much.
constexpr float padding = 0.02F;
/// A ball that is smaller than its foot by this much is clear of the walls that it leans on.
constexpr float foot_gap = 0.002F;

} // namespace

Capsule::Capsule(Bodies& bodies, JPH::TempAllocator& memory, const JPH::BodyID& id)
    : bodies_(&bodies), memory_(&memory), id_(id) {}

void Capsule::configure(const Character& character) {
    const JPH::Body& body = *bodies_->at(id_).body;
    JPH::CharacterVirtualSettings settings;
    settings.mID = JPH::CharacterID(id_.GetIndex());
    settings.mShape = body.GetShape();
    settings.mShapeOffset = up(-padding);
    settings.mCharacterPadding = padding;
    settings.mSupportingVolume = JPH::Plane(up(), -character.radius);
    settings.mMaxSlopeAngle = JPH::DegreesToRadians(character.max_slope);
    settings.mMass = character.mass;
    settings.mMaxStrength = character.strength;
    settings.mEnhancedInternalEdgeRemoval = true;
    jolt_ = new JPH::CharacterVirtual(&settings, jolt_ != nullptr ? feet() : body.GetPosition(), JPH::Quat::sIdentity(),
                                      &bodies_->system());
    jolt_->SetListener(this);
    foot_ = new JPH::SphereShape(character.radius - foot_gap);
    character_ = character;
}

BodyDescription Capsule::describe(Part capsule, const Pose& pose) {
    capsule.collider.radius -= padding;
    capsule.collider.height -= 2 * padding;
    return {.entity = capsule.entity, .parts = {capsule}, .pose = {.position = pose.position}};
}

void Capsule::slide(JPH::Vec3Arg velocity, float seconds, float gravity, const JPH::BodyID& ignored) {
    Sight filter = sight();
    filter.also_ignored = ignored;
    jolt_->SetLinearVelocity(velocity);
    jolt_->Update(seconds, up(-gravity), {}, {}, filter, filter, *memory_);
}

void Capsule::move_to(JPH::Vec3Arg position) {
    const Sight filter = sight();
    jolt_->SetPosition(position);
    jolt_->RefreshContacts({}, {}, filter, filter, *memory_);
}

void Capsule::keep_to_ground() {
    const Vec3 start = feet();
    if (!jolt_->IsSupported() && sink(character_.step_height + slack) && !stands()) {
        move_to(start);
    }
}

bool Capsule::climb_step(JPH::Vec3Arg start, JPH::Vec3Arg wanted, float highest, float seconds) {
    // The move is made again from higher up. Jolt's own way slows on some edges, and sticks on others.
    const Vec3 blocked = feet();
    jolt_->SetPosition(start);
    slide(up((highest - start.GetY()) / seconds), seconds);
    slide(wanted, seconds);
    const Vec3 ahead = feet();
    if ((ahead - blocked).Dot(wanted) > 0.005F * wanted.LengthSq() * seconds &&
        sink(ahead.GetY() - start.GetY() + slack)) {
        if (const std::optional floor = tread(); floor && floor->height <= highest) {
            return true;
        }
    }
    move_to(blocked);
    return false;
}

bool Capsule::stands() const {
    // On stairs it rests on edges, from which it would otherwise slip.
    const float depth = character_.radius + character_.step_height + slack;
    return is_held_up() || (jolt_->IsSupported() && floor_below(feet() + up(character_.radius), depth));
}

bool Capsule::is_held_up() const {
    if (jolt_->GetGroundState() != JPH::CharacterBase::EGroundState::OnGround) {
        return false;
    }
    // Jolt would let it hang by its side on the edge of a walkable triangle. That takes a second contact opposite.
    const auto& all = contacts();
    return std::ranges::any_of(all, [&](const Touched& contact) {
        const Vec3 outward = level(contact.mContactNormal).NormalizedOr(Vec3::sZero());
        const auto opposes = [outward](const Touched& other) {
            return touches(other) && level(other.mContactNormal).NormalizedOr(Vec3::sZero()).Dot(outward) < -0.3F;
        };
        return touches(contact) && (!is_steep(contact.mContactNormal) || std::ranges::any_of(all, opposes));
    });
}

std::optional<Capsule::Floor> Capsule::tread() const {
    const Vec3 contact = jolt_->GetGroundPosition();
    const Vec3 outward = level(contact - feet());
    if (outward.Length() < slack / 10) {
        return Floor{up(), contact.GetY()};
    }
    // The second try is for an edge that is rounded.
    for (const float beyond : {character_.radius / 10, character_.radius / 2}) {
        const float rise = (beyond * JPH::Tan(JPH::DegreesToRadians(std::min(character_.max_slope, 60.0F)))) + slack;
        if (const std::optional floor =
                floor_below(contact + outward.Normalized() * beyond + up(rise), rise + (beyond / 3))) {
            return floor;
        }
    }
    return std::nullopt;
}

std::optional<Capsule::Floor> Capsule::floor_below(JPH::Vec3Arg point, float depth) const {
    const JPH::RRayCast ray(point, up(-depth));
    JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> nearest;
    const Sight filter = sight();
    bodies_->query().CastRay(ray, {}, nearest, {}, {}, filter, filter);
    if (!nearest.HadHit() || nearest.mHit.mFraction <= 0) {
        return std::nullopt;
    }
    const Vec3 hit = ray.GetPointOnRay(nearest.mHit.mFraction);
    const Vec3 normal =
        bodies_->at(nearest.mHit.mBodyID).body->GetWorldSpaceSurfaceNormal(nearest.mHit.mSubShapeID2, hit);
    return is_steep(normal) ? std::nullopt : std::optional(Floor{normal, hit.GetY()});
}

bool Capsule::sink(float depth) {
    // Jolt's own sweep is of the capsule without its padding, which would end up within the edges that it passes.
    struct Upward final : JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> {
        void AddHit(const JPH::ShapeCastResult& hit) override {
            if (-hit.mPenetrationAxis.GetY() > 0.03F * hit.mPenetrationAxis.Length()) {
                ClosestHitCollisionCollector::AddHit(hit);
            }
        }
    } nearest;
    const Vec3 start = feet();
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    const Sight filter = sight();
    bodies_->query().CastShape(
        {foot_, Vec3::sOne(), JPH::Mat44::sTranslation(start + up(character_.radius)), up(-depth)}, settings, start,
        nearest, {}, {}, filter, filter);
    if (!nearest.HadHit()) {
        return false;
    }
    const float flatness = std::max(-nearest.mHit.mPenetrationAxis.Normalized().GetY(), 0.25F);
    move_to(start - up(std::max((depth * nearest.mHit.mFraction) - (foot_gap / flatness), 0.0F)));
    return jolt_->IsSupported();
}

void Capsule::OnAdjustBodyVelocity(const JPH::CharacterVirtual* /*own*/, const JPH::Body& body, JPH::Vec3& linear,
                                   JPH::Vec3& angular) {
    // All have made this step's move already. Only how hard a crate is pushed depends on its speed.
    if (!body.IsDynamic() || (body.GetID() == ground)) {
        linear = angular = Vec3::sZero();
    }
}

void Capsule::OnContactAdded(const JPH::CharacterVirtual* /*own*/, const JPH::BodyID& id,
                             const JPH::SubShapeID& /*part*/, JPH::RVec3Arg /*point*/, JPH::Vec3Arg /*normal*/,
                             JPH::CharacterContactSettings& settings) {
    // Or a pebble would shove it as a wall does.
    settings.mCanPushCharacter = bodies_->at(id).role != Role::dynamic || (id == ground);
}

void Capsule::OnContactPersisted(const JPH::CharacterVirtual* own, const JPH::BodyID& id, const JPH::SubShapeID& part,
                                 JPH::RVec3Arg point, JPH::Vec3Arg normal, JPH::CharacterContactSettings& settings) {
    OnContactAdded(own, id, part, point, normal, settings);
}

} // namespace gloam::physics::jolt
