#include <rigid/engine/api/any_joint.hpp>
#include <rigid/engine/api/joint_making.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1 {
namespace detail {

void JointDraft::join(Body a, Body b, std::string_view name_of_b) {
    joint_.body = {call_.index_of("a", a), call_.index_of(name_of_b, b)};
    call_.require(joint_.body[0] != joint_.body[1],
                  name_of_b == "b" ? "a and b are the same body" : "body is the ground");
    joint_.reference_angle = exact_angle(call_.state, joint_.body[1]) - exact_angle(call_.state, joint_.body[0]);
}

void JointDraft::anchor_at(Anchor a, Anchor b) {
    joint_.anchor = {local_anchor(call_, call_.state, joint_.body[0], a),
                     local_anchor(call_, call_.state, joint_.body[1], b)};
}

void JointDraft::anchor_at(Anchor shared) {
    joint_.anchor[1] = local_anchor(call_, call_.state, joint_.body[1], shared);
    joint_.anchor[0] = local_anchor(call_, call_.state, joint_.body[0],
                                    shared.is_local() ? world_anchor(call_.state, joint_, 1) : shared.point());
}

Joint JointDraft::add_any(const JointSettings& settings, const JointDef& common) {
    State& state = call_.state;
    joint_.settings = settings;
    check_settings(call_, joint_.settings);  // First, so that an error names what the game gave.
    complete_settings(joint_.settings, {world_anchor(state, joint_, 0), world_anchor(state, joint_, 1),
                                        body_handle(state, joint_.body[1]).mass(), state.def.units_per_meter});
    if (joint_.settings != settings) check_settings(call_, joint_.settings);
    check(call_, common);
    call_.room_for("joints", state.objects.joints.size() + 1, max_joints);
    joint_.def = common;
    return joint_handle(state, add_joint(state, std::move(joint_)));
}

JointSettings settings_of(Joint joint) { return JointCall{joint, "Joint"}.record().settings; }

Joint add_any_joint(World& world, const JointPlace& place, const JointSettings& settings, const JointDef& common) {
    JointDraft draft{world, "SceneFile::add_to", place};
    if (place.reference_angle) draft.set_reference_angle(*place.reference_angle);
    return draft.add_any(settings, common);
}

}  // namespace detail

Spring spring_from_constants(float stiffness, float damping, float mass) {
    const detail::Call call{"spring_from_constants"};
    call.positive("stiffness", stiffness);
    call.not_negative("damping", damping);
    call.positive("mass", mass);
    return {square_root(stiffness / mass) / (2 * pi), damping / (2 * square_root(stiffness * mass))};
}

}  // namespace rigid::inline v1
