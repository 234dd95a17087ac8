#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>

#include "support/joints.hpp"

using namespace rigid;
using namespace testing;

namespace {

constexpr float no_number = std::numeric_limits<float>::quiet_NaN();

struct JointBench {
    World world{in_space};
    Body a = world.add({.type = BodyType::Static, .position = {0, 2}}), b = add_crate(world, {});

    template <class Kind>
    Kind add() {
        return hang(world, Kind::joint_kind, a, b).template as<Kind>();
    }
};

/// A new value reads back and wakes the body. The same value again changes nothing.
template <class Kind, class Value>
void check_setting(const char* name, Value (Kind::*get)() const, void (Kind::*set)(Value) const,
                   const std::type_identity_t<Value>& value, JointKind kind) {
    INFO(name << " of kind " << static_cast<int>(kind));
    JointBench bench;
    Kind joint;
    static_cast<Joint&>(joint) = hang(bench.world, kind, bench.a, bench.b);
    bench.b.sleep();
    REQUIRE_FALSE(bench.b.awake());
    REQUIRE_FALSE(bool{(joint.*get)() == value});

    (joint.*set)(value);
    CHECK(bool{(joint.*get)() == value});
    CHECK(bench.b.awake());

    bench.b.sleep();
    const auto hash = bench.world.hash();
    (joint.*set)(value);
    CHECK_FALSE(bench.b.awake());
    CHECK(bench.world.hash() == hash);
}

#define CHECK_SETTING(Kind, field, ...) \
    check_setting(#field, &Kind::field, &Kind::set_##field, __VA_ARGS__, Kind::joint_kind)

void check_joint_refuses(const World& world, const std::string& words, const std::function<void()>& call) {
    const auto hash = world.hash();
    const auto joints = world.joints();
    CHECK_THROWS_WITH(call(), ContainsSubstring(words));
    CHECK(world.hash() == hash);
    CHECK(world.joints() == joints);
}

}  // namespace

TEST_CASE("every setting of a kind of joint reads back, and wakes only if it changed") {
    constexpr Range range{0.5f, 3};
    constexpr Spring spring{2, 0.25f};
    constexpr Motor motor{1.5f, 8};
    CHECK_SETTING(DistanceJoint, length, 3);
    CHECK_SETTING(DistanceJoint, limits, range);
    CHECK_SETTING(DistanceJoint, spring, spring);
    CHECK_SETTING(DistanceJoint, motor, motor);
    CHECK_SETTING(RevoluteJoint, limits, range);
    CHECK_SETTING(RevoluteJoint, spring, spring);
    CHECK_SETTING(RevoluteJoint, target, 3);
    CHECK_SETTING(RevoluteJoint, motor, motor);
    CHECK_SETTING(PrismaticJoint, axis, Vec2{0, -1});
    CHECK_SETTING(PrismaticJoint, limits, range);
    CHECK_SETTING(PrismaticJoint, spring, spring);
    CHECK_SETTING(PrismaticJoint, target, 3);
    CHECK_SETTING(PrismaticJoint, motor, motor);
    CHECK_SETTING(WheelJoint, axis, Vec2{1, 0});
    CHECK_SETTING(WheelJoint, limits, range);
    CHECK_SETTING(WheelJoint, spring, spring);
    CHECK_SETTING(WheelJoint, target, 3);
    CHECK_SETTING(WheelJoint, motor, motor);
    CHECK_SETTING(WeldJoint, spring, spring);
    CHECK_SETTING(MouseJoint, target, Vec2{1, 2});
    CHECK_SETTING(MouseJoint, spring, spring);
    CHECK_SETTING(MouseJoint, max_force, 3);
    CHECK_SETTING(MotorJoint, max_force, 3);
    CHECK_SETTING(MotorJoint, max_torque, 3);
    CHECK_SETTING(MotorJoint, velocity, Vec2{1, 2});
    CHECK_SETTING(MotorJoint, angular_velocity, 3);
    CHECK_SETTING(MotorJoint, target, Pose{{1, 2}, 3});
    CHECK_SETTING(MotorJoint, linear_spring, spring);
    CHECK_SETTING(MotorJoint, angular_spring, spring);
    CHECK_SETTING(GearJoint, ratio, -3);
    CHECK_SETTING(GearJoint, rack_axis, Vec2{1, 0});
    CHECK_SETTING(GearJoint, rack_axis, std::nullopt);
    CHECK_SETTING(PulleyJoint, ratio, 3);
    CHECK_SETTING(PulleyJoint, length, 3);
}

TEST_CASE("every setting that joints share reads back, and wakes only if it changed") {
    for (const JointKind kind : all_joint_kinds) {
        check_setting("enabled", &Joint::enabled, &Joint::set_enabled, false, kind);
        check_setting("collide_connected", &Joint::collide_connected, &Joint::set_collide_connected, true, kind);
        check_setting("break_force", &Joint::break_force, &Joint::set_break_force, 3, kind);
        check_setting("break_torque", &Joint::break_torque, &Joint::set_break_torque, 3, kind);
    }
}

TEST_CASE("a joint's name and user data are no part of the simulation") {
    JointBench bench;
    const Joint joint = bench.add<WeldJoint>();
    bench.b.sleep();
    const auto hash = bench.world.hash();
    joint.set_name("seam");
    joint.set_user_data(7);
    CHECK((joint.name() == "seam" && joint.user_data() == 7));
    CHECK(bench.world.hash() == hash);
    CHECK_FALSE(bench.b.awake());
}

TEST_CASE("moving anchors and pulleys moves the body, and setting them where they are wakes nothing") {
    JointBench bench;
    SECTION("anchors") {
        const Joint weld = bench.add<WeldJoint>();
        weld.set_anchor_a({1, 1});
        weld.set_anchor_b(Anchor::local({0.5f, 0}));
        REQUIRE(steps_to_sleep(bench.world));
        CHECK(distance(bench.b.position(), {0.5f, 1}) < 0.01f);
        weld.set_anchor_a(weld.anchor_a());
        weld.set_anchor_b(weld.anchor_b());
    }
    SECTION("pulleys") {
        const auto rope = bench.add<PulleyJoint>();
        rope.set_pulleys({0, 6}, {0, 4});
        CHECK((rope.pulley_a() == Vec2{0, 6} && rope.pulley_b() == Vec2{0, 4}));
        REQUIRE(steps_to_sleep(bench.world));
        CHECK(bench.b.position().y == about(2, 0.01));
        rope.set_pulleys({0, 6}, {0, 4});
    }
    CHECK_FALSE(bench.b.awake());
}

TEST_CASE("setting an axis to what it reads wakes nothing, on a turned body too") {
    World world{in_space};
    for (int i = 0; i < 20; ++i) {
        const Body a = world.add({.angle = real(i)}), b = world.add({});
        const Vec2 axis = unit_vector(0.7f * real(i));
        const PrismaticJoint slider = world.add_prismatic_joint({.a = a, .b = b, .axis = axis});
        const WheelJoint wheel = world.add_wheel_joint({.a = a, .b = b, .axis = axis});
        const GearJoint rack = world.add_gear_joint({.a = a, .b = b, .rack_axis = axis});
        b.sleep();
        slider.set_axis(slider.axis());
        wheel.set_axis(wheel.axis());
        rack.set_rack_axis(rack.rack_axis());
    }
    CHECK(world.stats().awake_bodies == 0);
}

TEST_CASE("a bad joint is refused by name, and leaves the world as it was") {
    JointBench bench;
    World& world = bench.world;
    const Body a = bench.a, b = bench.b;
    b.sleep();
    const auto refuses = [&](const char* words, const std::function<void()>& call) {
        check_joint_refuses(world, words, call);
    };
    refuses("same body", [&] { world.add_weld_joint({.a = b, .b = b}); });
    refuses("add_weld_joint", [&] { world.add_weld_joint({.a = a}); });
    refuses("anchor", [&] { world.add_weld_joint({.a = a, .b = b, .anchor = {no_number, 0}}); });
    refuses("length", [&] { world.add_distance_joint({.a = a, .b = b, .length = -1}); });
    refuses("limits", [&] { world.add_revolute_joint({.a = a, .b = b, .limits = {1, -1}}); });
    refuses("axis", [&] { world.add_prismatic_joint({.a = a, .b = b, .axis = {}}); });
    refuses("hz", [&] { world.add_wheel_joint({.a = a, .b = b, .spring = {-1}}); });
    refuses("target", [&] { world.add_mouse_joint({.body = b, .target = {0, no_number}}); });
    refuses("max_force", [&] { world.add_motor_joint({.a = a, .b = b, .max_force = -1}); });
    refuses("ratio", [&] { world.add_gear_joint({.a = a, .b = b, .ratio = no_number}); });
    refuses("ratio", [&] { world.add_pulley_joint({.a = a, .b = b, .ratio = 0}); });
    refuses("break_force", [&] { world.add_weld_joint({.a = a, .b = b}, {.break_force = -1}); });
    refuses("mass", [] { static_cast<void>(spring_from_constants(1, 1, 0)); });

    World other;
    refuses("world", [&] { world.add_weld_joint({.a = other.ground(), .b = b}); });
}

TEST_CASE("a bad setting is refused by name, and leaves the world as it was") {
    JointBench bench;
    const auto rod = bench.add<DistanceJoint>();
    const auto slider = bench.add<PrismaticJoint>();
    const auto wheel = bench.add<WheelJoint>();
    const auto weld = bench.add<WeldJoint>();
    const auto mouse = bench.add<MouseJoint>();
    const auto motor = bench.add<MotorJoint>();
    const auto gear = bench.add<GearJoint>();
    const auto rope = bench.add<PulleyJoint>();
    bench.b.sleep();
    const auto refuses = [&](const char* words, const std::function<void()>& call) {
        check_joint_refuses(bench.world, words, call);
    };
    refuses("set_length", [&] { rod.set_length(-1); });
    refuses("limits", [&] { rod.set_limits({no_number, 1}); });
    refuses("speed", [&] { rod.set_motor({no_number, 1}); });
    refuses("set_axis", [&] { slider.set_axis({}); });
    refuses("set_target", [&] { slider.set_target(no_number); });
    refuses("max_force", [&] { wheel.set_motor({1, -1}); });
    refuses("damping_ratio", [&] { weld.set_spring({1, -1}); });
    refuses("set_anchor_b", [&] { weld.set_anchor_b({no_number, 0}); });
    refuses("set_break_torque", [&] { weld.set_break_torque(no_number); });
    refuses("set_target", [&] { mouse.set_target({no_number, 0}); });
    refuses("set_max_torque", [&] { motor.set_max_torque(-1); });
    refuses("set_velocity", [&] { motor.set_velocity({no_number, 0}); });
    refuses("set_target", [&] { motor.set_target({{}, no_number}); });
    refuses("set_rack_axis", [&] { gear.set_rack_axis(Vec2{}); });
    refuses("set_ratio", [&] { rope.set_ratio(-1); });
    refuses("set_pulleys", [&] { rope.set_pulleys({}, {no_number, 0}); });
    refuses("neither end", [&] { static_cast<void>(weld.other(bench.world.ground())); });

    bench.world.remove(weld);
    refuses("set_spring", [&] { weld.set_spring({}); });
}
