#ifndef RIGID_HAS_PRISMATIC_JOINT
#define RIGID_HAS_PRISMATIC_JOINT

#include <rigid/engine/joint_kinds/model.hpp>
#include <rigid/joints/prismatic.hpp>

namespace rigid::inline v1::detail {

struct SliderRows {
    static constexpr Layout layout = Layout::Slide;
    Vec2 axis{};  ///< In the frame of a.
};

struct PrismaticSettings {
    using Handle = PrismaticJoint;
    using Rows = SliderRows;
    static constexpr Anchors anchors = Anchors::Shared;
    static constexpr bool has_angle = true;

    Vec2 axis = PrismaticDef{}.axis;  ///< In the frame of a.
    Range limits{};
    Spring spring{};
    float target = 0;
    Motor motor{};

    friend bool operator==(const PrismaticSettings&, const PrismaticSettings&) = default;

    void check(const Call& call) const { check_axis(call, axis); }
    void complete(const JointSite& /*site*/) { axis = as_unit(axis); }

    [[nodiscard]] Rows rows() const { return {axis}; }
    [[nodiscard]] JointModel model() const {
        return {.angular = locked_at(0), .linear = {limits, spring, target, motor}};
    }
    [[nodiscard]] float gap(Vec2 span) const { return absolute(cross(axis, span)); }

    void draw(const auto& painter) const { painter.track(painter.from_a(axis), limits); }
    static void report(Handle joint, const auto& put) {
        put("translation", joint.translation());
        put("speed", joint.speed());
    }
};

template <class Visit>
constexpr void list_fields(FieldsOf<PrismaticSettings> /*def*/, Visit&& visit) {
    visit(Field{"axis", &PrismaticSettings::axis});
    visit(Field{"limits", &PrismaticSettings::limits});
    visit(Field{"spring", &PrismaticSettings::spring});
    visit(Field{"target", &PrismaticSettings::target});
    visit(Field{"motor", &PrismaticSettings::motor});
}

}  // namespace rigid::inline v1::detail

#endif

#ifdef RIGID_READS_JOINT_ROWS
namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
RIGID_INLINE Coordinates<Real, 3> coordinates(SliderRows /*rows*/, const JointFrame<Real>& frame) {
    const WideVec<Real> axis = frame.from_a(frame(&SliderRows::axis));
    return {frame.along_axis_of_a(axis.perp()), frame.turn(), frame.along_axis_of_a(axis)};
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET
#endif
