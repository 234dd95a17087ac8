// A character's shape and settings: their defaults, and their checks.
#pragma once

#include <rigid/character/types.hpp>
#include <rigid/detail/check.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::character {

/// A centimetre: half the default contact margin, so that what the character is flush with touches its collider.
[[nodiscard]] inline float skin_in(const World& world) { return 0.01f * world.units_per_meter(); }

/// The collider's shape.
[[nodiscard]] inline Shape core_of(CharacterShape shape, Vec2 size, float skin) {
    if (shape == CharacterShape::Box) return box(size.x - 2 * skin, size.y - 2 * skin);
    const float radius = 0.5f * minimum(size.x, size.y);
    const Vec2 end = 0.5f * size - Vec2{radius, radius};
    return length(end) < 0.01f * skin ? circle(radius - skin) : capsule(-end, end, radius - skin);
}

inline void check_size(const Check& check, Vec2 size, float meter) {
    const float largest = minimum(1e3f * meter, max_coordinate / 8);
    check.within("size.x", size.x, 0.05f * meter, largest);
    check.within("size.y", size.y, 0.05f * meter, largest);
}

/// Checked, and with no field empty.
[[nodiscard]] inline CharacterSettings completed(const Check& check, CharacterSettings settings, Vec2 size,
                                                 float meter) {
    const auto fill = [&](std::string_view name, std::optional<float>& field, float usual, float highest) {
        field = field.value_or(usual);
        check.not_negative(name, *field, highest);
    };
    fill("jump_height", settings.jump_height, 1.2f * meter, 1e4f * meter);
    check.within("jump_cut", settings.jump_cut, 0, 1);
    check.not_negative("coyote_time", settings.coyote_time);
    check.not_negative("jump_buffer", settings.jump_buffer);
    fill("acceleration", settings.acceleration, 60 * meter, unlimited);
    fill("air_acceleration", settings.air_acceleration, 30 * meter, unlimited);
    check.finite("gravity_scale", settings.gravity_scale, 1e3f);
    check.not_negative("max_fall_speed", settings.max_fall_speed, unlimited);
    check.within("max_slope", settings.max_slope, 0, radians(85));
    fill("step_height", settings.step_height, 0.3f * meter, 1e3f * meter);
    fill("snap_distance", settings.snap_distance, 0.3f * meter, 1e3f * meter);
    settings.mass = settings.mass.value_or(size.x * size.y);
    check.within("mass", *settings.mass, 1e-12f, 1e12f);
    fill("push_force", settings.push_force, *settings.mass * 20 * meter, unlimited);
    return settings;
}

/// A state may have come from a file or a peer.
[[nodiscard]] inline CharacterState checked(const Check& check, CharacterState state, float meter) {
    check.one_of("shape", state.shape, CharacterShape::Box);
    check_size(check, state.size, meter);
    state.settings = completed(check, state.settings, state.size, meter);
    check.within("dt", state.dt, state.step == 0 ? 0 : 1e-9f, 100);
    constexpr float farthest = 1e4f * max_magnitude;  // A last move may have led far out of range.
    check.finite("position", state.position, farthest);
    check.finite("own_velocity", state.own_velocity);
    check.finite("carried", state.carried);
    for (const CharacterState::Touch& touch : {state.ground, state.wall, state.ceiling, state.crush}) {
        check.finite("a touch's point", touch.point, farthest);
        check.finite("a touch's normal", touch.normal, 2);
        check.finite("a touch's velocity", touch.velocity);
    }
    for (const CharacterState::Sighting& sighting : state.sightings) {
        for (const Pose& pose : {sighting.seen, sighting.expected}) {
            check.finite("a sighting's position", pose.position, farthest);
            check.finite("a sighting's angle", pose.angle, 1e30f);
        }
        check.finite("a sighting's travel", sighting.travel, farthest);
    }
    check.not_negative("coyote_left", state.coyote_left);
    check.not_negative("buffer_left", state.buffer_left);
    return state;
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::character
