#ifndef RIGID_HAS_MOUSE_JOINT
#define RIGID_HAS_MOUSE_JOINT

#include <rigid/engine/joint_kinds/motor.hpp>
#include <rigid/joints/mouse.hpp>

namespace rigid::inline v1::detail {

/// A motor joint on the ground.
struct MouseSettings {
    using Handle = MouseJoint;
    using Rows = MotorRows;
    static constexpr Anchors anchors = Anchors::Target;
    static constexpr bool has_angle = false;

    Spring spring = MouseDef{}.spring;
    std::optional<float> max_force{};

    friend bool operator==(const MouseSettings&, const MouseSettings&) = default;

    void complete(const JointSite& site) {
        if (!max_force && site.mass_b) max_force = 600 * site.meter * *site.mass_b;
    }

    [[nodiscard]] static Rows rows() { return {}; }
    [[nodiscard]] JointModel model() const {
        return {.linear = {.spring = spring, .motor = {0, spring.hz > 0 ? max_force.value_or(0) : 0}}};
    }

    static void draw(const auto& painter) { painter.link(painter.a, painter.b); }
    static void report(Handle joint, const auto& put) { put("target", joint.target()); }
};

template <class Visit>
constexpr void list_fields(FieldsOf<MouseSettings> /*def*/, Visit&& visit) {
    visit(Field{"spring", &MouseSettings::spring});
    visit(Field{"max_force", &MouseSettings::max_force, {.range = field_range::bound}});
}

}  // namespace rigid::inline v1::detail

#endif
