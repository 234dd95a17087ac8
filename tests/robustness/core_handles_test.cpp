#include <rigid/rigid.hpp>
#include <rigid/svg.hpp>

#include <type_traits>

#include "robustness/refusals.hpp"
#include "support/failing_heap.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// Any value will do, since the handle is looked at first.
template <class T>
auto some() {
    using Plain = std::remove_cvref_t<T>;
    if constexpr (std::is_same_v<Plain, Shape>) {
        return circle(1);
    } else if constexpr (std::is_same_v<Plain, Tuning>) {
        return Tuning{1};
    } else if constexpr (std::is_same_v<Plain, TileGrid>) {
        return TileGrid{1, 1, {1, 1}};
    } else if constexpr (std::is_same_v<Plain, DebugDraw>) {
        return SvgDraw{};
    } else {
        return Plain{};
    }
}

template <class... Arguments, class Object, class Method>
void call_with_some(Object& object, Method method) {
    [&](auto&&... arguments) { static_cast<void>((object.*method)(arguments...)); }(some<Arguments>()...);
}
template <class Object, class Result, class Class, class... Arguments>
void call_method(Object& object, Result (Class::*method)(Arguments...)) {
    call_with_some<Arguments...>(object, method);
}
template <class Object, class Result, class Class, class... Arguments>
void call_method(Object& object, Result (Class::*method)(Arguments...) const) {
    call_with_some<Arguments...>(object, method);
}

void check_refusal(ErrorCode code, int number, FunctionRef<void()> call) {
    CAPTURE(number);
    CHECK_THAT(complaint_of(call), StartsWith(std::string(to_string(code))));
}

template <class Object, class... Methods>
void check_each(ErrorCode code, Object& object, Methods... methods) {
    int number = 0;
    const auto check_one = [&](auto method) { check_refusal(code, ++number, [&] { call_method(object, method); }); };
    (check_one(methods), ...);
}

/// Picks one of a method's overloads.
template <class Signature, class Class>
auto overload(Signature Class::* method) {
    return method;
}

struct Handles {
    Body body{};
    Collider collider{};
    TileBody tiles{};
    DistanceJoint distance{};
    RevoluteJoint revolute{};
    PrismaticJoint prismatic{};
    WheelJoint wheel{};
    WeldJoint weld{};
    MouseJoint mouse{};
    MotorJoint motor{};
    GearJoint gear{};
    PulleyJoint pulley{};

    static Handles in(World& world) {
        const Body a = world.add({}, circle(1)), b = world.add({.position = {3, 0}}, circle(1));
        return {b,
                b.collider(),
                world.add_tile_grid(some<TileGrid>(), YAxis::Up),
                world.add_distance_joint({a, b}),
                world.add_revolute_joint({a, b}),
                world.add_prismatic_joint({a, b}),
                world.add_wheel_joint({a, b}),
                world.add_weld_joint({a, b}),
                world.add_mouse_joint({b}),
                world.add_motor_joint({a, b}),
                world.add_gear_joint({a, b}),
                world.add_pulley_joint({a, b})};
    }

