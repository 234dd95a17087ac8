// A character moves before the step, so it must foresee where the step will leave the bodies around it. What it gets
// wrong, it makes up for in its next move.
#pragma once

#include <rigid/character/types.hpp>
#include <rigid/limits.hpp>
#include <rigid/world.hpp>

#include <optional>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::character {

[[nodiscard]] inline Vec2 within(Vec2 value, float bound) { return clamp(value, {-bound, -bound}, {bound, bound}); }
[[nodiscard]] inline Vec2 in_range(Vec2 point) { return within(point, max_coordinate); }

/// How a body moves, as the character sees it.
struct Course {
    Pose from{};  ///< Where the last move took it to be by now.
    Pose to{};    ///< Where this move takes it to be after the step.
    Vec2 pivot{}, velocity{};
    float spin = 0;
    Vec2 travel{};  ///< Measured over the last step, at the character.

    [[nodiscard]] Vec2 velocity_at(Vec2 point) const {
        return within(velocity + spin * perp(point - pivot), max_magnitude);
    }
};

/// How far a point that is fixed to a body goes between two of its poses.
[[nodiscard]] inline Vec2 shift_at(Vec2 point, Pose from, Pose to) {
    const Vec2 arm = point - from.position;
    return (to.position - from.position) + (rotate(rotation(to.angle - from.angle), arm) - arm);
}

class Forecast {
public:
    /// Of a world that stands still.
    Forecast() = default;
    Forecast(const CharacterState& last, Vec2 up, float dt, float meter)
        : sightings_(last.sightings),
          ground_(last.ground.body),
          position_(last.position),
          up_(up),
          dt_(dt),
          last_dt_(last.dt),
          meter_(meter) {}

    [[nodiscard]] Course course_of(Body body) const {
        const Pose now = body.pose();
        Course course{.from = now, .to = now};
        const BodyType type = body.type();
        if (type == BodyType::Static || dt_ == 0) return course;

        course.pivot = body.center_of_mass();
        course.velocity = body.velocity();
        course.spin = body.angular_velocity();
        if (const std::optional<MoveTarget> target = body.move_target()) return aimed_at(*target, body, course);
        const bool driven = course.velocity != Vec2{} || course.spin != 0;
        recall(body, course, !driven && type == BodyType::Kinematic);

        // A guess at anything but the ground does more harm than being a step late: the character's body, which nothing
        // can stop, would ram a crate that has met a wall, and two characters would give way to each other for ever.
        if (body.id() == ground_ || (driven && type == BodyType::Kinematic)) {
            Vec2 shift = dt_ * course.velocity;
            if (type == BodyType::Dynamic) shift -= minimum(dot(shift, up_), 0) * up_;
            const Pose turned{course.pivot + shift, dt_ * course.spin};
            course.to = {now.position + shift_at(now.position, {course.pivot, 0}, turned), now.angle + turned.angle};
        }
        return course;
    }

private:
    [[nodiscard]] Course aimed_at(const MoveTarget& target, Body body, Course course) const {
        const Pose now = course.to;
        recall(body, course, false);
        const float rest = 1 - 1 / static_cast<float>(target.steps);
        course.to = {target.pose.position - rest * (target.pose.position - now.position),
                     target.pose.angle - rest * (target.pose.angle - now.angle)};
        course.pivot = now.position;
        course.velocity = (course.to.position - now.position) / dt_;
        course.spin = (course.to.angle - now.angle) / dt_;
        return course;
    }

    void recall(Body body, Course& course, bool measure_velocity) const {
        const Pose now = course.to;
        for (const CharacterState::Sighting& sighting : sightings_) {
            if (sighting.body != body.id()) continue;
            const bool teleported = length(shift_at(position_, sighting.expected, now)) > meter_;
            if (teleported) return;
            course.from = sighting.expected;
            course.travel = shift_at(position_, sighting.seen, now);
            // A single jolt is no velocity.
            if (measure_velocity && distance(course.travel, sighting.travel) < 0.5f * length(course.travel)) {
                course.pivot = now.position;
                course.velocity = (now.position - sighting.seen.position) / last_dt_;
                course.spin = angle_difference(sighting.seen.angle, now.angle) / last_dt_;
            }
        }
    }

    CharacterState::Sightings sightings_{};
    BodyId ground_{};
    Vec2 position_{}, up_{};
    float dt_ = 0, last_dt_ = 0, meter_ = 1;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::character
