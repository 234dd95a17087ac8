// Chains, ropes and bridges: capsules hinged end to end.
#pragma once

#include <rigid/presets/chain_def.hpp>
#include <rigid/presets/detail/chain_plan.hpp>
#include <rigid/presets/detail/parts.hpp>

#include <cstddef>
#include <vector>

namespace rigid::inline v1::presets::inline RIGID_FLAVOR {

/// Both lists run from `from` to `to`. A handle keeps its place, no longer valid(), once it is broken or removed.
struct Chain {
    std::vector<Body> bodies{};           ///< Each is centred on its origin, and its x axis points toward `to`.
    std::vector<RevoluteJoint> joints{};  ///< With one for each end that is held.
    float link_length = 0;

    /// Leaves the bodies that its ends were tied to.
    void remove(World& world) const { detail::preset::remove_all(world, bodies); }
};

}  // namespace rigid::inline v1::presets::inline RIGID_FLAVOR

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::preset {

inline presets::Chain add_links(const Check& check, World& world, const presets::ChainDef& def,
                                const ChainStyle& style) {
    const float meter = world.units_per_meter();
    const ChainPlan plan = plan_chain(check, world, def, style);
    const float width = check.size("width", def.width.value_or(style.width * meter), meter);
    const float friction = def.joint_friction.value_or(style.joint_friction);
    const float linear_damping = def.linear_damping.value_or(style.damping);
    const float angular_damping = def.angular_damping.value_or(style.damping);
    check.not_negative("joint_friction", friction, 1e3f);
    check.not_negative("break_force", def.break_force, unlimited);
    check.material("material", def.material, plan.link_length + width);
    if (!def.self_collision) check.keeps_apart("material", def.material);
    check.not_negative("linear_damping", linear_damping);
    check.not_negative("angular_damping", angular_damping);

    const Body first_holder = def.from.body().value_or(world.ground());
    const Body last_holder = def.to.body().value_or(world.ground());
    // It starts at the speed of what holds it, or a moving holder would jerk it.
    const Vec2 first_velocity = first_holder.velocity_at(plan.pivots.front());
    const Vec2 last_velocity = last_holder.velocity_at(plan.pivots.back());
    const Vec2 from_velocity = def.from.held() ? first_velocity : last_velocity;
    const Vec2 to_velocity = def.to.held() ? last_velocity : first_velocity;

    const std::size_t links = plan.pivots.size() - 1;
    const float half = plan.link_length / 2;
    // Ends that overlap make a smooth surface, but with self-collision must stay clear of the link after the next.
    const float tip = def.self_collision ? clamp(plan.link_length - 0.6f * width, 0, half) : half;
    const Shape shape = capsule({-tip, 0}, {tip, 0}, width / 2);
    presets::Chain made{.link_length = plan.link_length};
    for (std::size_t i = 0; i < links; ++i) {
        const Vec2 along = plan.pivots[i + 1] - plan.pivots[i];
        const float share = (static_cast<float>(i) + 0.5f) / static_cast<float>(links);
        made.bodies.push_back(world.add({.position = plan.pivots[i] + along / 2,
                                         .angle = arc_tangent(along.y, along.x),
                                         .velocity = lerp(from_velocity, to_velocity, share),
                                         .linear_damping = linear_damping,
                                         .angular_damping = angular_damping,
                                         .name = numbered_name(def.name, i),
                                         .user_data = def.user_data}));
        made.bodies[i].add(shape, def.self_collision ? def.material : grouped(def.material, made.bodies[0]));
    }

    const Motor drag{.max_force = friction * made.bodies[0].mass() * design_gravity(world) * half};
    const auto hinge = [&](Body a, Body b, Vec2 pivot) {
        const JointDef common{.break_force = def.break_force,
                              .name = numbered_name(def.name, made.joints.size()),
                              .user_data = def.user_data};
        made.joints.push_back(world.add_revolute_joint({.a = a, .b = b, .anchor = pivot, .motor = drag}, common));
    };
    if (def.from.held()) hinge(first_holder, made.bodies.front(), plan.pivots.front());
    for (std::size_t i = 1; i < links; ++i) hinge(made.bodies[i - 1], made.bodies[i], plan.pivots[i]);
    if (def.to.held()) hinge(made.bodies.back(), last_holder, plan.pivots.back());
    return made;
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::preset

namespace rigid::inline v1::presets::inline RIGID_FLAVOR {

inline Chain add_chain(World& world, const ChainDef& def) {
    return detail::preset::add_links({"add_chain"}, world, def,
                                     {.link_length = 0.3f, .width = 0.1f, .joint_friction = 0.1f, .damping = 0.1f});
}

/// Finer than a chain, and slowed more by the air.
inline Chain add_rope(World& world, const ChainDef& def) {
    return detail::preset::add_links({"add_rope"}, world, def,
                                     {.link_length = 0.2f, .width = 0.05f, .joint_friction = 0.1f, .damping = 0.5f});
}

/// Broad planks with stiff hinges. It has slack, as a taut bridge would need endless tension to carry anything.
inline Chain add_bridge(World& world, const ChainDef& def) {
    return detail::preset::add_links(
        {"add_bridge"}, world, def,
        {.link_length = 0.6f, .width = 0.2f, .slack = 0.02f, .joint_friction = 2, .damping = 0.5f});
}

}  // namespace rigid::inline v1::presets::inline RIGID_FLAVOR