    void check_all(ErrorCode code) const {
        check_each(code, body, &Body::world, &Body::add, &Body::collider, &Body::colliders, &Body::joints,
                   &Body::position, &Body::angle, &Body::pose, &Body::interpolated, &Body::transform,
                   &Body::center_of_mass, &Body::world_point, &Body::local_point, &Body::world_vector,
                   &Body::local_vector, &Body::velocity, &Body::velocity_at, &Body::angular_velocity, &Body::mass,
                   &Body::inertia, &Body::mass_data, &Body::bounds, &Body::contains, &Body::awake, &Body::move_target,
                   &Body::contacts, &Body::def, &Body::type, &Body::linear_damping, &Body::angular_damping,
                   &Body::gravity_scale, &Body::fixed_rotation, &Body::bullet, &Body::allow_sleep, &Body::enabled,
                   &Body::name, &Body::user_data, &Body::sleep_thresholds, &Body::locks, &Body::hand_set_mass,
                   &Body::set_name, &Body::set_user_data, &Body::set_type, &Body::set_enabled,
                   &Body::set_linear_damping, &Body::set_angular_damping, &Body::set_gravity_scale,
                   &Body::set_fixed_rotation, &Body::set_bullet, &Body::set_allow_sleep, &Body::set_sleep_thresholds,
                   &Body::set_locks, &Body::max_speed, &Body::set_max_speed, &Body::dominance, &Body::set_dominance,
                   &Body::set_mass, &Body::reset_mass, &Body::scale, &Body::set_velocity, &Body::set_angular_velocity,
                   &Body::apply_torque, &Body::apply_angular_impulse, &Body::kick, &Body::angular_kick,
                   &Body::accelerate, &Body::angular_accelerate, &Body::drop_through, &Body::wake, &Body::sleep,
                   &Body::describe, &Body::on_contact_begin, &Body::on_contact_stay, &Body::on_contact_end,
                   &Body::on_hit, &Body::on_moved, &Body::on_fell_asleep, &Body::on_woke, &Body::on_out_of_range);
        check_each(
            code, body, overload<void(Vec2) const>(&Body::teleport), overload<void(Vec2, float) const>(&Body::teleport),
            overload<void(Vec2) const>(&Body::move_to), overload<void(Vec2, float) const>(&Body::move_to),
            overload<void(Vec2) const>(&Body::apply_force), overload<void(Vec2, Vec2) const>(&Body::apply_force),
            overload<void(Vec2) const>(&Body::apply_impulse), overload<void(Vec2, Vec2) const>(&Body::apply_impulse));
        check_each(code, collider, &Collider::body, &Collider::shape, &Collider::bounds, &Collider::contains,
                   &Collider::def, &Collider::density, &Collider::friction, &Collider::restitution,
                   &Collider::rolling_resistance, &Collider::surface_speed, &Collider::filter, &Collider::sensor,
                   &Collider::one_way, &Collider::events, &Collider::user_data, &Collider::set_shape, &Collider::scale,
                   &Collider::set_density, &Collider::set_friction, &Collider::set_restitution,
                   &Collider::set_rolling_resistance, &Collider::set_surface_speed, &Collider::set_filter,
                   &Collider::set_sensor, &Collider::set_one_way, &Collider::set_events, &Collider::set_user_data,
                   &Collider::set_effect, &Collider::effect, &Collider::sees_sensors, &Collider::set_sees_sensors,
                   &Collider::solid_side, &Collider::set_solid_side, &Collider::set_edge_materials,
                   &Collider::edge_materials, &Collider::edge_material, &Collider::edge_at, &Collider::refilter);
        check_each(code, tiles, &TileBody::grid, &TileBody::y_axis, &TileBody::defaults, &TileBody::at, &TileBody::set,
                   &TileBody::fill, &TileBody::add_kind, &TileBody::set_kind, &TileBody::kind_of, &TileBody::cell_at,
                   &TileBody::cell_center);
        check_each(code, weld, &Joint::kind, &Joint::a, &Joint::b, &Joint::other, &Joint::anchor_a, &Joint::anchor_b,
                   &Joint::interpolated_anchor_a, &Joint::interpolated_anchor_b, &Joint::reaction_force,
                   &Joint::reaction_torque, &Joint::def, &Joint::local_anchor_a, &Joint::local_anchor_b,
                   &Joint::reference_angle, &Joint::enabled, &Joint::collide_connected, &Joint::break_force,
                   &Joint::break_torque, &Joint::name, &Joint::user_data, &Joint::set_anchor_a, &Joint::set_anchor_b,
                   &Joint::set_reference_angle, &Joint::set_enabled, &Joint::set_collide_connected,
                   &Joint::set_break_force, &Joint::set_break_torque, &Joint::set_name, &Joint::set_user_data,
                   &Joint::describe, &Joint::as<WeldJoint>);
        check_each(code, distance, &DistanceJoint::current_length, &DistanceJoint::speed, &DistanceJoint::motor_force,
                   &DistanceJoint::length, &DistanceJoint::limits, &DistanceJoint::spring, &DistanceJoint::motor,
                   &DistanceJoint::tension, &DistanceJoint::break_tension, &DistanceJoint::break_compression,
                   &DistanceJoint::set_break_tension, &DistanceJoint::set_break_compression, &DistanceJoint::set_length,
                   &DistanceJoint::set_limits, &DistanceJoint::set_spring, &DistanceJoint::set_motor);
        check_each(code, revolute, &RevoluteJoint::angle, &RevoluteJoint::speed, &RevoluteJoint::motor_torque,
                   &RevoluteJoint::limits, &RevoluteJoint::spring, &RevoluteJoint::target, &RevoluteJoint::motor,
                   &RevoluteJoint::set_limits, &RevoluteJoint::set_spring, &RevoluteJoint::set_target,
                   &RevoluteJoint::set_motor);
        check_each(code, prismatic, &PrismaticJoint::translation, &PrismaticJoint::speed, &PrismaticJoint::motor_force,
                   &PrismaticJoint::axis, &PrismaticJoint::local_axis, &PrismaticJoint::limits, &PrismaticJoint::spring,
                   &PrismaticJoint::target, &PrismaticJoint::motor, &PrismaticJoint::set_axis,
                   &PrismaticJoint::set_local_axis, &PrismaticJoint::set_limits, &PrismaticJoint::set_spring,
                   &PrismaticJoint::set_target, &PrismaticJoint::set_motor);
        check_each(code, wheel, &WheelJoint::translation, &WheelJoint::angle, &WheelJoint::speed,
                   &WheelJoint::motor_torque, &WheelJoint::axis, &WheelJoint::local_axis, &WheelJoint::limits,
                   &WheelJoint::spring, &WheelJoint::target, &WheelJoint::motor, &WheelJoint::set_axis,
                   &WheelJoint::set_local_axis, &WheelJoint::set_limits, &WheelJoint::set_spring,
                   &WheelJoint::set_target, &WheelJoint::set_motor);
        check_each(code, weld, &WeldJoint::angle, &WeldJoint::spring, &WeldJoint::set_spring);
        check_each(code, mouse, &MouseJoint::target, &MouseJoint::spring, &MouseJoint::max_force,
                   &MouseJoint::set_target, &MouseJoint::set_spring, &MouseJoint::set_max_force);
        check_each(code, motor, &MotorJoint::current_pose, &MotorJoint::max_force, &MotorJoint::max_torque,
                   &MotorJoint::velocity, &MotorJoint::angular_velocity, &MotorJoint::target,
                   &MotorJoint::linear_spring, &MotorJoint::angular_spring, &MotorJoint::set_max_force,
                   &MotorJoint::set_max_torque, &MotorJoint::set_velocity, &MotorJoint::set_angular_velocity,
                   &MotorJoint::set_target, &MotorJoint::set_linear_spring, &MotorJoint::set_angular_spring);
        check_each(code, gear, &GearJoint::ratio, &GearJoint::rack_axis, &GearJoint::local_rack_axis,
                   &GearJoint::set_ratio, &GearJoint::set_rack_axis, &GearJoint::set_local_rack_axis);
        check_each(code, pulley, &PulleyJoint::length_a, &PulleyJoint::length_b, &PulleyJoint::pulley_a,
                   &PulleyJoint::pulley_b, &PulleyJoint::ratio, &PulleyJoint::length, &PulleyJoint::set_pulleys,
                   &PulleyJoint::set_ratio, &PulleyJoint::set_length);
    }
};

