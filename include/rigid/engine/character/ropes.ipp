#include <rigid/engine/character/ropes.hpp>
#include <rigid/engine/world/edits.hpp>

namespace rigid::inline v1::detail::character {
namespace {

std::optional<Range> length_of(const JointRecord& joint) {
    if (!joint.def.enabled) return std::nullopt;
    if (const auto* rod = std::get_if<DistanceSettings>(&joint.settings)) return rod->model().linear.limits;
    if (joint.kind() == JointKind::Revolute || joint.kind() == JointKind::Weld) return Range{0, 0};
    return std::nullopt;
}

}  // namespace

std::optional<Tether> tether_of(State& state, Index character, Index joint, float mass, float dt) {
    const ObjectStore& objects = state.objects;
    const std::optional<Range> first = length_of(objects.joints[joint]);
    if (!first) return std::nullopt;
    Tether tether{.body = character, .length = *first};
    if (const auto* rod = std::get_if<DistanceSettings>(&objects.joints[joint].settings)) {
        tether.spring = rod->spring;
        tether.rest = rod->length.value_or(0);
    }
    const Vec2 hand = objects.joints[joint].anchor[objects.joints[joint].side_of(character)];

    state.characters.rope.clear();
    for (;;) {
        const JointRecord& link = objects.joints[joint];
        state.characters.rope.push_back({joint, link.side_of(tether.body)});
        tether.body = link.other(tether.body);
        const BodyRecord& body = objects.bodies[tether.body];
        if (!body.def.enabled || tether.body == character) return std::nullopt;
        const Vec2 arrival = link.anchor[link.side_of(tether.body)];
        const bool light = body.def.type == BodyType::Dynamic && body.mass.mass < mass;
        const Index next = body.first_joint == joint ? body.last_joint : body.first_joint;
        if (light && (body.joint_count == 1 || (body.joint_count == 2 && !objects.joints[next].def.enabled)))
            return std::nullopt;

        const std::optional<Range> onward =
            light && body.joint_count == 2 ? length_of(objects.joints[next]) : std::nullopt;
        if (!onward) {
            tether.point = transform_point(state.frame(tether.body), arrival);
            const Vec2 arm = tether.point - center_of(state, tether.body);
            tether.anchor = tether.point + dt * detail::velocity_at(velocity_of(state, tether.body), arm) - hand;
            return tether;
        }
        const Vec2 departure = objects.joints[next].anchor[objects.joints[next].side_of(tether.body)];
        tether.length = {0, tether.length.upper + distance(arrival, departure) + onward->upper};
        tether.spring = {};
        joint = next;
    }
}

void pull_on_rope(State& state, Vec2 force, Vec2 out) {
    for (const auto [joint, near_side] : state.characters.rope) {
        state.characters.pulls.push_back(
            {JointId{state.objects.joints.id(joint)}, near_side == 1 ? force : -force, dot(force, out)});
    }
}

void list_torn_joints(State& state) {
    for (const Pull& pull : state.characters.pulls) {
        const auto joint = static_cast<Index>(pull.joint);
        const JointRecord& record = state.objects.joints[joint];
        const JointLoad load = state.load(joint);
        const Range strength = model_of(record.settings).strength;
        if (length(load.force) > record.def.break_force || load.along < strength.lower || load.along > strength.upper)
            state.solver.broken.items.push_back(joint);
    }
}

}  // namespace rigid::inline v1::detail::character
