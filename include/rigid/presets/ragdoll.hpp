#pragma once

#include <rigid/presets/assembly.hpp>

#include <array>

namespace rigid::inline v1::presets {

/// In draw order, farthest first. Front limbs are those nearer the viewer.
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

/// Its bodies are ten parts, in the order of RagdollPart, on nine hinges.
class Ragdoll : public Assembly {
public:
    /// Its origin is the joint that it hangs from; the torso's is the hip.
    [[nodiscard]] Body part(RagdollPart which) const;
    [[nodiscard]] RevoluteJoint joint(RagdollJoint which) const;
    [[nodiscard]] const std::array<RevoluteJoint, ragdoll_joint_count>& joints() const { return joints_; }
    [[nodiscard]] std::optional<RagdollPart> part_of(Body body) const;
    /// Give it to another ragdoll's filter, and the two pass through each other.
    [[nodiscard]] std::int32_t group() const { return group_; }

    [[nodiscard]] RagdollPose pose() const;  ///< The angles now; zero for a joint that is gone.
    /// The pose that stiffness draws it to. A limp ragdoll does not move.
    [[nodiscard]] RagdollPose target_pose() const;
    [[nodiscard]] float stiffness() const;  ///< Zero if no joint is left.
    void set_target_pose(const RagdollPose& pose) const;
    void set_stiffness(float stiffness) const;

    /// Strikes the part nearest to the point; of several that contain it, the one drawn last.
    void apply_impulse(Vec2 impulse, Vec2 world_point) const;

private:
    friend Ragdoll add_ragdoll(World& world, const RagdollDef& def);

    [[nodiscard]] RagdollPose pose_by(std::string_view call_name, float (RevoluteJoint::*angle)() const) const;

    std::array<RevoluteJoint, ragdoll_joint_count> joints_{};
    std::array<Spring, ragdoll_joint_count> springs_{};  ///< At full stiffness.
    Vec2 scale_{1, 1};                                   ///< From the drawing to a part's frame; negative mirrors.
    float handedness_ = 1;
    std::int32_t group_ = 0;
};

Ragdoll add_ragdoll(World& world, const RagdollDef& def);

}  // namespace rigid::inline v1::presets
