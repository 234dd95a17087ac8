// A person 1.7 m tall, drawn facing +x with y up and every joint straight. The hip is the origin.
#pragma once

#include <rigid/presets/ragdoll.hpp>

#include <array>
#include <string_view>

namespace rigid::inline v1::presets::skeleton {

inline constexpr float drawn_height = 1.7f;

/// A capsule, measured from its bone's pivot.
struct Capsule {
    Vec2 from{}, to{};
    float radius = 0;
};

struct Bone {
    std::string_view name{};
    Vec2 pivot{};
    Capsule limb{};
    Capsule extra{};  ///< A neck or a foot, if it has a radius.
};

inline constexpr Vec2 shoulder_pivot{0, 0.45f}, elbow_pivot{0, 0.16f}, knee_pivot{0, -0.42f};
inline constexpr Capsule upper_arm{{}, {0, -0.29f}, 0.045f}, forearm{{}, {0, -0.35f}, 0.036f};
inline constexpr Capsule thigh{{0, -0.02f}, {0, -0.4f}, 0.07f}, shin{{}, {0, -0.41f}, 0.05f};

/// There are no ankles, so each foot is set to lie flat on the floor when its leg has these angles.
constexpr Capsule foot(float hip_angle, float knee_angle) {
    constexpr float radius = 0.035f;
    const float knee_height = ragdoll_hip_height * drawn_height + rotate(rotation(hip_angle), knee_pivot).y;
    const Rot slant = rotation(hip_angle - knee_angle);
    const Vec2 ankle{0, (radius - knee_height) / slant.cos};
    return {ankle + unrotate(slant, {-0.04f, 0}), ankle + unrotate(slant, {0.15f, 0}), radius};
}

/// In the order of RagdollPart.
inline constexpr std::array<Bone, ragdoll_part_count> bones{{
    {"back_upper_arm", shoulder_pivot, upper_arm},
    {"back_forearm", elbow_pivot, forearm},
    {"back_thigh", {}, thigh},
    {"back_shin", knee_pivot, shin, foot(standing_pose.back_hip, standing_pose.back_knee)},
    {"torso", {}, {{0, 0.05f}, {0, 0.41f}, 0.115f}},
    {"head", {0, 0.53f}, {{0.015f, 0.165f}, {0.015f, 0.165f}, 0.105f}, {{}, {0, 0.08f}, 0.045f}},
    {"front_thigh", {}, thigh},
    {"front_shin", knee_pivot, shin, foot(standing_pose.front_hip, standing_pose.front_knee)},
    {"front_upper_arm", shoulder_pivot, upper_arm},
    {"front_forearm", elbow_pivot, forearm},
}};

struct HingeKind {
    Range limits{};             ///< Of the pose's angle.
    float sense = 1;            ///< Of the turn that a positive angle makes in the drawing.
    bool bears_weight = false;  ///< It holds up the body, not just its own limb.
};

inline constexpr HingeKind neck{{-0.7f, 0.8f}, -1}, shoulder{{-1, 3}, 1}, elbow{{0, 2.5f}, 1};
inline constexpr HingeKind hip{{-0.45f, 2.1f}, 1, true}, knee{{0, 2.4f}, -1, true};

struct Hinge {
    std::string_view name{};
    RagdollPart parent{}, child{};
    float RagdollPose::* angle = nullptr;
    HingeKind kind{};

    constexpr float angle_in(const RagdollPose& pose) const {
        return kind.sense * clamp(pose.*angle, kind.limits.lower, kind.limits.upper);
    }
};

/// In the order of RagdollJoint, which has parents before children.
inline constexpr std::array<Hinge, ragdoll_joint_count> hinges{{
    {"neck", RagdollPart::Torso, RagdollPart::Head, &RagdollPose::neck, neck},
    {"front_shoulder", RagdollPart::Torso, RagdollPart::FrontUpperArm, &RagdollPose::front_shoulder, shoulder},
    {"front_elbow", RagdollPart::FrontUpperArm, RagdollPart::FrontForearm, &RagdollPose::front_elbow, elbow},
    {"back_shoulder", RagdollPart::Torso, RagdollPart::BackUpperArm, &RagdollPose::back_shoulder, shoulder},
    {"back_elbow", RagdollPart::BackUpperArm, RagdollPart::BackForearm, &RagdollPose::back_elbow, elbow},
    {"front_hip", RagdollPart::Torso, RagdollPart::FrontThigh, &RagdollPose::front_hip, hip},
    {"front_knee", RagdollPart::FrontThigh, RagdollPart::FrontShin, &RagdollPose::front_knee, knee},
    {"back_hip", RagdollPart::Torso, RagdollPart::BackThigh, &RagdollPose::back_hip, hip},
    {"back_knee", RagdollPart::BackThigh, RagdollPart::BackShin, &RagdollPose::back_knee, knee},
}};

}  // namespace rigid::inline v1::presets::skeleton
