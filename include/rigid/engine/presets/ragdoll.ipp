#include <rigid/engine/presets/builder.hpp>
#include <rigid/engine/presets/skeleton.hpp>
#include <rigid/geometry/piece.hpp>

#include <tuple>

namespace rigid::inline v1::presets {
namespace skeleton {
namespace {

using namespace detail::preset;

/// At full stiffness, the weight that would pull a limb down from level turns it by the inverse of this.
constexpr float grip = 12;

/// From the drawing to a part's frame.
Vec2 local(Vec2 scale, Vec2 drawn) { return {scale.x * drawn.x, scale.y * drawn.y}; }

void check_pose(const detail::Call& call, const RagdollPose& pose) {
    const detail::FieldPath outer{"pose"};
    for (const Hinge& hinge : hinges) check_value(call, {hinge.name, &outer}, pose.*hinge.angle, detail::angle_range);
}

float distance_to(const Bone& bone, Vec2 scale, Vec2 local_point) {
    float gap = unlimited;
    for (const Capsule& shape : {bone.limb, bone.extra}) {
        const Vec2 nearest = detail::nearest_on_segment(local(scale, shape.from), local(scale, shape.to), local_point);
        gap = minimum(gap, distance(local_point, nearest) - absolute(scale.x) * shape.radius);
    }
    return maximum(gap, 0);
}

/// What a hinge's Spring takes for its mass: the inertia of turning one free body against the other.
float hinge_inertia(Body a, Body b, Vec2 pivot) {
    const float reduced = 1 / (1 / a.mass() + 1 / b.mass());
    const Vec2 arm_a = pivot - a.center_of_mass(), arm_b = pivot - b.center_of_mass();
    const float together = a.inertia() + b.inertia() + reduced * distance_squared(arm_a, arm_b);
    const float coupling = b.inertia() + reduced * dot(arm_b, arm_b - arm_a);
    return b.inertia() + reduced * length_squared(arm_b) - coupling * (coupling / together);
}

void add_parts(Builder& builder, const RagdollDef& def, const Frame& frame, Vec2 scale) {
    const float size = absolute(scale.x);
    for (const Bone& bone : bones) {
        const Body body = builder.add_body(bone.name, {.position = frame.point(size * bone.pivot),
                                                       .angle = frame.angle,
                                                       .linear_damping = def.linear_damping,
                                                       .angular_damping = def.angular_damping});
        for (const Capsule& shape : {bone.limb, bone.extra}) {
            if (shape.radius == 0) continue;
            body.add(capsule(local(scale, shape.from), local(scale, shape.to), size * shape.radius),
                     builder.grouped(def.material));
        }
    }
}

/// While the doll is straight, so that a joint's angle is measured from there. Also gives its stiffest spring.
std::pair<RevoluteJoint, Spring> add_hinge(const Builder& builder, const RagdollDef& def, const Ragdoll& doll,
                                           const Hinge& hinge, Vec2 scale) {
    const Body parent = doll.part(hinge.parent), child = doll.part(hinge.child);
    const Vec2 pivot = child.position();

    std::array limb{child, Body{}};
    for (const Hinge& next : hinges) {
        if (next.parent == hinge.child) limb[1] = doll.part(next.child);
    }
    const float limb_mass = total_mass(limb), limb_reach = distance(mean_by_mass(limb, &Body::center_of_mass), pivot);

    // A leg's joint balances half of the body on a lever as long as the thigh.
    const float thigh_length = length(local(scale, knee_pivot));
    const float load = hinge.kind.bears_weight ? doll.mass() / 2 : limb_mass;
    const float reach = hinge.kind.bears_weight ? thigh_length : maximum(limb_reach, thigh_length / 10);
    const Spring spring = spring_for_load({pendulum_hz(grip * builder.gravity, reach), def.damping_ratio},
                                          load * reach * reach / hinge_inertia(parent, child, pivot));

    const Range limits = hinge.kind.limits;
    const RevoluteJoint joint = builder.world().add_revolute_joint(
        {.a = parent,
         .b = child,
         .limits = scale.x * scale.y * hinge.kind.sense > 0 ? limits : Range{-limits.upper, -limits.lower},
         .motor = {.max_force = def.joint_friction * limb_mass * builder.gravity * limb_reach}},
        {.break_force = def.break_force, .name = builder.part_name(hinge.name), .user_data = def.user_data});
    return {joint, spring};
}

}  // namespace
}  // namespace skeleton

Ragdoll add_ragdoll(World& world, const RagdollDef& def) {
    using namespace detail::preset;
    using skeleton::hinges;
    Ragdoll doll;
    Builder builder{"add_ragdoll", world, def, doll};
    builder.check("position", def.position, place_range);
    const float height = builder.size("height", def.height, skeleton::drawn_height);
    builder.check("facing", def.facing);
    skeleton::check_pose(builder, def.pose);
    builder.check("stiffness", def.stiffness, {0, 1});
    builder.check("damping_ratio", def.damping_ratio, ratio_range);
    builder.check("joint_friction", def.joint_friction, ratio_range);
    builder.check("angle", def.angle, detail::angle_range);
    builder.check("velocity", def.velocity, velocity_range);
    builder.check("angular_velocity", def.angular_velocity, detail::angle_range);
    builder.not_negative("linear_damping", def.linear_damping);
    builder.not_negative("angular_damping", def.angular_damping);
    builder.check_material("material", def.material, height, true);
    builder.check("break_force", def.break_force, field_range::bound);

    const Frame frame{def.position, builder.up(def.up), def.facing, def.angle};
    doll.scale_ = (height / skeleton::drawn_height) * frame.mirror;
    doll.handedness_ = frame.handedness();
    builder.build(ragdoll_part_count, [&] {
        skeleton::add_parts(builder, def, frame, doll.scale_);
        doll.group_ = builder.grouped(def.material).filter.group;
        for (std::size_t i = 0; i < hinges.size(); ++i)
            std::tie(doll.joints_[i], doll.springs_[i]) =
                skeleton::add_hinge(builder, def, doll, hinges[i], doll.scale_);

        for (std::size_t i = 0; i < hinges.size(); ++i) {
            const float angle = doll.part(hinges[i].parent).angle() + doll.handedness_ * hinges[i].angle_in(def.pose);
            doll.part(hinges[i].child).teleport(doll.joints_[i].anchor_a(), angle);
        }
        doll.set_target_pose(def.pose);
        doll.set_stiffness(def.stiffness);

        const Vec2 center = doll.center_of_mass();
        for (const Body body : doll.bodies()) {
            body.set_velocity(def.velocity + def.angular_velocity * perp(body.center_of_mass() - center));
            body.set_angular_velocity(def.angular_velocity);
        }
    });
    return doll;
}

Body Ragdoll::part(RagdollPart which) const {
    detail::Call{"Ragdoll::part"}.one_of("the part", which, RagdollPart::FrontForearm);
    return body_at(static_cast<std::size_t>(which));
}

RevoluteJoint Ragdoll::joint(RagdollJoint which) const {
    detail::Call{"Ragdoll::joint"}.one_of("the joint", which, RagdollJoint::BackKnee);
    return joints_[static_cast<std::size_t>(which)];
}

std::optional<RagdollPart> Ragdoll::part_of(Body body) const {
    for (std::size_t i = 0; i < bodies().size(); ++i) {
        if (body == bodies()[i]) return static_cast<RagdollPart>(i);
    }
    return std::nullopt;
}

RagdollPose Ragdoll::pose() const { return pose_by("Ragdoll::pose", &RevoluteJoint::angle); }
RagdollPose Ragdoll::target_pose() const { return pose_by("Ragdoll::target_pose", &RevoluteJoint::target); }

RagdollPose Ragdoll::pose_by(std::string_view call_name, float (RevoluteJoint::*angle)() const) const {
    const detail::ToolkitCall call{call_name, world_key()};
    RagdollPose angles;
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        const skeleton::Hinge& hinge = skeleton::hinges[i];
        if (joints_[i]) angles.*hinge.angle = handedness_ * hinge.kind.sense * (joints_[i].*angle)();
    }
    return angles;
}

