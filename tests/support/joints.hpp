// One joint of any kind, and ways to measure what oscillates.
#pragma once

#include <array>
#include <cmath>
#include <functional>
#include <vector>

#include "support/scenes.hpp"

namespace testing {

inline constexpr std::array all_joint_kinds{
    rigid::JointKind::Distance, rigid::JointKind::Revolute, rigid::JointKind::Prismatic,
    rigid::JointKind::Wheel,    rigid::JointKind::Weld,     rigid::JointKind::Mouse,
    rigid::JointKind::Motor,    rigid::JointKind::Gear,     rigid::JointKind::Pulley};

/// Joins two bodies so that b, if it is straight below an a that stays put, hangs there by its centre. A gear is a rack
/// for that, so b must not turn. A mouse joint holds b alone.
inline rigid::Joint hang(rigid::World& world, rigid::JointKind kind, rigid::Body a, rigid::Body b,
                         const rigid::JointDef& common = {}) {
    using namespace rigid;
    constexpr Vec2 up{0, 1};
    switch (kind) {
        case JointKind::Distance: return world.add_distance_joint({.a = a, .b = b}, common);
        case JointKind::Revolute: return world.add_revolute_joint({.a = a, .b = b}, common);
        case JointKind::Prismatic: return world.add_prismatic_joint({.a = a, .b = b}, common);
        case JointKind::Wheel: return world.add_wheel_joint({.a = a, .b = b}, common);
        case JointKind::Weld: return world.add_weld_joint({.a = a, .b = b}, common);
        case JointKind::Mouse: return world.add_mouse_joint({.body = b, .target = b.position()}, common);
        case JointKind::Motor:
            return world.add_motor_joint({.a = a, .b = b, .max_force = 1000, .max_torque = 1000}, common);
        case JointKind::Gear: return world.add_gear_joint({.a = a, .b = b, .rack_axis = up}, common);
        case JointKind::Pulley: break;
    }
    return world.add_pulley_joint(
        {.a = a, .b = b, .pulley_a = a.position() + 3 * up, .pulley_b = b.position() + 3 * up}, common);
}

/// The mean time between the rises of a value through zero.
inline float measure_period(rigid::World& world, int steps, const std::function<float()>& value) {
    std::vector<float> times;
    for (int i = 0; i < steps; ++i) {
        const float before = value();
        world.step();
        if (before < 0 && value() >= 0)
            times.push_back((real(i) + rigid::inverse_lerp(before, value(), 0)) / world.hz());
    }
    REQUIRE(times.size() > 2);
    return (times.back() - times.front()) / static_cast<float>(times.size() - 1);
}

inline float measure_peak(rigid::World& world, int steps, const std::function<float()>& value) {
    float peak = value();
    for (int i = 0; i < steps; ++i) {
        world.step();
        peak = rigid::maximum(peak, value());
    }
    return peak;
}

/// How far a damped spring, let go a unit from rest, swings past it.
inline double overshoot(double damping_ratio) {
    return std::exp(-damping_ratio * rigid::pi / std::sqrt(1 - damping_ratio * damping_ratio));
}

inline float spring_constant(float hz, float mass) { return mass * (2 * rigid::pi * hz) * (2 * rigid::pi * hz); }

}  // namespace testing
