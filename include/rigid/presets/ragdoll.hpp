#pragma once

#include <rigid/presets/anatomy.hpp>
#include <rigid/presets/assembly.hpp>
#include <rigid/presets/detail/frame.hpp>
#include <rigid/presets/detail/skeleton.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace rigid::inline v1::presets {

struct RagdollDef {
    Vec2 position{};                ///< Of the hip: see ragdoll_hip_height.
    std::optional<float> height{};  ///< Default: 1.7 m.
    Facing facing = Facing::Right;
    RagdollPose pose = standing_pose;  ///< It starts in this, and stiffness draws it back.
    float stiffness = 0;               ///< 0 is limp, 1 holds the pose.
    float damping_ratio = 0.7f;        ///< Of the springs that stiffness sets.
    float joint_friction = 0.1f;       ///< 1 would just hold a limb out level.
    float angle = 0;                   ///< From upright, about the hip.
    Vec2 velocity{};                   ///< Of the centre of mass.
    float angular_velocity = 0;
    float linear_damping = 0, angular_damping = 0;  ///< Of each part.
    ColliderDef material{};                         ///< A filter with a group of 0 gets a fresh negative one.
    float break_force = unlimited;
    std::string name{};           ///< "guard" names the parts and joints "guard.head", "guard.neck" and so on.
    std::uint64_t user_data = 0;  ///< Of every part and joint.
    std::optional<Vec2> up{};     ///< Default: against gravity.

    friend bool operator==(const RagdollDef&, const RagdollDef&) = default;
};

}  // namespace rigid::inline v1::presets

namespace rigid::inline v1::presets::inline RIGID_FLAVOR {

/// Its bodies are ten parts, in the order of RagdollPart, on nine hinges.
class Ragdoll : public Assembly {
public:
    /// Its origin is the joint that it hangs from; the torso's is the hip.
    [[nodiscard]] Body part(RagdollPart which) const {
        Check{"Ragdoll::part"}.one_of("the part", which, RagdollPart::FrontForearm);
        return body_at(static_cast<std::size_t>(which));
    }
    [[nodiscard]] RevoluteJoint joint(RagdollJoint which) const {
        Check{"Ragdoll::joint"}.one_of("the joint", which, RagdollJoint::BackKnee);
        return joints_[static_cast<std::size_t>(which)];
    }
    [[nodiscard]] const std::array<RevoluteJoint, ragdoll_joint_count>& joints() const { return joints_; }

    [[nodiscard]] std::optional<RagdollPart> part_of(Body body) const {
        for (std::size_t i = 0; i < bodies().size(); ++i) {
            if (body == bodies()[i]) return static_cast<RagdollPart>(i);
        }
        return std::nullopt;
    }

    /// Give it to another ragdoll's filter, and the two pass through each other.
    [[nodiscard]] std::int32_t group() const { return group_; }

    /// The angles now; zero for a joint that is gone.
    [[nodiscard]] RagdollPose pose() const { return pose_by(&RevoluteJoint::angle); }
    /// The pose that stiffness draws it to. A limp ragdoll does not move.
    [[nodiscard]] RagdollPose target_pose() const { return pose_by(&RevoluteJoint::target); }
    /// Zero if no joint is left.
    [[nodiscard]] float stiffness() const {
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            if (joints_[i]) return minimum(joints_[i].spring().hz / muscles_[i].hz, 1);
        }
        return 0;
    }

