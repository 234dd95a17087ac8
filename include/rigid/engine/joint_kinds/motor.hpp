#ifndef RIGID_HAS_MOTOR_JOINT
#define RIGID_HAS_MOTOR_JOINT

#include <rigid/engine/joint_kinds/model.hpp>
#include <rigid/joints/motor.hpp>

namespace rigid::inline v1::detail {

struct MotorRows {
    static constexpr Layout layout = Layout::Drive;
    Vec2 velocity{};  ///< In the frame of a.
};

struct MotorSettings {
    using Handle = MotorJoint;
    using Rows = MotorRows;
    static constexpr Anchors anchors = Anchors::Shared;
    static constexpr bool has_angle = true;

    float max_force = 0;
    float max_torque = 0;
    Vec2 velocity{};
    float angular_velocity = 0;
    Pose target{};
    Spring linear_spring{};
    Spring angular_spring{};

    friend bool operator==(const MotorSettings&, const MotorSettings&) = default;

    void check(const Call& call) const { call.position("target.position", target.position); }

    [[nodiscard]] Rows rows() const { return {velocity}; }
    [[nodiscard]] JointModel model() const {
        return {.angular = {.spring = angular_spring, .target = target.angle, .motor = {angular_velocity, max_torque}},
                .linear = {.spring = linear_spring, .motor = {length(velocity), max_force}},
                .offset = target.position};
    }

    /// Without a spring it has no place to be.
    void draw(const auto& painter) const {
        painter.link(linear_spring.hz > 0 ? painter.a + painter.from_a(target.position) : painter.center_b, painter.b);
    }
    static void report(Handle joint, const auto& put) {
        put("offset", joint.current_pose().position);
        put("angle", joint.current_pose().angle);
    }
};

template <class Visit>
constexpr void list_fields(FieldsOf<MotorSettings> /*def*/, Visit&& visit) {
    visit(Field{"max_force", &MotorSettings::max_force, {.range = field_range::bound}});
    visit(Field{"max_torque", &MotorSettings::max_torque, {.range = field_range::bound}});
    visit(Field{"velocity", &MotorSettings::velocity});
    visit(Field{"angular_velocity", &MotorSettings::angular_velocity});
    visit(Field{"target", &MotorSettings::target});
    visit(Field{"linear_spring", &MotorSettings::linear_spring});
    visit(Field{"angular_spring", &MotorSettings::angular_spring});
}

}  // namespace rigid::inline v1::detail

#endif

#ifdef RIGID_READS_JOINT_ROWS
namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
RIGID_INLINE Coordinates<Real, 3> coordinates(MotorRows /*rows*/, const JointFrame<Real>& frame) {
    const WideVec<Real> velocity = frame.from_a(frame(&MotorRows::velocity));
    Coordinate<Real> x = frame.along_axis_of_a({1.f, 0.f}), y = frame.along_axis_of_a({0.f, 1.f});
    x.speed = velocity.x;
    y.speed = velocity.y;
    return {x, y, frame.turn()};
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET
#endif