void check_world(ErrorCode code, World& world) {
    check_each(code, world, &World::add_tile_grid, &World::add_distance_joint, &World::add_revolute_joint,
               &World::add_prismatic_joint, &World::add_wheel_joint, &World::add_weld_joint, &World::add_motor_joint,
               &World::add_gear_joint, &World::add_pulley_joint, &World::clear, &World::ground, &World::body,
               &World::collider, &World::joint, &World::find, &World::bodies, &World::tile_bodies, &World::joints,
               &World::update, &World::alpha, &World::set_paused, &World::paused, &World::time, &World::step_count,
               &World::explode, &World::shift_origin, &World::events, &World::touches, &World::on_before_step,
               &World::on_contact_begin, &World::on_contact_stay, &World::on_contact_end, &World::on_hit,
               &World::on_joint_break, &World::on_moved, &World::on_fell_asleep, &World::on_woke,
               &World::on_out_of_range, &World::on_step, &World::scoped, &World::set_pair_filter, &World::set_pre_solve,
               &World::set_friction_combine, &World::set_restitution_combine, &World::def, &World::gravity,
               &World::units_per_meter, &World::hz, &World::max_steps, &World::threads, &World::scheduler,
               &World::allow_sleep, &World::continuous, &World::simd, &World::tuning, &World::set_gravity,
               &World::set_hz, &World::set_max_steps, &World::set_threads, &World::set_scheduler,
               &World::set_allow_sleep, &World::set_continuous, &World::set_simd, &World::set_tuning, &World::raycast,
               &World::raycast_any, &World::shape_cast, &World::nearest_point, &World::save, &World::hash,
               &World::stats, &World::dump, &World::draw, &World::diagnose, &World::validate, &World::add_mouse_joint,
               &World::get_velocities, &World::set_velocities, &World::apply_forces, &World::raycast_batch);
    check_each(code, world, overload<Body(const BodyDef&)>(&World::add),
               overload<Body(const BodyDef&, const Shape&, const ColliderDef&)>(&World::add),
               overload<void()>(&World::step), overload<void(float)>(&World::step));
    check_refusal(code, 1, [&] { static_cast<void>(world.raycast_all({}, {})); });
    check_refusal(code, 2, [&] { static_cast<void>(world.query_point({})); });
    check_refusal(code, 3, [&] { static_cast<void>(world.query_aabb({})); });
    check_refusal(code, 4, [&] { static_cast<void>(world.query_shape(circle(1), {})); });
    check_refusal(code, 5, [&] { static_cast<void>(first_difference(World{}, world)); });
}