    void set_target_pose(const RagdollPose& pose) const {
        check_pose({"Ragdoll::set_target_pose"}, pose);
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            if (joints_[i]) joints_[i].set_target(handedness_ * detail::preset::hinges[i].angle_in(pose));
        }
    }

    void set_stiffness(float stiffness) const {
        Check{"Ragdoll::set_stiffness"}.within("stiffness", stiffness, 0, 1);
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            if (joints_[i]) joints_[i].set_spring({stiffness * muscles_[i].hz, muscles_[i].damping_ratio});
        }
    }

    /// Strikes the part nearest to the point; of several that contain it, the one drawn last.
    void apply_impulse(Vec2 impulse, Vec2 world_point) const {
        const Check check{"Ragdoll::apply_impulse"};
        check.finite("impulse", impulse);
        check.position("world_point", world_point);
        Body struck;
        float nearest = unlimited;
        for (std::size_t i = 0; i < bodies().size(); ++i) {
            if (!bodies()[i]) continue;
            const float gap = gap_to(i, world_point);
            if (gap > nearest) continue;
            nearest = gap;
            struck = bodies()[i];
        }
        if (struck) struck.apply_impulse(impulse, world_point);
    }

private:
    using Check = detail::Check;
    using Flesh = detail::preset::Flesh;
    using Frame = detail::preset::Frame;
    using Hinge = detail::preset::Hinge;

    /// At full stiffness, the weight that would pull a limb down from level turns it by the inverse of this.
    static constexpr float grip = 12;

    friend Ragdoll add_ragdoll(World& world, const RagdollDef& def);

    static void check_pose(const Check& check, const RagdollPose& angles) {
        for (const Hinge& hinge : detail::preset::hinges)
            check.angle("pose." + std::string(hinge.name), angles.*hinge.angle);
    }

    [[nodiscard]] RagdollPose pose_by(float (RevoluteJoint::*angle)() const) const {
        RagdollPose angles;
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            const Hinge& hinge = detail::preset::hinges[i];
            if (joints_[i]) angles.*hinge.angle = handedness_ * hinge.kind.sense * (joints_[i].*angle)();
        }
        return angles;
    }

    [[nodiscard]] Vec2 local(Vec2 drawn) const { return {scale_.x * drawn.x, scale_.y * drawn.y}; }

    [[nodiscard]] float gap_to(std::size_t index, Vec2 world_point) const {
        const Vec2 point = bodies()[index].local_point(world_point);
        float gap = unlimited;
        for (const Flesh& flesh : {detail::preset::bones[index].flesh, detail::preset::bones[index].extra}) {
            const Vec2 from = local(flesh.from), along = local(flesh.to) - from;
            const float share = along == Vec2{} ? 0 : clamp(dot(point - from, along) / length_squared(along), 0, 1);
            gap = minimum(gap, distance(point, from + share * along) - absolute(scale_.x) * flesh.radius);
        }
        return maximum(gap, 0);
    }

    void add_parts(World& world, const RagdollDef& def, const Frame& frame) {
        const float scale = absolute(scale_.x);
        for (const detail::preset::Bone& bone : detail::preset::bones) {
            const Body body = add_body(world, {.position = frame.point(scale * bone.pivot),
                                               .angle = frame.angle,
                                               .linear_damping = def.linear_damping,
                                               .angular_damping = def.angular_damping,
                                               .name = detail::preset::part_name(def.name, bone.name),
                                               .user_data = def.user_data});
            const ColliderDef material = detail::preset::grouped(def.material, bodies()[0]);
            group_ = material.filter.group;
            for (const Flesh& flesh : {bone.flesh, bone.extra}) {
                if (flesh.radius > 0)
                    body.add(capsule(local(flesh.from), local(flesh.to), scale * flesh.radius), material);
            }
        }
    }

    /// While the doll is straight, so that a joint's angle is measured from there.
    void add_joint(World& world, const RagdollDef& def, std::size_t index) {
        const Hinge& hinge = detail::preset::hinges[index];
        const Body parent = part(hinge.parent), child = part(hinge.child);
        const Vec2 pivot = child.position();

        std::array limb{child, Body{}};
        for (const Hinge& next : detail::preset::hinges) {
            if (next.parent == hinge.child) limb[1] = part(next.child);
        }
        const float limb_mass = detail::preset::total_mass(limb);
        const float limb_reach = distance(detail::preset::mean_by_mass(limb, &Body::center_of_mass), pivot);

        // A leg's joint balances half of the body on a lever as long as the thigh.
        const float thigh_length = length(local(detail::preset::knee_pivot));
        const float load = hinge.kind.bears_weight ? mass() / 2 : limb_mass;
        const float reach = hinge.kind.bears_weight ? thigh_length : maximum(limb_reach, thigh_length / 10);
        const float gravity = detail::preset::design_gravity(world);
        muscles_[index] =
            detail::preset::spring_for_load({detail::preset::pendulum_hz(grip * gravity, reach), def.damping_ratio},
                                            load * reach * reach / detail::preset::hinge_inertia(parent, child, pivot));

        const Range limits = hinge.kind.limits;
        joints_[index] = world.add_revolute_joint(
            {.a = parent,
             .b = child,
             .limits = handedness_ * hinge.kind.sense > 0 ? limits : Range{-limits.upper, -limits.lower},
             .motor = {.max_force = def.joint_friction * limb_mass * gravity * limb_reach}},
            {.break_force = def.break_force,
             .name = detail::preset::part_name(def.name, hinge.name),
             .user_data = def.user_data});
    }

    void strike_pose(const RagdollPose& angles) const {
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            const Hinge& hinge = detail::preset::hinges[i];
            const float angle = part(hinge.parent).angle() + handedness_ * hinge.angle_in(angles);
            part(hinge.child).teleport(joints_[i].anchor_a(), angle);
        }
    }

    void launch(Vec2 linear, float angular) const {
        const Vec2 center = center_of_mass();
        for (const Body body : bodies()) {
            body.set_velocity(linear + angular * perp(body.center_of_mass() - center));
            body.set_angular_velocity(angular);
        }
    }

    std::array<RevoluteJoint, ragdoll_joint_count> joints_{};
    std::array<Spring, ragdoll_joint_count> muscles_{};  ///< At full stiffness.
    Vec2 scale_{1, 1};                                   ///< From the drawing to a part's frame; negative mirrors.
    float handedness_ = 1;
    std::int32_t group_ = 0;
};

