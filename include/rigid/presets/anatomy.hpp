// The names of a ragdoll's parts and joints, and its poses. Front limbs are those nearer the viewer.
#pragma once

#include <cstddef>

namespace rigid::inline v1::presets {

/// In draw order, farthest first.
enum class RagdollPart {
    BackUpperArm,
    BackForearm,
    BackThigh,
    BackShin,
    Torso,
    Head,
    FrontThigh,
    FrontShin,
    FrontUpperArm,
    FrontForearm,
};

enum class RagdollJoint {
    Neck,
    FrontShoulder,
    FrontElbow,
    BackShoulder,
    BackElbow,
    FrontHip,
    FrontKnee,
    BackHip,
    BackKnee
};

inline constexpr std::size_t ragdoll_part_count = 10, ragdoll_joint_count = 9;

/// How high the hip of a standing ragdoll is, as a share of its height.
inline constexpr float ragdoll_hip_height = 0.9f / 1.7f;

/// Radians from straight, the same for either facing. Positive nods the head, swings an arm or a thigh forward, and
/// bends an elbow or a knee. An angle beyond a joint's limits counts as the limit.
struct RagdollPose {
    float neck = 0;
    float front_shoulder = 0, front_elbow = 0, back_shoulder = 0, back_elbow = 0;
    float front_hip = 0, front_knee = 0, back_hip = 0, back_knee = 0;

    friend constexpr bool operator==(const RagdollPose&, const RagdollPose&) = default;
};

/// Both soles lie flat, a short stride apart. Both knees are ahead of the hip, so they buckle when it goes limp.
inline constexpr RagdollPose standing_pose{
    .front_shoulder = -0.35f,
    .front_elbow = 0.4f,
    .back_shoulder = 0.25f,
    .back_elbow = 0.5f,
    .front_hip = 0.24f,
    .front_knee = 0.2f,
    .back_hip = 0.12f,
    .back_knee = 0.38f,
};

/// Slumped, with every joint a little bent.
inline constexpr RagdollPose limp_pose{
    .neck = 0.5f,
    .front_shoulder = 0.15f,
    .front_elbow = 0.5f,
    .back_shoulder = -0.15f,
    .back_elbow = 0.3f,
    .front_hip = 0.5f,
    .front_knee = 0.8f,
    .back_hip = 0.25f,
    .back_knee = 0.6f,
};

}  // namespace rigid::inline v1::presets
