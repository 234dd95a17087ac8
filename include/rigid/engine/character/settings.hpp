// A character's settings and state: their table, their defaults and their checks.
#pragma once

#include <rigid/character/types.hpp>
#include <rigid/engine/toolkit/toolkit_call.hpp>

namespace rigid::inline v1 {

constexpr EnumNames<2> names_of(CharacterShape /*value*/) { return {"capsule", "box"}; }

template <class Visit>
constexpr void list_fields(FieldsOf<CharacterSettings> /*def*/, Visit&& visit) {
    visit(Field{"jump_height", &CharacterSettings::jump_height, {.range = field_range::not_negative}});
    visit(Field{"jump_cut", &CharacterSettings::jump_cut, {.range = {0, 1}}});
    visit(Field{"coyote_time", &CharacterSettings::coyote_time, {.range = field_range::not_negative}});
    visit(Field{"jump_buffer", &CharacterSettings::jump_buffer, {.range = field_range::not_negative}});
    visit(Field{"acceleration", &CharacterSettings::acceleration, {.range = field_range::bound}});
    visit(Field{"air_acceleration", &CharacterSettings::air_acceleration, {.range = field_range::bound}});
    visit(Field{"gravity_scale", &CharacterSettings::gravity_scale, {.range = {-1e3f, 1e3f}}});
    visit(Field{"max_fall_speed", &CharacterSettings::max_fall_speed, {.range = field_range::bound}});
    visit(Field{"max_slope", &CharacterSettings::max_slope, {.range = {0, radians(85)}}});
    visit(Field{"step_height", &CharacterSettings::step_height, {.range = field_range::not_negative}});
    visit(Field{"snap_distance", &CharacterSettings::snap_distance, {.range = field_range::not_negative}});
    visit(Field{"mass", &CharacterSettings::mass, {.range = {1e-12f, 1e12f}}});
    visit(Field{"push_force", &CharacterSettings::push_force, {.range = field_range::bound}});
}

namespace detail::character {

inline void check_size(const ToolkitCall& call, Vec2 size) {
    const float meter = call.world().units_per_meter();
    const FieldRange range{0.05f * meter, minimum(1e3f * meter, max_coordinate / 8)};
    call.check("size.x", size.x, range);
    call.check("size.y", size.y, range);
}

/// Checked, and with no field empty.
inline CharacterSettings with_defaults(const ToolkitCall& call, CharacterSettings settings, Vec2 size) {
    const float meter = call.world().units_per_meter();
    settings.jump_height = call.value_or("jump_height", settings.jump_height, 1.2f * meter, {0, 1e4f * meter});
    settings.acceleration = settings.acceleration.value_or(60 * meter);
    settings.air_acceleration = settings.air_acceleration.value_or(30 * meter);
    settings.step_height = call.value_or("step_height", settings.step_height, 0.3f * meter, {0, 1e3f * meter});
    settings.snap_distance = call.value_or("snap_distance", settings.snap_distance, 0.3f * meter, {0, 1e3f * meter});
    settings.mass = settings.mass.value_or(size.x * size.y);
    settings.push_force = settings.push_force.value_or(*settings.mass * 20 * meter);
    check_fields(call, settings);
    return settings;
}

/// A state may have come from a file or a peer.
inline CharacterState checked(const ToolkitCall& call, CharacterState state) {
    call.check("shape", state.shape);
    check_size(call, state.size);
    state.settings = with_defaults(call, state.settings, state.size);
    call.check("dt", state.dt, {state.step == 0 ? 0 : 1e-9f, 100});
    constexpr FieldRange reach{-1e4f * max_magnitude, 1e4f * max_magnitude};  // A move may have led out of range.
    call.check("position", state.position, reach);
    call.check("own_velocity", state.own_velocity);
    call.check("carried", state.carried);
    for (const CharacterState::Touch& touch : {state.ground, state.wall, state.ceiling, state.crush}) {
        call.check("a touch's point", touch.point, reach);
        call.check("a touch's normal", touch.normal, {-2, 2});
        call.check("a touch's velocity", touch.velocity);
    }
    for (const CharacterState::CachedPose& cached : state.cached_poses) {
        for (const Pose& pose : {cached.seen, cached.expected}) {
            call.check("a cached pose's position", pose.position, reach);
            call.check("a cached pose's angle", pose.angle, {-1e30f, 1e30f});
        }
        call.check("a cached pose's travel", cached.travel, reach);
    }
    call.not_negative("coyote_left", state.coyote_left);
    call.not_negative("buffer_left", state.buffer_left);
    return state;
}

}  // namespace detail::character
}  // namespace rigid::inline v1
