#ifndef RIGID_HAS_WHEEL_JOINT
#define RIGID_HAS_WHEEL_JOINT

#include <rigid/engine/joint_kinds/prismatic.hpp>
#include <rigid/joints/wheel.hpp>

namespace rigid::inline v1::detail {

/// A slider that is free to turn, with its motor on the angle.
struct WheelSettings {
    using Handle = WheelJoint;
    using Rows = SliderRows;
    static constexpr Anchors anchors = Anchors::Shared;
    static constexpr bool has_angle = true;

    Vec2 axis = WheelDef{}.axis;  ///< In the frame of a.
    Range limits{};
    Spring spring = WheelDef{}.spring;
    float target = 0;
    Motor motor{};

    friend bool operator==(const WheelSettings&, const WheelSettings&) = default;

    void check(const Call& call) const { check_axis(call, axis); }
    void complete(const JointSite& /*site*/) { axis = as_unit(axis); }

    [[nodiscard]] Rows rows() const { return {axis}; }
    [[nodiscard]] JointModel model() const { return {.angular = {.motor = motor}, .linear = {limits, spring, target}}; }
    [[nodiscard]] float gap(Vec2 span) const { return absolute(cross(axis, span)); }

    void draw(const auto& painter) const { painter.track(painter.from_a(axis), limits); }
    static void report(Handle joint, const auto& put) {
        put("translation", joint.translation());
        put("speed", joint.speed());
    }
};

template <class Visit>
constexpr void list_fields(FieldsOf<WheelSettings> /*def*/, Visit&& visit) {
    visit(Field{"axis", &WheelSettings::axis});
    visit(Field{"limits", &WheelSettings::limits});
    visit(Field{"spring", &WheelSettings::spring});
    visit(Field{"target", &WheelSettings::target});
    visit(Field{"motor", &WheelSettings::motor});
}

}  // namespace rigid::inline v1::detail

#endif
