#ifndef RIGID_HAS_PULLEY_JOINT
#define RIGID_HAS_PULLEY_JOINT

#include <rigid/engine/joint_kinds/model.hpp>
#include <rigid/joints/pulley.hpp>

namespace rigid::inline v1::detail {

struct PulleyRows {
    static constexpr Layout layout = Layout::Line;
    Vec2 pulley_a{}, pulley_b{};
    float ratio = 0;
};

struct PulleySettings {
    using Handle = PulleyJoint;
    using Rows = PulleyRows;
    static constexpr Anchors anchors = Anchors::Separate;
    static constexpr bool has_angle = false;

    Vec2 pulley_a{};
    Vec2 pulley_b{};
    float ratio = 1;
    std::optional<float> length{};

    friend bool operator==(const PulleySettings&, const PulleySettings&) = default;

    static constexpr std::array world_points{&PulleySettings::pulley_a, &PulleySettings::pulley_b};

    void complete(const JointSite& site) {
        if (!length) length = distance(pulley_a, site.anchor_a) + ratio * distance(pulley_b, site.anchor_b);
    }

    [[nodiscard]] Rows rows() const { return {pulley_a, pulley_b, ratio}; }
    [[nodiscard]] JointModel model() const { return {.linear = {.limits = {.upper = length.value_or(0)}}}; }

    void draw(const auto& painter) const {
        painter.link(painter.a, pulley_a);
        painter.link(pulley_a, pulley_b);
        painter.link(pulley_b, painter.b);
    }
    static void report(Handle joint, const auto& put) { put("lengths", Vec2{joint.length_a(), joint.length_b()}); }
};

template <class Visit>
constexpr void list_fields(FieldsOf<PulleySettings> /*def*/, Visit&& visit) {
    visit(Field{"pulley_a", &PulleySettings::pulley_a, {.range = field_range::coordinate}});
    visit(Field{"pulley_b", &PulleySettings::pulley_b, {.range = field_range::coordinate}});
    visit(Field{"ratio", &PulleySettings::ratio, {.range = ratio_range}});
    visit(Field{"length", &PulleySettings::length, {.range = field_range::size}});
}

}  // namespace rigid::inline v1::detail

#endif

#ifdef RIGID_READS_JOINT_ROWS
namespace rigid::inline v1::detail::RIGID_TARGET {

// C = |pa - ga| + ratio |pb - gb|
template <class Real>
RIGID_INLINE Coordinates<Real, 1> coordinates(PulleyRows /*rows*/, const JointFrame<Real>& frame) {
    const Segment<Real> a = frame.segment_to(frame.a, frame(&PulleyRows::pulley_a)),
                        b = frame.segment_to(frame.b, frame(&PulleyRows::pulley_b));
    const Real ratio = frame(&PulleyRows::ratio);
    return {frame.between(-a.direction, b.direction * ratio, a.length + ratio * b.length,
                          a.curvature + ratio * b.curvature, maximum(a.spin, b.spin))};
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET
#endif