inline Ragdoll add_ragdoll(World& world, const RagdollDef& def) {
    const detail::preset::DefCheck check{{"add_ragdoll"}};
    const float meter = world.units_per_meter();
    check.place("position", def.position);
    const float height = check.size("height", def.height.value_or(detail::preset::drawn_height * meter), meter);
    check.one_of("facing", def.facing, Facing::Left);
    Ragdoll::check_pose(check, def.pose);
    check.within("stiffness", def.stiffness, 0, 1);
    check.not_negative("damping_ratio", def.damping_ratio, 1e3f);
    check.not_negative("joint_friction", def.joint_friction, 1e3f);
    check.angle("angle", def.angle);
    check.finite("velocity", def.velocity, detail::preset::DefCheck::largest);
    check.finite("angular_velocity", def.angular_velocity, 1e6f);
    check.not_negative("linear_damping", def.linear_damping);
    check.not_negative("angular_damping", def.angular_damping);
    check.material("material", def.material, height);
    check.keeps_apart("material", def.material);
    check.not_negative("break_force", def.break_force, unlimited);
    const Vec2 up = detail::preset::up_in(check, world, def.up);

    const auto frame = detail::preset::Frame::of(def.position, up, def.facing, def.angle);
    Ragdoll doll;
    doll.scale_ = (height / detail::preset::drawn_height) * frame.mirror;
    doll.handedness_ = frame.handedness();
    doll.build(world, ragdoll_part_count, [&] {
        doll.add_parts(world, def, frame);
        for (std::size_t i = 0; i < ragdoll_joint_count; ++i) doll.add_joint(world, def, i);
        doll.strike_pose(def.pose);
        doll.set_target_pose(def.pose);
        doll.set_stiffness(def.stiffness);
        doll.launch(def.velocity, def.angular_velocity);
    });
    return doll;
}

}  // namespace rigid::inline v1::presets::inline RIGID_FLAVOR
