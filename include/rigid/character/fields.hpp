// The tables of a character's fields, as <rigid/fields.hpp> has the core's.
#pragma once

#include <rigid/character/types.hpp>
#include <rigid/field_table.hpp>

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
    visit(Field{"corner_correction", &CharacterSettings::corner_correction, {.range = {0, max_coordinate}}});
    visit(Field{"ledge_forgiveness", &CharacterSettings::ledge_forgiveness, {.range = {0, max_coordinate}}});
    visit(Field{"ladders", &CharacterSettings::ladders});
}

template <class Visit>
constexpr void list_fields(FieldsOf<CharacterInput> /*def*/, Visit&& visit) {
    visit(Field{"velocity", &CharacterInput::velocity});
    visit(Field{"jump", &CharacterInput::jump});
    visit(Field{"drop", &CharacterInput::drop});
}

namespace detail {

template <class Visit>
constexpr void list_fields(FieldsOf<CharacterTouch> /*def*/, Visit&& visit) {
    visit(Field{"body", &CharacterTouch::body});
    visit(Field{"collider", &CharacterTouch::collider});
    visit(Field{"point", &CharacterTouch::point});
    visit(Field{"normal", &CharacterTouch::normal, {.range = {-2, 2}}});
    visit(Field{"velocity", &CharacterTouch::velocity});
    visit(Field{"surface_speed", &CharacterTouch::surface_speed});
}

template <class Visit>
constexpr void list_fields(FieldsOf<CharacterMotion> /*def*/, Visit&& visit) {
    visit(Field{"input", &CharacterMotion::input});
    visit(Field{"one_step", &CharacterMotion::one_step});
    visit(Field{"jump_asked", &CharacterMotion::jump_asked});
    visit(Field{"launched", &CharacterMotion::launched});
    visit(Field{"position", &CharacterMotion::position});
    visit(Field{"own_velocity", &CharacterMotion::own_velocity});
    visit(Field{"carried", &CharacterMotion::carried});
    visit(Field{"ground_pose", &CharacterMotion::ground_pose});
    visit(Field{"ground", &CharacterMotion::ground});
    visit(Field{"wall", &CharacterMotion::wall});
    visit(Field{"ceiling", &CharacterMotion::ceiling});
    visit(Field{"crush", &CharacterMotion::crush});
    visit(Field{"coyote_left", &CharacterMotion::coyote_left, {.range = field_range::not_negative}});
    visit(Field{"buffer_left", &CharacterMotion::buffer_left, {.range = field_range::not_negative}});
    visit(Field{"jump_held", &CharacterMotion::jump_held});
    visit(Field{"jumping", &CharacterMotion::jumping});
    visit(Field{"jumped", &CharacterMotion::jumped});
    visit(Field{"climbing", &CharacterMotion::climbing});
    visit(Field{"swinging", &CharacterMotion::swinging});
}

}  // namespace detail

template <class Visit>
constexpr void list_fields(FieldsOf<CharacterState> /*def*/, Visit&& visit) {
    visit(Field{"body", &CharacterState::body});
    visit(Field{"collider", &CharacterState::collider});
    visit(Field{"shape", &CharacterState::shape});
    visit(Field{"size", &CharacterState::size});
    visit(Field{"settings", &CharacterState::settings});
    visit(Field{"motion", &CharacterState::motion});
}

}  // namespace rigid::inline v1
