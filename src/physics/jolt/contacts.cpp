#include "physics/jolt/contacts.h"

#include "physics/jolt/queries.h"

#include <Jolt/Physics/Collision/CollideShape.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::physics::jolt {
namespace {

/// Of a pair's touches the hardest is reported. The rest of the rank only makes threads' timing not matter.
auto rank(const Touch& touch) {
    return std::tie(touch.speed, touch.point.x, touch.point.y, touch.point.z, touch.normal.x, touch.normal.y,
                    touch.normal.z);
}

} // namespace

void Contacts::add(Touch touch) {
    if (bodies_->at(touch.second).entity < bodies_->at(touch.first).entity) {
        std::swap(touch.first, touch.second);
        touch.normal = -touch.normal;
    }
    const std::scoped_lock lock(mutex_);
    fresh_.push_back(touch);
}

std::vector<Found<Contact>> Contacts::take() {
    for (const Touch& touch : fresh_) {
        const Record* first = bodies_->find(touch.first);
        const Record* second = bodies_->find(touch.second);
        if (first != nullptr && second != nullptr) {
            note({false, first->entity, second->entity}, touch);
        }
    }
    fresh_.clear();
    // Jolt's own sensors lose a body when it falls asleep.
    for (const JPH::BodyID& id : bodies_->triggers()) {
        const Record& trigger = bodies_->at(id);
        const Sight sight(*bodies_, trigger, {.sees = {.stationary = false}});
        for (const EntityId inside :
             find_overlaps(*bodies_, *trigger.body->GetShape(), trigger.body->GetWorldTransform(), sight)) {
            note({true, trigger.entity, inside}, {});
        }
    }

    std::vector<Found<Contact>> events;
    for (auto entry = touching_.begin(); entry != touching_.end();) {
        const auto [is_trigger, first, second] = entry->first;
        auto& [touch, is_new, is_seen] = entry->second;
        if (std::exchange(is_new, false)) {
            const glm::dvec3 point = is_trigger ? glm::dvec3(0) : bodies_->origin.outward(to_jolt(touch.point));
            const Contact began{.is_trigger = is_trigger, .point = point, .normal = touch.normal, .speed = touch.speed};
            events.push_back({began, first, second});
        }
        if (std::exchange(is_seen, false) || is_asleep(touch)) {
            ++entry;
        } else {
            events.push_back({{.began = false, .is_trigger = is_trigger}, first, second});
            entry = touching_.erase(entry);
        }
    }
    std::ranges::stable_partition(events, [](const Found<Contact>& event) { return !event.result.began; });
    return events;
}

void Contacts::note(const Pair& pair, const Touch& touch) {
    Touching& known = touching_[pair];
    if (!std::exchange(known.is_seen, true) || rank(touch) > rank(known.touch)) {
        known.touch = touch;
    }
}

JPH::ValidateResult Contacts::OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg /*base*/,
                                                const JPH::CollideShapeResult& hit) {
    if (joined_.contains(std::minmax(a.GetID(), b.GetID()))) {
        return JPH::ValidateResult::RejectAllContactsForThisBodyPair;
    }
    return can_meet(bodies_->at(a.GetID()).part(hit.mSubShapeID1).collider,
                    bodies_->at(b.GetID()).part(hit.mSubShapeID2).collider)
               ? JPH::ValidateResult::AcceptContact
               : JPH::ValidateResult::RejectContact;
}

void Contacts::OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                              JPH::ContactSettings& settings) {
    const Collider& first = bodies_->at(a.GetID()).part(manifold.mSubShapeID1).collider;
    const Collider& second = bodies_->at(b.GetID()).part(manifold.mSubShapeID2).collider;
    settings.mCombinedFriction = std::sqrt(first.friction * second.friction);
    settings.mCombinedRestitution = std::max(first.bounce, second.bounce);

    JPH::Vec3 sum = JPH::Vec3::sZero();
    for (const JPH::Vec3 point : manifold.mRelativeContactPointsOn1) {
        sum += point;
    }
    const JPH::Vec3 point = manifold.mBaseOffset + sum / static_cast<float>(manifold.mRelativeContactPointsOn1.size());
    const float speed = (a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(manifold.mWorldSpaceNormal);
    add({a.GetID(), b.GetID(), to_glm(point), to_glm(manifold.mWorldSpaceNormal), std::max(speed, 0.0F)});
}

void Contacts::OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                  JPH::ContactSettings& settings) {
    OnContactAdded(a, b, manifold, settings);
}

bool Contacts::is_asleep(const Touch& touch) const {
    bool has_sleeper = false;
    for (const Record* record : {bodies_->find(touch.first), bodies_->find(touch.second)}) {
        if (record == nullptr || record->role == Role::character ||
            (record->role == Role::dynamic && record->body->IsActive())) {
            return false;
        }
        has_sleeper |= record->role == Role::dynamic;
    }
    return has_sleeper;
}

} // namespace gloam::physics::jolt
