#pragma once

#include "physics/jolt/contacts.h"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include <map>

namespace gloam::physics::jolt {

/// The joints of `Backend`.
class Joints {
public:
    Joints(Bodies& bodies, Contacts& contacts) : bodies_(&bodies), contacts_(&contacts) {}

    JointHandle add(const JointDescription& description);
    void remove(JointHandle handle);
    [[nodiscard]] float position(JointHandle handle) const;
    /// A body that is held up for a while would fall asleep, and its motor with it.
    void wake_motors();

private:
    struct Link {
        JPH::Ref<JPH::TwoBodyConstraint> constraint;
        bool is_driven;
    };

    void wake(const JPH::TwoBodyConstraint& constraint);

    Bodies* bodies_;
    Contacts* contacts_;
    std::map<JointHandle, Link> links_;
    std::uint32_t added_ = 0;
};

} // namespace gloam::physics::jolt