TEST_CASE("every call on a null or removed handle is refused, and changes nothing") {
    Handles{}.check_all(ErrorCode::StaleHandle);

    World world;
    const Handles gone = Handles::in(world);
    world.clear();
    Handles::in(world);  // These take the same slots.
    const std::uint64_t before = world.hash();
    gone.check_all(ErrorCode::StaleHandle);
    world.remove(gone.body);
    world.remove(gone.collider);
    world.remove(gone.weld);
    gone.tiles.remove();
    CHECK(world.hash() == before);
}

TEST_CASE("every call on a moved-from world is refused") {
    World world;
    const World heir = std::move(world);
    // NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    check_world(ErrorCode::StaleHandle, world);
    check_each(ErrorCode::StaleHandle, world, &World::off, overload<void(Body)>(&World::remove),
               overload<void(Collider)>(&World::remove), overload<void(Joint)>(&World::remove));
    Snapshot saved;
    heir.save(saved);
    CHECK(refuses(ErrorCode::StaleHandle, [&] { world.restore(saved); }));
    // NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    world = World{};
    CHECK(world.add({}).valid());
}

TEST_CASE("a damaged world refuses every call until it is restored") {
    World world;
    const Handles handles = Handles::in(world);
    Snapshot saved;
    world.save(saved);
    const std::uint64_t before = world.hash();
    const Shape disc = circle(1);
    const auto fill = [&] {
        for (int i = 0; i < 1000; ++i) world.add({}, disc);
    };
    REQUIRE(runs_out_after(0, fill));
    REQUIRE(world.damaged());

    handles.check_all(ErrorCode::Damaged);
    check_world(ErrorCode::Damaged, world);
    world.remove(handles.body);
    world.restore(saved);
    CHECK((!world.damaged() && world.hash() == before && handles.body.position() == Vec2{3, 0}));
}

TEST_CASE("no call takes another world's handle") {
    World world, other;
    const Handles own = Handles::in(world), foreign = Handles::in(other);
    const Refusals refused{[&] { return world.hash() ^ (other.hash() << 1U); }};
    const auto check = [&](FunctionRef<void()> call) { refused.call("World::", call, ErrorCode::WrongWorld); };
    const Body a = world.ground(), b = foreign.body;
    check([&] { world.remove(foreign.body); });
    check([&] { world.remove(foreign.collider); });
    check([&] { world.remove(foreign.weld); });
    check([&] { world.add_distance_joint({b, a}); });
    check([&] { world.add_revolute_joint({a, b}); });
    check([&] { world.add_prismatic_joint({b, a}); });
    check([&] { world.add_wheel_joint({a, b}); });
    check([&] { world.add_weld_joint({b, a}); });
    check([&] { world.add_mouse_joint({b}); });
    check([&] { world.add_motor_joint({b, a}); });
    check([&] { world.add_gear_joint({a, b}); });
    check([&] { world.add_pulley_joint({b, a}); });
    check([&] { static_cast<void>(world.raycast({}, {1, 0}, {.ignore = b})); });
    check([&] { static_cast<void>(world.shape_cast(circle(1), {}, {1, 0}, {.ignore = b})); });
    check([&] { static_cast<void>(world.query_point({}, {.ignore = b})); });
    check([&] { static_cast<void>(world.nearest_point({}, 1, {.ignore = b})); });
    refused.call("Joint::other", [&] { static_cast<void>(own.weld.other(b)); });
}

}  // namespace
