#include <rigid/engine/api/joint_access.hpp>
#include <rigid/engine/world/joint_numbers.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1 {

using detail::Index;

namespace {

/// A joint on its way into a world.
struct Draft {
    detail::WorldEdit call;
    detail::State& state;
    detail::JointRecord joint;

    Draft(World& world, std::string_view call_name, JointKind kind, Body a, Body b)
        : call(world, call_name), state(call.state) {
        joint.kind = kind;
        joint.body = {call.index_of("a", a), call.index_of(kind == JointKind::Mouse ? "body" : "b", b)};
        call.require(joint.body[0] != joint.body[1],
                     kind == JointKind::Mouse ? "body is the ground" : "a and b are the same body");
        joint.reference_angle = exact_angle(state, joint.body[1]) - exact_angle(state, joint.body[0]);
    }

    void anchor_at(Anchor a, Anchor b) {
        joint.anchor = {local_anchor(call, state, joint.body[0], a), local_anchor(call, state, joint.body[1], b)};
    }

    void anchor_at(Anchor shared) {
        joint.anchor[1] = local_anchor(call, state, joint.body[1], shared);
        joint.anchor[0] = local_anchor(call, state, joint.body[0],
                                       shared.is_local() ? world_anchor(state, joint, 1) : shared.point());
    }

    void slide_along(Vec2 axis) { joint.axis = local_axis(call, state, joint.body[0], axis); }

    template <class Kind>
    Kind add(const JointDef& common) {
        check(call, joint.kind, joint);
        check(call, common);
        call.room_for("joints", state.objects.joints.size() + 1, max_joints);
        joint.def = common;
        return detail::joint_handle<Kind>(state, add_joint(state, std::move(joint)));
    }
};

}  // namespace

DistanceJoint World::add_distance_joint(const DistanceDef& def, const JointDef& common) {
    Draft draft{*this, "World::add_distance_joint", JointKind::Distance, def.a, def.b};
    draft.anchor_at(def.anchor_a, def.anchor_b);
    put_numbers(draft.joint, def);
    if (!def.length) draft.joint.linear.target = length(world_span(draft.state, draft.joint));
    return draft.add<DistanceJoint>(common);
}

RevoluteJoint World::add_revolute_joint(const RevoluteDef& def, const JointDef& common) {
    Draft draft{*this, "World::add_revolute_joint", JointKind::Revolute, def.a, def.b};
    draft.anchor_at(def.anchor);
    put_numbers(draft.joint, def);
    return draft.add<RevoluteJoint>(common);
}

PrismaticJoint World::add_prismatic_joint(const PrismaticDef& def, const JointDef& common) {
    Draft draft{*this, "World::add_prismatic_joint", JointKind::Prismatic, def.a, def.b};
    draft.anchor_at(def.anchor);
    draft.slide_along(def.axis);
    put_numbers(draft.joint, def);
    return draft.add<PrismaticJoint>(common);
}

WheelJoint World::add_wheel_joint(const WheelDef& def, const JointDef& common) {
    Draft draft{*this, "World::add_wheel_joint", JointKind::Wheel, def.a, def.b};
    draft.anchor_at(def.anchor);
    draft.slide_along(def.axis);
    put_numbers(draft.joint, def);
    return draft.add<WheelJoint>(common);
}

WeldJoint World::add_weld_joint(const WeldDef& def, const JointDef& common) {
    Draft draft{*this, "World::add_weld_joint", JointKind::Weld, def.a, def.b};
    draft.anchor_at(def.anchor);
    put_numbers(draft.joint, def);
    return draft.add<WeldJoint>(common);
}

MouseJoint World::add_mouse_joint(const MouseDef& def, const JointDef& common) {
    Draft draft{*this, "World::add_mouse_joint", JointKind::Mouse, ground(), def.body};
    draft.call.position("target", def.target);
    draft.anchor_at(def.target, def.anchor.value_or(def.target));
    put_numbers(draft.joint, def);
    if (!def.max_force) draft.joint.linear.motor.max_force = 600 * units_per_meter() * def.body.mass();
    return draft.add<MouseJoint>(common);
}

MotorJoint World::add_motor_joint(const MotorDef& def, const JointDef& common) {
    Draft draft{*this, "World::add_motor_joint", JointKind::Motor, def.a, def.b};
    draft.anchor_at(def.anchor);
    put_numbers(draft.joint, def);
    return draft.add<MotorJoint>(common);
}

GearJoint World::add_gear_joint(const GearDef& def, const JointDef& common) {
    Draft draft{*this, "World::add_gear_joint", JointKind::Gear, def.a, def.b};
    draft.anchor_at(def.anchor_a, def.anchor_b);
    if (def.rack_axis) draft.slide_along(*def.rack_axis);
    put_numbers(draft.joint, def);
    return draft.add<GearJoint>(common);
}

PulleyJoint World::add_pulley_joint(const PulleyDef& def, const JointDef& common) {
    Draft draft{*this, "World::add_pulley_joint", JointKind::Pulley, def.a, def.b};
    draft.anchor_at(def.anchor_a, def.anchor_b);
    put_numbers(draft.joint, def);
    const auto rope = [&](std::size_t side) {
        return distance(draft.joint.pulley[side], world_anchor(draft.state, draft.joint, side));
    };
    if (!def.length) draft.joint.linear.target = rope(0) + def.ratio * rope(1);
    return draft.add<PulleyJoint>(common);
}

Spring spring_from_constants(float stiffness, float damping, float mass) {
    const detail::Call call{"spring_from_constants"};
    call.positive("stiffness", stiffness);
    call.not_negative("damping", damping);
    call.positive("mass", mass);
    return {square_root(stiffness / mass) / (2 * pi), damping / (2 * square_root(stiffness * mass))};
}

}  // namespace rigid::inline v1
