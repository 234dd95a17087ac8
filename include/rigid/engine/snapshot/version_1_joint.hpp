// In version 1, all kinds of joint had the same fields.
#pragma once

#include <rigid/engine/base/field_bytes.hpp>
#include <rigid/engine/joint_kinds/settings.hpp>
#include <rigid/engine/snapshot/archives.hpp>
#include <rigid/fields.hpp>

namespace rigid::inline v1::detail {

[[nodiscard]] inline JointSettings read_version_1_settings(Reader& reader, JointKind kind) {
    Vec2 vector, offset, pulley_a, pulley_b;
    float ratio = 0;
    AxisSettings angular, linear;
    reader(vector, offset, pulley_a, pulley_b, ratio);
    for (AxisSettings* axis : {&angular, &linear}) {
        transfer_fields(reader, axis->limits);
        transfer_fields(reader, axis->spring);
        reader(axis->target);
        transfer_fields(reader, axis->motor);
    }
    switch (kind) {
        case JointKind::Distance: return DistanceSettings{linear.target, linear.limits, linear.spring, linear.motor};
        case JointKind::Revolute:
            return RevoluteSettings{angular.limits, angular.spring, angular.target, angular.motor};
        case JointKind::Prismatic:
            return PrismaticSettings{vector, linear.limits, linear.spring, linear.target, linear.motor};
        case JointKind::Wheel: return WheelSettings{vector, linear.limits, linear.spring, linear.target, angular.motor};
        case JointKind::Weld: return WeldSettings{angular.spring};
        case JointKind::Mouse: return MouseSettings{linear.spring, linear.motor.max_force};
        case JointKind::Motor:
            return MotorSettings{linear.motor.max_force,   angular.motor.max_force, vector,        angular.motor.speed,
                                 {offset, angular.target}, linear.spring,           angular.spring};
        case JointKind::Gear: return GearSettings{vector == Vec2{} ? std::nullopt : std::optional{vector}, ratio};
        default:
            reader.require(kind == JointKind::Pulley, "a joint's kind is unknown");
            return PulleySettings{pulley_a, pulley_b, ratio, linear.target};
    }
}

}  // namespace rigid::inline v1::detail
