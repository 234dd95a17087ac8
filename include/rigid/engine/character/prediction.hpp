// A character moves before the step, so it must predict where the step will leave the bodies around it. What it gets
// wrong, it makes up for in its next move.
#pragma once

#include <rigid/character/types.hpp>
#include <rigid/world.hpp>

#include <optional>

namespace rigid::inline v1::detail::character {

inline Vec2 clamp_components(Vec2 value, float bound) { return clamp(value, {-bound, -bound}, {bound, bound}); }
inline Vec2 clamp_position(Vec2 point) { return clamp_components(point, max_coordinate); }

/// How a body moves, as the character sees it.
struct PlatformMotion {
    Pose from{};  ///< Where the last move took it to be by now.
    Pose to{};    ///< Where this move takes it to be after the step.
    Vec2 pivot{}, velocity{};
    float spin = 0;
    Vec2 travel{};  ///< Measured over the last step, at the character.

    Vec2 velocity_at(Vec2 point) const {
        return clamp_components(velocity + spin * perp(point - pivot), max_magnitude);
    }
};

/// How far a point that is fixed to a body goes between two of its poses.
inline Vec2 shift_at(Vec2 point, Pose from, Pose to) {
    const Vec2 arm = point - from.position;
    return (to.position - from.position) + (rotate(rotation(to.angle - from.angle), arm) - arm);
}

class Predictor {
public:
    /// Of a world that stands still.
    Predictor() = default;
    Predictor(const CharacterState& last, Vec2 up, float dt, float meter)
        : cached_poses_(last.cached_poses),
          ground_(last.ground.body),
          position_(last.position),
          up_(up),
          dt_(dt),
          last_dt_(last.dt),
          meter_(meter) {}

    PlatformMotion motion_of(Body body) const {
        const Pose now = body.pose();
        PlatformMotion motion{.from = now, .to = now};
        const BodyType type = body.type();
        if (type == BodyType::Static || dt_ == 0) return motion;

        motion.pivot = body.center_of_mass();
        motion.velocity = body.velocity();
        motion.spin = body.angular_velocity();
        if (const std::optional<MoveTarget> target = body.move_target()) return toward_target(*target, body, motion);
        const bool driven = motion.velocity != Vec2{} || motion.spin != 0;
        apply_cached_pose(body, motion, !driven && type == BodyType::Kinematic);

        // A guess at anything but the ground does more harm than being a step late: the character's body, which nothing
        // can stop, would ram a crate that has met a wall, and two characters would give way to each other for ever.
        if (body.id() == ground_ || (driven && type == BodyType::Kinematic)) {
            Vec2 shift = dt_ * motion.velocity;
            if (type == BodyType::Dynamic) shift -= minimum(dot(shift, up_), 0) * up_;
            const Pose turned{motion.pivot + shift, dt_ * motion.spin};
            motion.to = {now.position + shift_at(now.position, {motion.pivot, 0}, turned), now.angle + turned.angle};
        }
        return motion;
    }

private:
    PlatformMotion toward_target(const MoveTarget& target, Body body, PlatformMotion motion) const {
        const Pose now = motion.to;
        apply_cached_pose(body, motion, false);
        const float rest = 1 - 1 / static_cast<float>(target.steps);
        motion.to = {target.pose.position - rest * (target.pose.position - now.position),
                     target.pose.angle - rest * (target.pose.angle - now.angle)};
        motion.pivot = now.position;
        motion.velocity = (motion.to.position - now.position) / dt_;
        motion.spin = (motion.to.angle - now.angle) / dt_;
        return motion;
    }

    void apply_cached_pose(Body body, PlatformMotion& motion, bool measure_velocity) const {
        const Pose now = motion.to;
        for (const CharacterState::CachedPose& cached : cached_poses_) {
            if (cached.body != body.id()) continue;
            const bool teleported = length(shift_at(position_, cached.expected, now)) > meter_;
            if (teleported) return;
            motion.from = cached.expected;
            motion.travel = shift_at(position_, cached.seen, now);
            // A single jolt is no velocity.
            if (measure_velocity && distance(motion.travel, cached.travel) < 0.5f * length(motion.travel)) {
                motion.pivot = now.position;
                motion.velocity = (now.position - cached.seen.position) / last_dt_;
                motion.spin = angle_difference(cached.seen.angle, now.angle) / last_dt_;
            }
        }
    }

    CharacterState::CachedPoses cached_poses_{};
    BodyId ground_{};
    Vec2 position_{}, up_{};
    float dt_ = 0, last_dt_ = 0, meter_ = 1;
};

}  // namespace rigid::inline v1::detail::character
