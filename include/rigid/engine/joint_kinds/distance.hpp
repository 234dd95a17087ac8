#ifndef RIGID_HAS_DISTANCE_JOINT
#define RIGID_HAS_DISTANCE_JOINT

#include <rigid/engine/joint_kinds/model.hpp>
#include <rigid/joints/distance.hpp>

namespace rigid::inline v1::detail {

struct DistanceRows {
    static constexpr Layout layout = Layout::Line;
};

struct DistanceSettings {
    using Handle = DistanceJoint;
    using Rows = DistanceRows;
    static constexpr Anchors anchors = Anchors::Separate;
    static constexpr bool has_angle = false;

    std::optional<float> length{};
    Range limits{};
    Spring spring{};
    Motor motor{};
    float break_tension = unlimited;
    float break_compression = unlimited;

    friend bool operator==(const DistanceSettings&, const DistanceSettings&) = default;

    void check(const Call& call) const { call.not_negative("limits.upper", limits.upper, unlimited); }
    void complete(const JointSite& site) {
        if (!length) length = distance(site.anchor_a, site.anchor_b);
    }

    [[nodiscard]] JointModel model() const {
        const bool rod = limits == Range{} && spring.hz == 0 && motor.max_force == 0;
        const float rest = length.value_or(0);
        return {.linear = {rod ? Range{rest, rest} : limits, spring, rest, motor},
                .strength = {-break_tension, break_compression}};
    }
    [[nodiscard]] float gap(Vec2 span) const {
        const Range held = model().linear.limits;
        return maximum(rigid::length(span) - held.upper, held.lower - rigid::length(span));
    }

    void draw(const auto& painter) const { painter.track(normalized(painter.b - painter.a), limits); }
    static void report(Handle joint, const auto& put) {
        put("length", joint.current_length());
        put("speed", joint.speed());
    }
};

template <class Visit>
constexpr void list_fields(FieldsOf<DistanceSettings> /*def*/, Visit&& visit) {
    visit(Field{"length", &DistanceSettings::length, {.range = field_range::size}});
    visit(Field{"limits", &DistanceSettings::limits});
    visit(Field{"spring", &DistanceSettings::spring});
    visit(Field{"motor", &DistanceSettings::motor});
    visit(Field{"break_tension", &DistanceSettings::break_tension, {.range = field_range::bound}});
    visit(Field{"break_compression", &DistanceSettings::break_compression, {.range = field_range::bound}});
}

}  // namespace rigid::inline v1::detail

#endif

#ifdef RIGID_READS_JOINT_ROWS
namespace rigid::inline v1::detail::RIGID_TARGET {

// C = |pb - pa|
template <class Real>
RIGID_INLINE Coordinates<Real, 1> coordinates(DistanceRows /*rows*/, const JointFrame<Real>& frame) {
    return {frame.distance()};
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET
#endif
