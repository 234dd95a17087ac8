// Chains, ropes and bridges: capsules hinged end to end.
#pragma once

#include <rigid/presets/assembly.hpp>
#include <rigid/presets/chain_def.hpp>
#include <rigid/presets/detail/chain_plan.hpp>

#include <cstddef>
#include <string_view>
#include <vector>

namespace rigid::inline v1::presets::inline RIGID_FLAVOR {

/// Its bodies and joints run from `from` to `to`. Each body is centred on its origin, and its x axis points toward
/// `to`. The bodies that its ends are tied to are not among them.
class Chain : public Assembly {
public:
    Chain() = default;

    /// With one for each end that is held.
    [[nodiscard]] const std::vector<RevoluteJoint>& joints() const { return joints_; }
    [[nodiscard]] float link_length() const { return link_length_; }

private:
    using Plan = detail::preset::ChainPlan;

    friend Chain add_chain(World& world, const ChainDef& def);
    friend Chain add_rope(World& world, const ChainDef& def);
    friend Chain add_bridge(World& world, const ChainDef& def);

    Chain(std::string_view call, World& world, const ChainDef& def, const detail::preset::ChainStyle& style) {
        const detail::preset::DefCheck check{{call}};
        const Plan plan = plan_chain(check, world, def, style);
        const float meter = world.units_per_meter();
        const float width = check.size("width", def.width.value_or(style.width * meter), meter);
        const float friction = def.joint_friction.value_or(style.joint_friction);
        const BodyDef link{.linear_damping = def.linear_damping.value_or(style.damping),
                           .angular_damping = def.angular_damping.value_or(style.damping),
                           .user_data = def.user_data};
        check.not_negative("joint_friction", friction, 1e3f);
        check.not_negative("break_force", def.break_force, unlimited);
        check.material("material", def.material, plan.link_length + width);
        if (!def.self_collision) check.keeps_apart("material", def.material);
        check.not_negative("linear_damping", link.linear_damping);
        check.not_negative("angular_damping", link.angular_damping);

        link_length_ = plan.link_length;
        build(world, plan.pivots.size() - 1, [&] {
            add_links(world, def, plan, link, width);
            add_hinges(world, def, plan, friction);
        });
    }

    [[nodiscard]] static Body holder_of(const World& world, const ChainEnd& end) {
        return end.body().value_or(world.ground());
    }

    void add_links(World& world, const ChainDef& def, const Plan& plan, BodyDef link, float width) {
        // It starts at the speed of what holds it, or a moving holder would jerk it.
        const Vec2 first_velocity = holder_of(world, def.from).velocity_at(plan.pivots.front());
        const Vec2 last_velocity = holder_of(world, def.to).velocity_at(plan.pivots.back());
        const Vec2 from_velocity = def.from.held() ? first_velocity : last_velocity;
        const Vec2 to_velocity = def.to.held() ? last_velocity : first_velocity;

        // Ends that overlap make a smooth surface, but with self-collision must stay clear of the link after the next.
        const float half = link_length_ / 2;
        const float tip = def.self_collision ? clamp(link_length_ - 0.6f * width, 0, half) : half;
        const Shape shape = capsule({-tip, 0}, {tip, 0}, width / 2);
        const std::size_t links = plan.pivots.size() - 1;
        for (std::size_t i = 0; i < links; ++i) {
            const Vec2 along = plan.pivots[i + 1] - plan.pivots[i];
            link.position = plan.pivots[i] + along / 2;
            link.angle = arc_tangent(along.y, along.x);
            link.velocity =
                lerp(from_velocity, to_velocity, (static_cast<float>(i) + 0.5f) / static_cast<float>(links));
            link.name = detail::preset::numbered_name(def.name, i);
            const Body body = add_body(world, link);
            body.add(shape, def.self_collision ? def.material : detail::preset::grouped(def.material, bodies()[0]));
        }
    }

    void add_hinges(World& world, const ChainDef& def, const Plan& plan, float friction) {
        const std::vector<Body>& links = bodies();
        const Motor drag{.max_force =
                             friction * links[0].mass() * detail::preset::design_gravity(world) * (link_length_ / 2)};
        const auto hinge = [&](Body a, Body b, Vec2 pivot) {
            const JointDef common{.break_force = def.break_force,
                                  .name = detail::preset::numbered_name(def.name, joints_.size()),
                                  .user_data = def.user_data};
            joints_.push_back(world.add_revolute_joint({.a = a, .b = b, .anchor = pivot, .motor = drag}, common));
        };
        if (def.from.held()) hinge(holder_of(world, def.from), links.front(), plan.pivots.front());
        for (std::size_t i = 1; i < links.size(); ++i) hinge(links[i - 1], links[i], plan.pivots[i]);
        if (def.to.held()) hinge(links.back(), holder_of(world, def.to), plan.pivots.back());
    }

    std::vector<RevoluteJoint> joints_;
    float link_length_ = 0;
};

inline Chain add_chain(World& world, const ChainDef& def) {
    return {"add_chain", world, def, {.link_length = 0.3f, .width = 0.1f, .joint_friction = 0.1f, .damping = 0.1f}};
}

/// Finer than a chain, and slowed more by the air.
inline Chain add_rope(World& world, const ChainDef& def) {
    return {"add_rope", world, def, {.link_length = 0.2f, .width = 0.05f, .joint_friction = 0.1f, .damping = 0.5f}};
}

/// Broad planks with stiff hinges. It has slack, as a taut bridge would need endless tension to carry anything.
inline Chain add_bridge(World& world, const ChainDef& def) {
    return {"add_bridge",
            world,
            def,
            {.link_length = 0.6f, .width = 0.2f, .slack = 0.02f, .joint_friction = 2, .damping = 0.5f}};
}

}  // namespace rigid::inline v1::presets::inline RIGID_FLAVOR
