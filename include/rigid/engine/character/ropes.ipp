#include <rigid/engine/character/pushing.hpp>
#include <rigid/engine/character/ropes.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/inputs.hpp>

#include <optional>

namespace rigid::inline v1::detail::character {
namespace {

std::optional<Range> length_of(const JointRecord& joint) {
    if (!joint.def.enabled) return std::nullopt;
    if (const auto* rod = std::get_if<DistanceSettings>(&joint.settings)) return rod->model().linear.limits;
    if (joint.kind() == JointKind::Revolute || joint.kind() == JointKind::Weld) return Range{0, 0};
    return std::nullopt;
}

/// One without may only be there to keep its bodies from colliding.
bool has_force(const JointRecord& joint) {
    const auto* motor = std::get_if<MotorSettings>(&joint.settings);
    return joint.def.enabled && (motor == nullptr || *motor != MotorSettings{});
}

struct Onward {
    Index count = 0, joint = no_index;
};

/// A body's joints that have force, other than one.
Onward other_joints(const ObjectStore& objects, Index body, Index known) {
    Onward others;
    objects.for_each_joint(body, [&](Index joint) {
        if (joint != known && has_force(objects.joints[joint])) others = {others.count + 1, joint};
    });
    return others;
}

/// Nothing if the joint is not a distance, revolute or weld joint, or if its rope ends in something light and loose.
/// Lists its joints in Characters::rope.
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
        const auto [others, next] = light ? other_joints(objects, tether.body, joint) : Onward{};
        if (light && others == 0) return std::nullopt;
        const std::optional<Range> onward = others == 1 ? length_of(objects.joints[next]) : std::nullopt;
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

/// Loads those joints. `force` is on the character, and `out` leads to it along the rope.
void pull_on_rope(State& state, Vec2 force, Vec2 out) {
    for (const auto [joint, near_side] : state.characters.rope) {
        state.characters.pulls.push_back(
            {JointId{state.objects.joints.id(joint)}, near_side == 1 ? force : -force, dot(force, out)});
    }
}

}  // namespace

void Ropes::pass_through() {
    world_.objects.for_each_joint(self_, [&](Index first) {
        const std::optional<Tether> tether = tether_of(world_, self_, first, mass_, dt_);
        if (!tether) return;
        for (const auto [joint, near_side] : world_.characters.rope) {
            const Index link = world_.objects.joints[joint].body[1 - near_side];
            if (link != tether->body) obstacles_.shove(link);
        }
    });
}

void Ropes::keep_to_all() {
    bool tied = false;
    world_.objects.for_each_joint(self_, [&](Index joint) {
        const std::optional<Tether> tether = tether_of(world_, self_, joint, mass_, dt_);
        if (tether) keep_to(*tether);
        tied = tied || tether;
    });
    state_.swinging = state_.swinging && tied && !state_.ground;
}

// The pull acts along the rope as it was when the step began, and then takes out what is left along it as it is
// now. That is Andersen's RATTLE, which keeps the energy of a swing.
void Ropes::keep_to(const Tether& tether) {
    const Vec2 span = mover_.position() - tether.anchor, out = normalized(span);
    const Vec2 velocity = state_.own_velocity + state_.carried;
    const bool dynamic = world_.objects.bodies[tether.body].def.type == BodyType::Dynamic;
    const Vec2 far_velocity = velocity_at(world_, tether.body, tether.point);
    const float now = length(span), spin = 2 * pi * tether.spring.hz * dt_;
    const float opening = dt_ * dot(velocity - far_velocity, out), damping = 2 * tether.spring.damping_ratio * spin;
    const float sprung = (spin * spin * (now - tether.rest) + damping * opening) / (1 + spin * spin + damping);
    const float wanted = clamp(now - sprung, tether.length.lower, tether.length.upper);
    if (wanted == now) return;

    const bool loose =
        dynamic && other_joints(world_.objects, tether.body, world_.characters.rope.back().joint).count == 0;
    const float far_mass = loose ? mass_at(world_, tether.body, tether.point, out) : 0;
    const float share = loose ? far_mass / (far_mass + mass_) : 1;
    const Vec2 earlier = normalized(state_.position + dt_ * far_velocity - tether.anchor);
    const Vec2 way = dot(earlier, out) > 0.9f ? earlier / dot(earlier, out) : out;
    const Vec2 from = mover_.position();
    mover_.slide(share * (wanted - now) * way, anything, [](const Hit&) { return false; });

    Vec2 change = (mover_.position() - from) / dt_;
    const Vec2 along = normalized(mover_.position() - tether.anchor);
    if (wanted != now - sprung) change -= share * dot(velocity + change - far_velocity, along) * along;
    if (tether.length.upper == 0) change = share * (far_velocity - velocity);
    if (dot(mover_.position() - from, up_) > 0.1f * obstacles_.skin()) state_.ground = {};
    state_.own_velocity += state_.ground ? change - dot(change, up_) * up_ : change;
    state_.swinging = true;
    pull_on_rope(world_, within_magnitude(mass_ / dt_ * change), along);
    if (dynamic) apply_impulse(world_, tether.body, -mass_ * change, tether.point);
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
