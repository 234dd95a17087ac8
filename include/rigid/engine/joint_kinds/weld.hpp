#ifndef RIGID_HAS_WELD_JOINT
#define RIGID_HAS_WELD_JOINT

#include <rigid/engine/joint_kinds/revolute.hpp>
#include <rigid/joints/weld.hpp>

namespace rigid::inline v1::detail {

/// A hinge whose limits meet, unless it has a spring.
struct WeldSettings {
    using Handle = WeldJoint;
    using Rows = HingeRows;
    static constexpr Anchors anchors = Anchors::Shared;
    static constexpr bool has_angle = true;

    Spring spring{};

    friend bool operator==(const WeldSettings&, const WeldSettings&) = default;

    [[nodiscard]] JointModel model() const {
        return {.angular = spring.hz == 0 ? locked_at(0) : AxisSettings{.spring = spring}};
    }
    [[nodiscard]] static float gap(Vec2 span) { return length(span); }

    static void draw(const auto& painter) { painter.hinge(Range{}); }
    static void report(Handle joint, const auto& put) { put("angle", joint.angle()); }
};

template <class Visit>
constexpr void list_fields(FieldsOf<WeldSettings> /*def*/, Visit&& visit) {
    visit(Field{"spring", &WeldSettings::spring});
}

}  // namespace rigid::inline v1::detail

#endif
