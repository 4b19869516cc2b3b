#include "physics/jolt/joints.h"

#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

#include <algorithm>
#include <limits>

namespace gloam::physics::jolt {
namespace {

/// One end of a joint, measured from its body's centre of mass.
struct End {
    JPH::Body* body;
    JPH::Mat44 frame;
};

template <class Settings>
Settings settings_between(const End& first, const End& second, JPH::Vec3 Settings::* first_axis,
                          JPH::Vec3 Settings::* first_normal, JPH::Vec3 Settings::* second_axis,
                          JPH::Vec3 Settings::* second_normal) {
    Settings settings;
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = first.frame.GetTranslation();
    settings.mPoint2 = second.frame.GetTranslation();
    settings.*first_axis = first.frame.GetAxisX();
    settings.*first_normal = first.frame.GetAxisY();
    settings.*second_axis = second.frame.GetAxisX();
    settings.*second_normal = second.frame.GetAxisY();
    return settings;
}

JPH::TwoBodyConstraint* make_fixed(const End& first, const End& second) {
    using Fixed = JPH::FixedConstraintSettings;
    return settings_between(first, second, &Fixed::mAxisX1, &Fixed::mAxisY1, &Fixed::mAxisX2, &Fixed::mAxisY2)
        .Create(*first.body, *second.body);
}

JPH::TwoBodyConstraint* make_hinge(const End& first, const End& second, const Joint& joint) {
    using Hinge = JPH::HingeConstraintSettings;
    Hinge settings = settings_between(first, second, &Hinge::mHingeAxis1, &Hinge::mNormalAxis1, &Hinge::mHingeAxis2,
                                      &Hinge::mNormalAxis2);
    settings.mLimitsMin = std::max(JPH::DegreesToRadians(joint.min.value_or(-360)), -JPH::JPH_PI);
    settings.mLimitsMax = std::min(JPH::DegreesToRadians(joint.max.value_or(360)), JPH::JPH_PI);
    settings.mMaxFrictionTorque = joint.friction;
    settings.mMotorSettings.SetTorqueLimit(joint.motor_strength);
    auto* hinge = static_cast<JPH::HingeConstraint*>(settings.Create(*first.body, *second.body));
    hinge->SetMotorState(joint.motor_speed ? JPH::EMotorState::Velocity : JPH::EMotorState::Off);
    hinge->SetTargetAngularVelocity(JPH::DegreesToRadians(joint.motor_speed.value_or(0)));
    return hinge;
}

JPH::TwoBodyConstraint* make_slider(const End& first, const End& second, const Joint& joint) {
    using Slider = JPH::SliderConstraintSettings;
    Slider settings = settings_between(first, second, &Slider::mSliderAxis1, &Slider::mNormalAxis1,
                                       &Slider::mSliderAxis2, &Slider::mNormalAxis2);
    settings.mLimitsMin = joint.min.value_or(std::numeric_limits<float>::lowest());
    settings.mLimitsMax = joint.max.value_or(std::numeric_limits<float>::max());
    settings.mMaxFrictionForce = joint.friction;
    settings.mMotorSettings.SetForceLimit(joint.motor_strength);
    auto* slider = static_cast<JPH::SliderConstraint*>(settings.Create(*first.body, *second.body));
    slider->SetMotorState(joint.motor_speed ? JPH::EMotorState::Velocity : JPH::EMotorState::Off);
    slider->SetTargetVelocity(joint.motor_speed.value_or(0));
    return slider;
}

} // namespace

JointHandle Joints::add(const JointDescription& description) {
    const auto end_on = [this](BodyHandle handle, const Pose& frame) {
        JPH::Body* body = bodies_->at(to_jolt(handle)).body;
        return End{body, Origin{to_glm(body->GetShape()->GetCenterOfMass())}.inward(frame)};
    };
    // Jolt measures the second end against the first.
    const End first = description.other
                          ? end_on(*description.other, description.other_frame)
                          : End{&JPH::Body::sFixedToWorld, bodies_->origin.inward(description.other_frame)};
    const End second = end_on(description.body, description.frame);
    const Joint& joint = description.joint;
    JPH::Ref<JPH::TwoBodyConstraint> constraint;
    if (joint.type == JointType::fixed) {
        constraint = make_fixed(first, second);
    } else {
        constraint = (joint.type == JointType::hinge ? make_hinge : make_slider)(first, second, joint);
    }
    bodies_->system().AddConstraint(constraint);
    contacts_->join(first.body->GetID(), second.body->GetID());
    wake(*constraint);
    const JointHandle handle{added_++};
    links_[handle] = {constraint, joint.motor_speed.value_or(0) != 0};
    return handle;
}

void Joints::remove(JointHandle handle) {
    JPH::TwoBodyConstraint& constraint = *links_.at(handle).constraint;
    wake(constraint);
    contacts_->part(constraint.GetBody1()->GetID(), constraint.GetBody2()->GetID());
    bodies_->system().RemoveConstraint(&constraint);
    links_.erase(handle);
}

float Joints::position(JointHandle handle) const {
    const JPH::TwoBodyConstraint& constraint = *links_.at(handle).constraint;
    switch (constraint.GetSubType()) {
    case JPH::EConstraintSubType::Hinge:
        return JPH::RadiansToDegrees(static_cast<const JPH::HingeConstraint&>(constraint).GetCurrentAngle());
    case JPH::EConstraintSubType::Slider:
        return static_cast<const JPH::SliderConstraint&>(constraint).GetCurrentPosition();
    default:
        return 0;
    }
}

void Joints::wake_motors() {
    for (const auto& [handle, link] : links_) {
        if (link.is_driven) {
            wake(*link.constraint);
        }
    }
}

void Joints::wake(const JPH::TwoBodyConstraint& constraint) {
    for (const JPH::Body* body : {constraint.GetBody1(), constraint.GetBody2()}) {
        if (body->IsDynamic()) {
            bodies_->access().ActivateBody(body->GetID());
            bodies_->access().InvalidateContactCache(body->GetID());
        }
    }
}

} // namespace gloam::physics::jolt
