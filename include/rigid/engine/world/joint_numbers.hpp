// Where a joint keeps the numbers of each kind of def. Anchors, axes and what a def leaves open depend on the bodies,
// and are the caller's.
#pragma once

#include <rigid/engine/model/object_store.hpp>
#include <rigid/joints.hpp>

namespace rigid::inline v1::detail {

inline void put_numbers(JointSettings& joint, const DistanceDef& def) {
    joint.linear = {def.limits, def.spring, def.length.value_or(0), def.motor};
}

inline void put_numbers(JointSettings& joint, const RevoluteDef& def) {
    joint.angular = {def.limits, def.spring, def.target, def.motor};
}

inline void put_numbers(JointSettings& joint, const PrismaticDef& def) {
    joint.linear = {def.limits, def.spring, def.target, def.motor};
}

inline void put_numbers(JointSettings& joint, const WheelDef& def) {
    joint.linear = {def.limits, def.spring, def.target};
    joint.angular.motor = def.motor;
}

inline void put_numbers(JointSettings& joint, const WeldDef& def) { joint.angular.spring = def.spring; }

inline void put_numbers(JointSettings& joint, const MouseDef& def) {
    joint.linear = {.spring = def.spring, .motor = {0, def.max_force.value_or(0)}};
}

inline void put_numbers(JointSettings& joint, const MotorDef& def) {
    joint.offset = def.target.position;
    joint.velocity = def.velocity;
    joint.linear = {.spring = def.linear_spring, .motor = {0, def.max_force}};
    joint.angular = {
        .spring = def.angular_spring, .target = def.target.angle, .motor = {def.angular_velocity, def.max_torque}};
}

inline void put_numbers(JointSettings& joint, const GearDef& def) { joint.ratio = def.ratio; }

inline void put_numbers(JointSettings& joint, const PulleyDef& def) {
    joint.pulley = {def.pulley_a, def.pulley_b};
    joint.ratio = def.ratio;
    joint.linear.target = def.length.value_or(0);
}

}  // namespace rigid::inline v1::detail
