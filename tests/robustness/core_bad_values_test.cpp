#include <rigid/geometry/shape_def.hpp>
#include <rigid/rigid.hpp>
#include <rigid/svg.hpp>

#include <array>

#include "robustness/refusals.hpp"

using namespace rigid;
using namespace testing;

namespace {

struct Bench {
    World world;
    Body floor = world.add({.type = BodyType::Static, .position = {0, -1}}, box(20, 1));
    Body crate = world.add({}, box(1, 1));
    Body ball = world.add({.position = {2, 0}}, circle(0.5f));
    Body lift = world.add({.type = BodyType::Kinematic, .position = {6, 0}}, box(2, 1));
    Refusals refused{[this] { return world.hash() + world.validate().size(); }};

    Bench() { world.step(); }
};

template <class... T>
void drop(const T&... /*results*/) {}

TEST_CASE_METHOD(Bench, "a world refuses bad settings and times") {
    const auto make = [](const WorldDef& def) { const World made{def}; };
    refused.field("World: gravity", bad_numbers(), WorldDef{}, &WorldDef::gravity, make);
    refused.field("World: units_per_meter", bad_sizes(), WorldDef{}, &WorldDef::units_per_meter, make);
    refused.field("World: hz", bad_sizes(), WorldDef{}, &WorldDef::hz, make);
    refused.call("World: simd", [&] { make({.simd = bad_enum<Simd>()}); });
    for (const int count : {0, -1, 1 << 30}) {
        refused.call("World: max_steps", [&] { make({.max_steps = count}); });
        refused.call("World: threads", [&] { make({.threads = count}); });
        refused.call("World::set_max_steps: max_steps", [&] { world.set_max_steps(count); });
        refused.call("World::set_threads: threads", [&] { world.set_threads(count); });
    }
    refused.vector("World::set_gravity: gravity", bad_numbers(), [&](Vec2 bad) { world.set_gravity(bad); });
    refused.number("World::set_hz: hz", bad_sizes(), [&](float bad) { world.set_hz(bad); });
    refused.call("World::set_simd: simd", [&] { world.set_simd(bad_enum<Simd>(-1)); });
    refused.number("World::step: dt", bad_amounts(), [&](float bad) { world.step(bad); });
    refused.number("World::update: frame_seconds", bad_amounts(), [&](float bad) { world.update(bad); });
    refused.vector("World::shift_origin: new_origin", bad_coordinates(), [&](Vec2 bad) { world.shift_origin(bad); });
    refused.call("World::shift_origin: a body", [&] { world.shift_origin({-max_coordinate, 0}); });
    refused.call("World::on_hit: the listener is empty", [&] { world.on_hit({}); });
    refused.call("World::restore: the snapshot is empty", [&] { world.restore({}); });
    refused.call("View: ", [&] { drop(world.events().hit[0]); });
}

TEST_CASE_METHOD(Bench, "a world refuses bad tuning") {
    refused.number("Tuning: units_per_meter", bad_sizes(), [](float bad) { drop(Tuning{bad}); });
    const auto tune = [&](const std::string& name, const std::vector<float>& values, float Tuning::* member) {
        refused.field("World::set_tuning: " + name, values, world.tuning(), member,
                      [&](const Tuning& tuning) { world.set_tuning(tuning); });
    };
    tune("baumgarte", bad_numbers({-0.1f, 1.1f}), &Tuning::baumgarte);
    tune("max_correction", bad_sizes(), &Tuning::max_correction);
    tune("slop", bad_amounts(), &Tuning::slop);
    tune("contact_margin", bad_sizes(), &Tuning::contact_margin);
    tune("restitution_threshold", bad_bounds(), &Tuning::restitution_threshold);
    tune("hit_threshold", bad_bounds(), &Tuning::hit_threshold);
    tune("max_speed", bad_sizes(), &Tuning::max_speed);
    tune("sleep_linear", bad_amounts(), &Tuning::sleep_linear);
    tune("sleep_angular", bad_amounts(), &Tuning::sleep_angular);
    tune("time_to_sleep", bad_bounds(), &Tuning::time_to_sleep);
    tune("linear_damping", bad_amounts(), &Tuning::linear_damping);
    tune("angular_damping", bad_amounts(), &Tuning::angular_damping);

    const auto set = [&](const std::string& name, auto Tuning::* member, auto value) {
        Tuning tuning = world.tuning();
        tuning.*member = value;
        refused.call("World::set_tuning: " + name, [&] { world.set_tuning(tuning); });
    };
    for (const int count : {-1, 257}) {
        set("substeps", &Tuning::substeps, count);
        set("velocity_iterations", &Tuning::velocity_iterations, count);
        set("position_iterations", &Tuning::position_iterations, count);
    }
    set("friction_combine", &Tuning::friction_combine, bad_enum<Combine>());
    set("restitution_combine", &Tuning::restitution_combine, bad_enum<Combine>());
}

TEST_CASE_METHOD(Bench, "a body with a bad def is not added") {
    const auto body = [&](const std::string& name, const std::vector<float>& values, auto BodyDef::* member) {
        refused.field("World::add: " + name, values, BodyDef{}, member, [&](const BodyDef& def) { world.add(def); });
        refused.field("World::add: " + name, values, BodyDef{}, member,
                      [&](const BodyDef& def) { world.add(def, circle(1)); });
    };
    body("position", bad_coordinates(), &BodyDef::position);
    body("angle", bad_numbers(), &BodyDef::angle);
    body("velocity", bad_numbers(), &BodyDef::velocity);
    body("angular_velocity", bad_numbers(), &BodyDef::angular_velocity);
    body("linear_damping", bad_amounts(), &BodyDef::linear_damping);
    body("angular_damping", bad_amounts(), &BodyDef::angular_damping);
    body("gravity_scale", bad_numbers(), &BodyDef::gravity_scale);
    body("max_speed", bad_bounds(), &BodyDef::max_speed);
    refused.call("World::add: type", [&] { world.add({.type = bad_enum<BodyType>()}); });
    refused.number("World::add: sleep_thresholds.linear", bad_amounts(),
                   [&](float bad) { world.add({.sleep_thresholds = {.linear = bad}}); });
    refused.call("World::add: density", [&] { world.add({}, circle(1e6f), {.density = 1e14f}); });
    CHECK(world.bodies().size() == 4);
}

TEST_CASE_METHOD(Bench, "a bad material is refused wherever it is given") {
    const TileGrid grid{2, 2, {1, 1}};
    const auto material = [&]<class T>(const std::string& name, const std::vector<float>& values,
                                       T ColliderDef::* member, void (Collider::*set)(T) const) {
        const auto through = [&](const std::string& call, FunctionRef<void(const ColliderDef&)> use) {
            refused.field(call + ": " + name, values, ColliderDef{}, member, use);
        };
        through("World::add", [&](const ColliderDef& def) { world.add({}, circle(1), def); });
        through("Body::add", [&](const ColliderDef& def) { crate.add(circle(1), def); });
        through("World::add_tile_grid", [&](const ColliderDef& def) { world.add_tile_grid(grid, YAxis::Up, def); });
        through("Collider::set_" + name, [&](const ColliderDef& def) { (crate.collider().*set)(def.*member); });
    };
    material("density", bad_amounts(), &ColliderDef::density, &Collider::set_density);
    material("friction", bad_amounts(), &ColliderDef::friction, &Collider::set_friction);
    material("restitution", bad_amounts(), &ColliderDef::restitution, &Collider::set_restitution);
    material("rolling_resistance", bad_amounts(), &ColliderDef::rolling_resistance, &Collider::set_rolling_resistance);
    material("surface_speed", bad_numbers(), &ColliderDef::surface_speed, &Collider::set_surface_speed);
    material("one_way", bad_numbers(), &ColliderDef::one_way, &Collider::set_one_way);
}

TEST_CASE_METHOD(Bench, "a body refuses bad values") {
    const auto number = [&](const std::string& name, const std::vector<float>& values,
                            void (Body::*call)(float) const) {
        refused.number("Body::" + name + ": ", values, [&](float bad) { (crate.*call)(bad); });
    };
    number("set_linear_damping", bad_amounts(), &Body::set_linear_damping);
    number("set_angular_damping", bad_amounts(), &Body::set_angular_damping);
    number("set_gravity_scale", bad_numbers(), &Body::set_gravity_scale);
    number("set_max_speed", bad_bounds(), &Body::set_max_speed);
    for (const int bad : {-128, 128}) refused.call("Body::set_dominance: dominance", [&] { crate.set_dominance(bad); });
    number("set_angular_velocity", bad_numbers(), &Body::set_angular_velocity);
    number("apply_torque", bad_numbers(), &Body::apply_torque);
    number("apply_angular_impulse", bad_numbers(), &Body::apply_angular_impulse);
    number("angular_kick", bad_numbers(), &Body::angular_kick);
    number("angular_accelerate", bad_numbers(), &Body::angular_accelerate);

    const auto vector = [&]<class Result>(const std::string& name, Result (Body::*call)(Vec2) const) {
        refused.vector("Body::" + name + ": ", bad_numbers(), [&](Vec2 bad) { static_cast<void>((lift.*call)(bad)); });
    };
    vector("set_velocity", &Body::set_velocity);
    vector("kick", &Body::kick);
    vector("accelerate", &Body::accelerate);
    vector("world_point", &Body::world_point);
    vector("local_point", &Body::local_point);
    vector("world_vector", &Body::world_vector);
    vector("local_vector", &Body::local_vector);
    vector("velocity_at", &Body::velocity_at);
    vector("contains", &Body::contains);
    refused.vector("Collider::contains: ", bad_numbers(), [&](Vec2 bad) { drop(crate.collider().contains(bad)); });

    refused.vector("Body::apply_force: force", bad_numbers(), [&](Vec2 bad) { crate.apply_force(bad); });
    refused.vector("Body::apply_force: force", bad_numbers(), [&](Vec2 bad) { crate.apply_force(bad, {}); });
    refused.vector("Body::apply_force: the point", bad_coordinates(),
                   [&](Vec2 bad) { crate.apply_force({1, 1}, bad); });
    refused.vector("Body::apply_impulse: impulse", bad_numbers(), [&](Vec2 bad) { crate.apply_impulse(bad); });
    refused.vector("Body::apply_impulse: impulse", bad_numbers(), [&](Vec2 bad) { crate.apply_impulse(bad, {}); });
    refused.vector("Body::apply_impulse: the point", bad_coordinates(),
                   [&](Vec2 bad) { crate.apply_impulse({1, 1}, bad); });
    refused.vector("Body::teleport: position", bad_coordinates(), [&](Vec2 bad) { crate.teleport(bad); });
    refused.number("Body::teleport: angle", bad_numbers(), [&](float bad) { crate.teleport({}, bad); });
    refused.vector("Body::move_to: position", bad_coordinates(), [&](Vec2 bad) { lift.move_to(bad); });
    refused.number("Body::move_to: angle", bad_numbers(), [&](float bad) { lift.move_to({}, bad); });
    refused.call("Body::set_type: type", [&] { crate.set_type(bad_enum<BodyType>()); });
    refused.number("Body::set_sleep_thresholds: ", bad_bounds(),
                   [&](float bad) { crate.set_sleep_thresholds({.time = bad}); });

    const auto set_mass = [&](const MassData& mass) { crate.set_mass(mass); };
    refused.field("Body::set_mass: mass", bad_sizes(), crate.mass_data(), &MassData::mass, set_mass);
    refused.field("Body::set_mass: center", bad_coordinates(), crate.mass_data(), &MassData::center, set_mass);
    refused.field("Body::set_mass: inertia", bad_amounts(), crate.mass_data(), &MassData::inertia, set_mass);
}

void spoil_target(float& target, float bad) { target = bad; }
void spoil_target(Vec2& target, float bad) { target.y = bad; }
void spoil_target(Pose& target, float bad) { target.angle = bad; }

/// For each setting that several kinds of joint have, if this kind has it: in its def, and through its setter.
template <class Def, class Kind>
void try_joint(Bench& bench, const std::string& kind, Kind (World::*add)(const Def&, const JointDef&),
               const Def& good) {
    INFO(kind);
    const Kind joint = (bench.world.*add)(good, {});
    const auto both = [&](const std::vector<float>& values, auto spoil, auto set) {
        const auto spoilt = [&](float bad) {
            Def def = good;
            spoil(def, bad);
            return def;
        };
        bench.refused.number("World::add_", values, [&](float bad) { (bench.world.*add)(spoilt(bad), {}); });
        bench.refused.number(kind + "Joint::set_", values, [&](float bad) { set(spoilt(bad)); });
    };
    if constexpr (requires { good.limits; }) {
        const auto set = [&](const Def& def) { joint.set_limits(def.limits); };
        both(not_finite({3}), [](Def& def, float bad) { def.limits = {bad, 2}; }, set);
        both(not_finite({0.5f}), [](Def& def, float bad) { def.limits = {1, bad}; }, set);
    }
    if constexpr (requires { good.spring; }) {
        const auto set = [&](const Def& def) { joint.set_spring(def.spring); };
        both(bad_amounts(), [](Def& def, float bad) { def.spring.hz = bad; }, set);
        both(bad_amounts(), [](Def& def, float bad) { def.spring.damping_ratio = bad; }, set);
    }
    if constexpr (requires { good.motor; }) {
        const auto set = [&](const Def& def) { joint.set_motor(def.motor); };
        both(bad_numbers(), [](Def& def, float bad) { def.motor.speed = bad; }, set);
        both(bad_bounds(), [](Def& def, float bad) { def.motor.max_force = bad; }, set);
    }
    if constexpr (requires { good.target; }) {
        both(
            bad_numbers(), [](Def& def, float bad) { spoil_target(def.target, bad); },
            [&](const Def& def) { joint.set_target(def.target); });
    }
    if constexpr (requires { good.axis; }) {
        const auto spoil = [](Def& def, float bad) { def.axis = {bad, 0}; };
        both(bad_numbers({0}), spoil, [&](const Def& def) { joint.set_axis(def.axis); });
        both(bad_numbers({0}), spoil, [&](const Def& def) { joint.set_local_axis(def.axis); });
    }
    if constexpr (requires { good.length; }) {
        both(
            bad_amounts(), [](Def& def, float bad) { def.length = bad; },
            [&](const Def& def) { joint.set_length(def.length.value_or(0)); });
    }
    if constexpr (requires { good.break_tension; }) {
        both(
            bad_bounds(), [](Def& def, float bad) { def.break_tension = bad; },
            [&](const Def& def) { joint.set_break_tension(def.break_tension); });
        both(
            bad_bounds(), [](Def& def, float bad) { def.break_compression = bad; },
            [&](const Def& def) { joint.set_break_compression(def.break_compression); });
    }
    if constexpr (requires { good.ratio; }) {
        both(
            bad_numbers({0}), [](Def& def, float bad) { def.ratio = bad; },
            [&](const Def& def) { joint.set_ratio(def.ratio); });
    }
    if constexpr (requires { good.max_force; }) {
        both(
            bad_bounds(), [](Def& def, float bad) { def.max_force = bad; },
            [&](const Def& def) { joint.set_max_force(std::optional<float>{def.max_force}.value_or(0)); });
    }

    bench.refused.vector("World::add_", bad_coordinates(), [&](Vec2 bad) {
        Def def = good;
        if constexpr (requires { good.anchor; }) {
            def.anchor = Anchor{bad};
        } else {
            def.anchor_b = Anchor::local(bad);
        }
        (bench.world.*add)(def, {});
    });
    bench.refused.number("World::add_", bad_bounds(),
                         [&](float bad) { (bench.world.*add)(good, {.break_force = bad}); });
    bench.refused.number("World::add_", bad_bounds(),
                         [&](float bad) { (bench.world.*add)(good, {.break_torque = bad}); });
}

TEST_CASE_METHOD(Bench, "every kind of joint refuses bad values, when it is added and later") {
    try_joint(*this, "Distance", &World::add_distance_joint, {.a = crate, .b = ball});
    try_joint(*this, "Revolute", &World::add_revolute_joint, {.a = crate, .b = ball});
    try_joint(*this, "Prismatic", &World::add_prismatic_joint, {.a = crate, .b = ball});
    try_joint(*this, "Wheel", &World::add_wheel_joint, {.a = crate, .b = ball});
    try_joint(*this, "Weld", &World::add_weld_joint, {.a = crate, .b = ball});
    try_joint(*this, "Mouse", &World::add_mouse_joint, {.body = ball});
    try_joint(*this, "Motor", &World::add_motor_joint, {.a = crate, .b = ball});
    try_joint(*this, "Gear", &World::add_gear_joint, {.a = crate, .b = ball});
    try_joint(*this, "Pulley", &World::add_pulley_joint, {.a = crate, .b = ball});
    CHECK(world.joints().size() == 9);

    const auto motor = world.joints()[6].as<MotorJoint>();
    refused.vector("Joint::set_anchor_a: ", bad_coordinates(), [&](Vec2 bad) { motor.set_anchor_a(bad); });
    refused.vector("Joint::set_anchor_b: ", bad_coordinates(),
                   [&](Vec2 bad) { motor.set_anchor_b(Anchor::local(bad)); });
    refused.number("Joint::set_reference_angle: ", bad_numbers(), [&](float bad) { motor.set_reference_angle(bad); });
    refused.number("Joint::set_break_force: ", bad_bounds(), [&](float bad) { motor.set_break_force(bad); });
    refused.number("Joint::set_break_torque: ", bad_bounds(), [&](float bad) { motor.set_break_torque(bad); });
    refused.call("Joint::other: ", [&] { drop(motor.other(lift)); });
    refused.number("MotorJoint::set_max_torque: ", bad_bounds(), [&](float bad) { motor.set_max_torque(bad); });
    refused.vector("MotorJoint::set_velocity: ", bad_numbers(), [&](Vec2 bad) { motor.set_velocity(bad); });
    refused.number("MotorJoint::set_angular_velocity: ", bad_numbers(),
                   [&](float bad) { motor.set_angular_velocity(bad); });
    refused.number("MotorJoint::set_linear_spring: ", bad_amounts(),
                   [&](float bad) { motor.set_linear_spring({bad}); });
    refused.number("MotorJoint::set_angular_spring: ", bad_amounts(),
                   [&](float bad) { motor.set_angular_spring({bad}); });
    const auto gear = world.joints()[7].as<GearJoint>();
    refused.vector("GearJoint::set_rack_axis: ", bad_numbers(), [&](Vec2 bad) { gear.set_rack_axis(bad); });
    refused.vector("GearJoint::set_local_rack_axis: ", bad_numbers(), [&](Vec2 bad) { gear.set_local_rack_axis(bad); });
    const auto pulley = world.joints()[8].as<PulleyJoint>();
    refused.vector("PulleyJoint::set_pulleys: ", bad_coordinates(), [&](Vec2 bad) { pulley.set_pulleys({}, bad); });
    refused.number("spring_from_constants: ", bad_sizes(), [](float bad) { drop(spring_from_constants(bad, 1, 1)); });
    refused.number("spring_from_constants: ", bad_sizes(), [](float bad) { drop(spring_from_constants(1, 1, bad)); });
}

TEST_CASE_METHOD(Bench, "effects and explosions refuse bad values") {
    const Collider area = floor.add(box(5, 5), {.sensor = true});
    const auto effect = [&]<class Kind>(const std::string& name, const std::vector<float>& values,
                                        auto Kind::* member) {
        refused.field("Collider::set_effect: " + name, values, Kind{}, member,
                      [&](const Kind& bad) { area.set_effect(bad); });
    };
    effect("velocity", bad_numbers(), &Wind::velocity);
    effect("drag", bad_amounts(), &Wind::drag);
    effect("acceleration", bad_numbers(), &RadialGravity::acceleration);
    effect("surface_radius", bad_sizes(), &RadialGravity::surface_radius);
    effect("center", bad_coordinates(), &RadialGravity::center);
    effect("density", bad_amounts(), &Water::density);
    effect("linear_drag", bad_amounts(), &Water::linear_drag);
    effect("angular_drag", bad_amounts(), &Water::angular_drag);
    effect("flow", bad_numbers(), &Water::flow);
    effect("acceleration", bad_numbers(), &DirectionalGravity::acceleration);
    effect("linear", bad_amounts(), &Damping::linear);
    effect("angular", bad_amounts(), &Damping::angular);

    const auto blast = [&](const std::string& name, const std::vector<float>& values, auto Explosion::* member) {
        refused.field("World::explode: " + name, values, Explosion{.radius = 5, .speed = 1}, member,
                      [&](const Explosion& bad) { world.explode(bad); });
    };
    blast("position", bad_coordinates(), &Explosion::position);
    blast("radius", bad_sizes(), &Explosion::radius);
    blast("impulse", bad_numbers(), &Explosion::impulse);
    blast("speed", bad_numbers(), &Explosion::speed);
    refused.call("World::explode: falloff", [&] { world.explode({.radius = 1, .falloff = bad_enum<Falloff>()}); });
}

TEST_CASE_METHOD(Bench, "queries and drawing refuse bad places") {
    const Shape disc = circle(1);
    const auto place = [&](const std::string& call, FunctionRef<void(Vec2)> attempt) {
        refused.vector("World::" + call + ": ", bad_coordinates(), attempt);
    };
    const auto ignore = [](const auto& /*found*/) {};
    place("raycast", [&](Vec2 bad) { drop(world.raycast(bad, {})); });
    place("raycast", [&](Vec2 bad) { drop(world.raycast({}, bad)); });
    place("raycast_any", [&](Vec2 bad) { drop(world.raycast_any({}, bad)); });
    place("raycast_all", [&](Vec2 bad) { drop(world.raycast_all({}, bad)); });
    place("raycast_all", [&](Vec2 bad) { world.raycast_all(bad, {}, {}, ignore); });
    place("shape_cast", [&](Vec2 bad) { drop(world.shape_cast(disc, {bad}, {})); });
    place("shape_cast", [&](Vec2 bad) { drop(world.shape_cast(disc, {}, bad)); });
    place("query_point", [&](Vec2 bad) { drop(world.query_point(bad)); });
    place("query_point", [&](Vec2 bad) { world.query_point(bad, {}, ignore); });
    place("query_shape", [&](Vec2 bad) { drop(world.query_shape(disc, {bad})); });
    place("query_shape", [&](Vec2 bad) { world.query_shape(disc, {bad}, {}, ignore); });
    place("nearest_point", [&](Vec2 bad) { drop(world.nearest_point(bad)); });
    refused.number("World::nearest_point: max_distance", bad_bounds(),
                   [&](float bad) { drop(world.nearest_point({}, bad)); });
    refused.number("World::query_shape: angle", bad_numbers(),
                   [&](float bad) { drop(world.query_shape(disc, {{}, bad})); });

    SvgDraw picture;
    refused.vector("DebugDraw::shape: position", bad_numbers(), [&](Vec2 bad) { picture.shape(disc, {bad}, {}); });
    const std::vector<float> inverted = not_finite({-1});
    refused.vector("World::query_aabb: the box", inverted, [&](Vec2 bad) { drop(world.query_aabb({{}, bad})); });
    refused.vector("World::query_aabb: the box", inverted, [&](Vec2 bad) { world.query_aabb({{}, bad}, {}, ignore); });
    refused.vector("World::draw: options.view", inverted, [&](Vec2 bad) {
        picture.options.view = Aabb{{}, bad};
        world.draw(picture);
    });
}

TEST_CASE_METHOD(Bench, "shapes refuse bad sizes and points") {
    const Shape square = box(1, 1);
    refused.number("circle: ", bad_sizes(), [](float bad) { drop(circle(bad)); });
    refused.vector("box: ", bad_sizes(), [](Vec2 bad) { drop(box(bad.x, bad.y)); });
    refused.number("capsule: ", bad_sizes(), [](float bad) { drop(capsule({}, {1, 0}, bad)); });
    refused.vector("capsule: ", bad_coordinates(), [](Vec2 bad) { drop(capsule({}, bad, 1)); });
    refused.vector("segment: ", bad_coordinates(), [](Vec2 bad) { drop(segment(bad, {})); });
    refused.call("segment: ", [] { drop(segment({}, {})); });
    refused.vector("hull: ", bad_coordinates(), [](Vec2 bad) { drop(hull({{}, {3, 0}, bad})); });
    refused.vector("polygon: ", bad_coordinates(), [](Vec2 bad) { drop(polygon({{}, {3, 0}, bad})); });
    refused.vector("chain: ", bad_coordinates(), [](Vec2 bad) { drop(chain({{}, {3, 0}, bad})); });
    refused.vector("chain: ", bad_coordinates(), [](Vec2 bad) { drop(chain({{}, {3, 0}}, {.after = bad})); });
    refused.vector("loop: ", bad_coordinates(), [](Vec2 bad) { drop(loop({{}, {3, 0}, bad})); });
    refused.vector("Shape::moved: ", bad_coordinates(), [&](Vec2 bad) { drop(square.moved(bad)); });
    refused.number("Shape::moved: ", not_finite(), [&](float bad) { drop(square.moved({}, bad)); });
    refused.number("Shape::rounded: ", bad_amounts(), [&](float bad) { drop(square.rounded(bad)); });
    refused.vector("Shape::scaled: ", not_finite({0, 1e9f}), [&](Vec2 bad) { drop(square.scaled(bad)); });
    refused.vector("Body::scale: ", not_finite({0}), [&](Vec2 bad) { world.ground().scale(bad); });
    refused.vector("ellipse: ", bad_sizes(), [](Vec2 bad) { drop(ellipse(bad.x, bad.y)); });
    refused.vector("polygon: hole 0", bad_coordinates(),
                   [](Vec2 bad) { drop(polygon({{}, {9, 0}, {0, 9}}, {{{1, 2}, {2, 2}, bad}})); });
    refused.number("Shape::mass: ", bad_bounds(), [&](float bad) { drop(square.mass(bad)); });
    for (const float bad : bad_coordinates()) {
        CHECK((!try_hull({{}, {3, 0}, {bad, 1}}) && !try_polygon({{}, {3, 0}, {bad, 1}})));
        CHECK(!try_shape({.points = {{}}, .radius = bad}));
    }
}

TEST_CASE_METHOD(Bench, "grids and bodies of tiles refuse bad values") {
    refused.vector("TileMap: ", bad_sizes(), [](Vec2 bad) { drop(TileGrid{2, 2, bad}); });
    refused.vector("TileMap: ", bad_coordinates(), [](Vec2 bad) { drop(TileGrid{2, 2, {1, 1}, bad}); });
    refused.call("TileMap: ", [] { drop(TileGrid{-1, 2, {1, 1}}); });
    const TileGrid grid{2, 2, {1, 1}};
    refused.call("World::add_tile_grid: y_axis", [&] { world.add_tile_grid(grid, bad_enum<YAxis>()); });

    const TileBody tiles = world.add_tile_grid(grid, YAxis::Up);
    const TileId solid = tiles.add_kind({});
    refused.call("TileBody::set: ", [&] { tiles.set(2, 0, solid); });
    refused.call("TileBody::set: ", [&] { tiles.set(0, 0, 7); });
    refused.call("TileBody::fill: ", [&] { tiles.fill({0, 0, -1, 1}, solid); });
    refused.call("TileBody::collider: ", [&] { drop(tiles.collider(7)); });
    refused.number("TileBody::add_kind: ", bad_numbers({-1, 2}), [&](float bad) { tiles.add_kind({.left = bad}); });
    refused.number("TileBody::set_kind: ", bad_amounts(), [&](float bad) { tiles.set_kind(solid, {.friction = bad}); });
    refused.vector("TileBody::cell_at: ", bad_numbers(), [&](Vec2 bad) { drop(tiles.cell_at(bad)); });
    refused.vector("TileBody::cell_of: ", bad_numbers(), [&](Vec2 bad) { drop(tiles.cell_of(tiles.collider(), bad)); });
}

}  // namespace