float Ragdoll::stiffness() const {
    const detail::ToolkitCall call{"Ragdoll::stiffness", world_key()};
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        if (joints_[i]) return minimum(joints_[i].spring().hz / springs_[i].hz, 1);
    }
    return 0;
}

void Ragdoll::set_target_pose(const RagdollPose& pose) const {
    const detail::ToolkitCall call{"Ragdoll::set_target_pose", world_key()};
    skeleton::check_pose(call, pose);
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        if (joints_[i]) joints_[i].set_target(handedness_ * skeleton::hinges[i].angle_in(pose));
    }
}

void Ragdoll::set_stiffness(float stiffness) const {
    const detail::ToolkitCall call{"Ragdoll::set_stiffness", world_key()};
    call.check("stiffness", stiffness, {0, 1});
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        if (joints_[i]) joints_[i].set_spring({stiffness * springs_[i].hz, springs_[i].damping_ratio});
    }
}

void Ragdoll::apply_impulse(Vec2 impulse, Vec2 world_point) const {
    const detail::ToolkitCall call{"Ragdoll::apply_impulse", world_key()};
    call.finite("impulse", impulse);
    call.position("world_point", world_point);
    Body struck;
    float nearest = unlimited;
    for (std::size_t i = 0; i < bodies().size(); ++i) {
        if (!bodies()[i]) continue;
        const float gap = skeleton::distance_to(skeleton::bones[i], scale_, bodies()[i].local_point(world_point));
        if (gap > nearest) continue;
        nearest = gap;
        struck = bodies()[i];
    }
    if (struck) struck.apply_impulse(impulse, world_point);
}

}  // namespace rigid::inline v1::presets
