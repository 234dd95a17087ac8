#ifndef RIGID_HAS_REVOLUTE_JOINT
#define RIGID_HAS_REVOLUTE_JOINT

#include <rigid/engine/joint_kinds/model.hpp>
#include <rigid/joints/revolute.hpp>

namespace rigid::inline v1::detail {

struct HingeRows {
    static constexpr Layout layout = Layout::Point;
};

struct RevoluteSettings {
    using Handle = RevoluteJoint;
    using Rows = HingeRows;
    static constexpr Anchors anchors = Anchors::Shared;
    static constexpr bool has_angle = true;

    Range limits{};
    Spring spring{};
    float target = 0;
    Motor motor{};

    friend bool operator==(const RevoluteSettings&, const RevoluteSettings&) = default;

    [[nodiscard]] JointModel model() const { return {.angular = {limits, spring, target, motor}}; }
    [[nodiscard]] static float gap(Vec2 span) { return length(span); }

    void draw(const auto& painter) const { painter.hinge(limits); }
    static void report(Handle joint, const auto& put) {
        put("angle", joint.angle());
        put("speed", joint.speed());
    }
};

template <class Visit>
constexpr void list_fields(FieldsOf<RevoluteSettings> /*def*/, Visit&& visit) {
    visit(Field{"limits", &RevoluteSettings::limits});
    visit(Field{"spring", &RevoluteSettings::spring});
    visit(Field{"target", &RevoluteSettings::target});
    visit(Field{"motor", &RevoluteSettings::motor});
}

}  // namespace rigid::inline v1::detail

#endif

#ifdef RIGID_READS_JOINT_ROWS
namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
RIGID_INLINE Coordinates<Real, 3> coordinates(HingeRows /*rows*/, const JointFrame<Real>& frame) {
    return {frame.along({1.f, 0.f}), frame.along({0.f, 1.f}), frame.turn()};
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET
#endif
