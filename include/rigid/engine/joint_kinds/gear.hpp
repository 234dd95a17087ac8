#ifndef RIGID_HAS_GEAR_JOINT
#define RIGID_HAS_GEAR_JOINT

#include <rigid/engine/joint_kinds/model.hpp>
#include <rigid/joints/gear.hpp>

namespace rigid::inline v1::detail {

struct GearRows {
    static constexpr Layout layout = Layout::Line;
    static constexpr bool slips = true;
    Vec2 rack_axis{};  ///< Zero between two gears.
    float ratio = 0;
};

struct GearSettings {
    using Handle = GearJoint;
    using Rows = GearRows;
    static constexpr Anchors anchors = Anchors::Separate;
    static constexpr bool has_angle = true;

    std::optional<Vec2> rack_axis{};  ///< In the frame of a.
    float ratio = 1;

    friend bool operator==(const GearSettings&, const GearSettings&) = default;

    void check(const Call& call) const {
        call.within("ratio", absolute(ratio), ratio_range.lowest, ratio_range.highest);
        if (rack_axis) check_axis(call, *rack_axis, "rack_axis");
    }
    void complete(const JointSite& /*site*/) {
        if (rack_axis) rack_axis = as_unit(*rack_axis);
    }

    [[nodiscard]] Rows rows() const { return {rack_axis.value_or(Vec2{}), ratio}; }
    [[nodiscard]] static JointModel model() { return {.linear = locked_at(0)}; }

    static void draw(const auto& painter) { painter.link(painter.a, painter.b); }
    static void report(Handle joint, const auto& put) { put("ratio", joint.ratio()); }
};

template <class Visit>
constexpr void list_fields(FieldsOf<GearSettings> /*def*/, Visit&& visit) {
    visit(Field{"rack_axis", &GearSettings::rack_axis});
    visit(Field{"ratio", &GearSettings::ratio});
}

}  // namespace rigid::inline v1::detail

#endif

#ifdef RIGID_READS_JOINT_ROWS
namespace rigid::inline v1::detail::RIGID_TARGET {

// Gears: Cdot = (wb - φ') + ratio (wa - φ'), where φ is the angle of the line between the axles.
// A rack along u: Cdot = u · (velocity of b's axle relative to a) + ratio (wb - wa).
template <class Real>
RIGID_INLINE Coordinates<Real, 1> coordinates(GearRows /*rows*/, const JointFrame<Real>& frame) {
    const Real ratio = frame(&GearRows::ratio), apart = frame.span.dot(frame.span);
    const WideVec<Real> axis = frame.from_a(frame(&GearRows::rack_axis));
    const auto rack = axis.dot(axis) > 0.f;
    const WideVec<Real> orbit = frame.span.perp() * select(apart > 16.f * frame.slop * frame.slop,
                                                           -(1.f + ratio) * inverse_or_zero(apart), 0.f);
    const WideVec<Real> along = select(rack, axis, orbit), arm_a = select(rack, frame.a.arm + frame.span, frame.a.arm);
    Coordinate<Real> teeth = frame.summed(along, arm_a.cross(along) + select(rack, ratio, -ratio),
                                          frame.b.arm.cross(along) + select(rack, ratio, 1.f));
    teeth.unit = select(rack, 1.f, frame.radian);
    return {teeth};
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET
#endif
