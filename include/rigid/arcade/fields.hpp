// One table for each of the arcade's defs, with the rules of <rigid/fields.hpp>.
#pragma once

#include <rigid/arcade/physics_world.hpp>
#include <rigid/fields.hpp>

namespace rigid::inline v1::arcade {

inline constexpr float smallest_size = 1e-6f;  ///< Of a body, of the bounds and of a cell.

template <class Visit>
constexpr void list_fields(FieldsOf<PhysicsWorldDef> /*def*/, Visit&& visit) {
    using Def = PhysicsWorldDef;
    visit(Field{"gravity", &Def::gravity});
    visit(Field{"hz", &Def::hz, {.range = {0.01f, 1e6f}}});
    visit(Field{"max_steps", &Def::max_steps, {.range = {1, 1e6f}}});
    visit(Field{"cell_size", &Def::cell_size, {.range = {smallest_size, max_magnitude}, .role = FieldRole::Host}});
    visit(Field{"bounds", &Def::bounds});
    visit(Field{"hit_threshold", &Def::hit_threshold, {.range = field_range::bound}});
    visit(Field{"memory", &Def::memory, {.role = FieldRole::Host}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<ArcadeBodyDef> /*def*/, Visit&& visit) {
    using Def = ArcadeBodyDef;
    visit(Field{"type", &Def::type, {}, &ArcadeBody::set_type});
    visit(Field{"position", &Def::position, {.range = field_range::coordinate, .role = FieldRole::Motion}});
    visit(Field{"size", &Def::size, {.range = field_range::size}, &ArcadeBody::set_size});
    visit(Field{"radius", &Def::radius, {.range = field_range::size}, &ArcadeBody::set_radius});
    visit(Field{"velocity", &Def::velocity, {.role = FieldRole::Motion}, &ArcadeBody::set_velocity});
    visit(Field{"acceleration", &Def::acceleration, {}, &ArcadeBody::set_acceleration});
    visit(Field{"drag", &Def::drag, {.range = field_range::bound}, &ArcadeBody::set_drag});
    visit(Field{"max_velocity", &Def::max_velocity, {.range = field_range::bound}, &ArcadeBody::set_max_velocity});
    visit(Field{"bounce", &Def::bounce, {.range = {0, 1}}, &ArcadeBody::set_bounce});
    visit(Field{"mass", &Def::mass, {.range = field_range::positive}, &ArcadeBody::set_mass});
    visit(Field{"gravity_scale", &Def::gravity_scale, {}, &ArcadeBody::set_gravity_scale});
    visit(Field{"filter", &Def::filter, {}, &ArcadeBody::set_filter});
    visit(Field{"sensor", &Def::sensor, {}, &ArcadeBody::set_sensor});
    visit(Field{"one_way", &Def::one_way, {}, &ArcadeBody::set_one_way});
    visit(Field{"user_data", &Def::user_data, {.role = FieldRole::Label}, &ArcadeBody::set_user_data});
    visit(Field{"max_slope", &Def::max_slope, {.range = {0, 1.5f}}, &ArcadeBody::set_max_slope});
    visit(Field{"ground_snap", &Def::ground_snap, {}, &ArcadeBody::set_ground_snap});
    visit(Field{"bounded", &Def::bounded, {}, &ArcadeBody::set_bounded});
    visit(Field{"enabled", &Def::enabled, {}, &ArcadeBody::set_enabled});
    visit(Field{"events", &Def::events, {}, &ArcadeBody::set_events});
}

}  // namespace rigid::inline v1::arcade
