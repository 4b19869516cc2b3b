#pragma once

#include "physics/jolt/bodies.h"

#include <Jolt/Physics/Collision/ContactListener.h>

#include <map>
#include <mutex>
#include <set>
#include <tuple>
#include <vector>

namespace gloam::physics::jolt {

/// Two bodies that touch in this step.
struct Touch {
    JPH::BodyID first;
    JPH::BodyID second;
    glm::vec3 point;  ///< In Jolt's space.
    glm::vec3 normal; ///< From the first toward the second.
    float speed;
};

/// Decides which contacts count and what they are made of, and turns them into events for pairs of entities.
class Contacts final : public JPH::ContactListener {
public:
    explicit Contacts(const Bodies& bodies) : bodies_(&bodies) {}

    /// Joined bodies pass through each other. Each `join` is undone by one `part`.
    void join(const JPH::BodyID& a, const JPH::BodyID& b) { joined_.insert(std::minmax(a, b)); }
    void part(const JPH::BodyID& a, const JPH::BodyID& b) { joined_.erase(joined_.find(std::minmax(a, b))); }

    /// From any thread.
    void add(Touch touch);
    /// What has begun and ended since the last call, in the order of the entities.
    std::vector<Found<Contact>> take();

    JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult& hit) override;
    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;

private:
    /// Whether the first is a trigger, and the two entities.
    using Pair = std::tuple<bool, EntityId, EntityId>;

    struct Touching {
        Touch touch{}; ///< A trigger's has no bodies.
        bool is_new = true;
        bool is_seen = false; ///< In this step.
    };

    void note(const Pair& pair, const Touch& touch);
    [[nodiscard]] bool is_asleep(const Touch& touch) const;

    const Bodies* bodies_;
    std::multiset<std::pair<JPH::BodyID, JPH::BodyID>> joined_;
    std::mutex mutex_;
    std::vector<Touch> fresh_;
    std::map<Pair, Touching> touching_;
};

} // namespace gloam::physics::jolt
