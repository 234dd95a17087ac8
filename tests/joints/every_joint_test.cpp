// What holds for a joint of any kind.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/joints.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// A load of weight 10 at (1, 0), hanging from a static hook.
struct Hanging {
    World world{on_earth};
    Body hook = world.add({.type = BodyType::Static, .position = {1, 2}});
    Body load = world.add({.position = {1, 0}, .fixed_rotation = true}, box(1, 1));
    Joint joint;

    explicit Hanging(JointKind kind, const JointDef& common = {}) : joint(hang(world, kind, hook, load, common)) {}
};

/// Tumbling chains with every kind of joint, enough of each to fill a wide batch and start another.
void add_mobiles(World& world) {
    Rng random(3);
    for (int i = 0; i < 11; ++i) {
        for (const JointKind kind : all_joint_kinds) {
            const Vec2 top{10 * real(i), 10 * real(static_cast<int>(kind))};
            const Body a = add_crate(world, top),
                       b = add_crate(world, top - Vec2{0, 2}, {.density = random.uniform(1, 3)});
            world.add_revolute_joint({.a = world.ground(), .b = a, .anchor = top + Vec2{0, 1}});
            hang(world, kind, a, b).set_anchor_b(Anchor::local({0.01f, 0.02f}));
            b.kick(3 * random.direction());
            b.angular_kick(random.uniform(-2, 2));
        }
    }
}

struct JointSketch final : DebugDraw {
    std::vector<Vec2> dots, line_ends;

    explicit JointSketch(const World& world, bool joints = true) {
        options.joints = joints;
        world.draw(*this);
    }
    void circle(const Transform& /*transform*/, float /*radius*/, Color /*color*/) override {}
    void polygon(const Transform& /*transform*/, std::span<const Vec2> /*points*/, float /*radius*/, bool /*convex*/,
                 Color /*color*/) override {}
    void line(Vec2 from, Vec2 to, Color /*color*/) override { line_ends.insert(line_ends.end(), {from, to}); }
    void point(Vec2 at, Color /*color*/) override { dots.push_back(at); }
    void text(Vec2 /*at*/, std::string_view /*text*/, Color /*color*/) override {}
};

bool passes_through(const std::vector<Vec2>& points, Vec2 wanted) {
    return std::ranges::any_of(points, [&](Vec2 point) { return distance(point, wanted) < 1e-4f; });
}

}  // namespace

TEST_CASE("every joint holds a weight and reports it, sleeps, and lets go when disabled or removed") {
    const JointKind kind = GENERATE(from_range(all_joint_kinds));
    CAPTURE(kind);
    Hanging rig{kind};
    REQUIRE(steps_to_sleep(rig.world));
    CHECK(rig.load.position().y == about(0, 0.025));  // The wheel's spring gives 0.021.
    CHECK(distance(rig.joint.reaction_force(), {0, 10}) < 0.05f);

    SECTION("disabled, then enabled") {
        rig.joint.set_enabled(false);
        run(rig.world, 12);
        CHECK(rig.load.velocity().y == about(-2, 1e-3));
        CHECK(rig.joint.reaction_force() == Vec2{});
        rig.joint.set_enabled(true);
        REQUIRE(steps_to_sleep(rig.world));
        CHECK(rig.joint.reaction_force().y == about(10, 0.05));
    }
    SECTION("removed") {
        rig.world.remove(rig.joint);
        rig.world.remove(rig.joint);
        run(rig.world, 12);
        CHECK(rig.load.velocity().y == about(-2, 1e-3));
        CHECK(rig.world.events().joint_break.empty());
    }
}

TEST_CASE("every joint is listed by its world and its bodies, and goes with its body") {
    const JointKind kind = GENERATE(from_range(all_joint_kinds));
    CAPTURE(kind);
    Hanging rig{kind, {.enabled = GENERATE(true, false)}};
    const Body holder = kind == JointKind::Mouse ? rig.world.ground() : rig.hook;
    CHECK(rig.joint.kind() == kind);
    CHECK(rig.joint.as<WheelJoint>().valid() == (kind == JointKind::Wheel));
    CHECK((rig.joint.other(rig.load) == holder && rig.joint.other(holder) == rig.load));
    CHECK(rig.world.joint(rig.joint.id()) == rig.joint);
    for (const auto& list : {rig.world.joints(), holder.joints(), rig.load.joints()})
        CHECK(list == std::vector{rig.joint});

    rig.world.step();
    rig.world.remove(rig.load);
    rig.world.step();
    CHECK_FALSE(rig.joint.valid());
    CHECK((rig.world.joints().empty() && holder.joints().empty()));
}

TEST_CASE("jointed bodies sleep and wake together, and collide only if the joint allows or lapses") {
    const JointKind kind = GENERATE(from_range(all_joint_kinds));
    if (kind == JointKind::Mouse) return;  // It has one body.
    CAPTURE(kind);
    World world{in_space};
    const Body a = add_crate(world, {0, 1}), b = add_crate(world, {});
    REQUIRE(steps_to_sleep(world));
    const Joint joint = hang(world, kind, a, b);
    CHECK((a.awake() && b.awake()));
    REQUIRE(steps_to_sleep(world));
    CHECK(world.stats().contacts == 0);

    a.set_allow_sleep(false);
    CHECK(b.awake());
    run(world, 60);
    CHECK(b.awake());

    const auto contacts = [&] {
        world.step();
        return world.stats().contacts;
    };
    joint.set_collide_connected(true);
    CHECK(contacts() == 1);
    joint.set_collide_connected(false);
    CHECK(contacts() == 0);
    joint.set_enabled(false);
    CHECK(contacts() == 1);
    joint.set_enabled(true);
    CHECK(contacts() == 0);
}

TEST_CASE("every joint breaks above its force and not below, and is gone when that is reported once") {
    const JointKind kind = GENERATE(from_range(all_joint_kinds));
    CAPTURE(kind);
    Hanging rig{kind, {.break_force = 15, .name = "strap", .user_data = 5}};
    int heard = 0;
    rig.world.on_joint_break([&](const JointBreak& event) {
        ++heard;
        CHECK((event.joint == rig.joint && !event.joint.valid() && rig.load.joints().empty()));
    });
    REQUIRE(steps_to_sleep(rig.world));
    REQUIRE(rig.joint.valid());

    rig.joint.set_break_force(9);
    rig.world.step();
    REQUIRE(rig.world.events().joint_break.size() == 1);
    const JointBreak event = rig.world.events().joint_break[0];
    CHECK((event.b == rig.load && event.a.valid() && event.name == "strap" && event.user_data == 5));
    CHECK(event.force.y == about(10, 0.1));
    CHECK(distance(event.point, rig.load.position()) < 1e-4f);

    run(rig.world, 12);
    CHECK(rig.world.events().joint_break.empty());
    CHECK(heard == 1);
    CHECK(rig.load.velocity().y == about(-2, 0.02));
}

TEST_CASE("a weld breaks above its torque and not below") {
    World world{on_earth};
    const auto add_shelf = [&](float y, float strength) {
        return world.add_weld_joint({.a = world.ground(), .b = add_crate(world, {-2, y}), .anchor = {0, y}},
                                    {.break_torque = strength});
    };
    const Joint weak = add_shelf(0, 18), strong = add_shelf(3, 22);
    world.update(4.5f / 60);
    CHECK((!weak.valid() && strong.valid()));
    REQUIRE(world.events().joint_break.size() == 1);
    CHECK(world.events().joint_break[0].torque == about(-20, 0.5));
}

TEST_CASE("a joint's interpolated anchors lie between its last two steps") {
    World world{in_space};
    const Body a = world.add({.velocity = {60, 0}}), b = world.add({.position = {0, 2}, .velocity = {60, 0}});
    const Joint rod = world.add_distance_joint({.a = a, .b = b, .anchor_a = {0, 0.5f}});
    world.update(2.25f / 60);
    CHECK(distance(rod.anchor_a(), {2, 0.5f}) < 1e-3f);
    CHECK(distance(rod.interpolated_anchor_a(), {1.25f, 0.5f}) < 1e-3f);
    CHECK(distance(rod.interpolated_anchor_b(), {1.25f, 2}) < 1e-3f);
}

TEST_CASE("a step of no time changes no joint, now or later") {
    World paused{on_earth}, steady{on_earth};
    for (World* world : {&paused, &steady}) {
        add_mobiles(*world);
        run(*world, 10);
    }
    paused.step(0);
    CHECK(paused.hash() == steady.hash());
    CHECK(paused.dump() == steady.dump());
    run(paused, 10);
    run(steady, 10);
    CHECK(paused.hash() == steady.hash());
}

TEST_CASE("every instruction set gives the same bits with every kind of joint") {
    const auto hash_with = [](Simd simd) {
        World world{{.simd = simd}};
        add_mobiles(world);
        run(world, 90);
        return world.hash();
    };
    const auto scalar = hash_with(Simd::Scalar);
    for (const Simd simd : supported_simd()) CHECK(hash_with(simd) == scalar);
}

TEST_CASE("shifting the origin carries joints to the ground, targets and pulleys along") {
    const JointKind kind = GENERATE(from_range(all_joint_kinds));
    CAPTURE(kind);
    constexpr Vec2 origin{16, -8};
    const auto swing = [kind](Vec2 shift) {
        World world{sleepless};
        const Body load = world.add({.position = {0, -2}, .velocity = {1, 0}, .fixed_rotation = true}, box(1, 1));
        const Joint joint = hang(world, kind, world.ground(), load);
        run(world, 10);
        world.shift_origin(shift);
        run(world, 30);
        return std::array{load.position() + shift, joint.anchor_a() + shift};
    };
    const auto shifted = swing(origin), unshifted = swing({});
    CHECK(distance(shifted[0], unshifted[0]) < 1e-3f);
    CHECK(distance(shifted[1], unshifted[1]) < 1e-3f);
}

TEST_CASE("the dump has a line for every joint with its kind, state and force") {
    constexpr std::array<std::array<const char*, 2>, 9> words{{{"distance", "length=2"},
                                                               {"revolute", "angle=0"},
                                                               {"prismatic", "translation=0"},
                                                               {"wheel", "translation=-0.02"},
                                                               {"weld", "angle=0"},
                                                               {"mouse", "target=(1"},
                                                               {"motor", "offset="},
                                                               {"gear", "ratio=1"},
                                                               {"pulley", "lengths=(3"}}};
    for (std::size_t i = 0; i < words.size(); ++i) {
        Hanging rig{all_joint_kinds[i], {.name = "strap"}};
        rig.world.set_allow_sleep(false);
        run(rig.world, 120);
        const std::string line = rig.joint.describe();
        CHECK_THAT(rig.world.dump(), ContainsSubstring("joints=1") && EndsWith(line + '\n'));
        CHECK_THAT(line, StartsWith("joint ") && ContainsSubstring("strap") && ContainsSubstring(words[i][0]) &&
                             ContainsSubstring(words[i][1]) && ContainsSubstring("force=(0, 10)"));
        rig.joint.set_enabled(false);
        CHECK_THAT(rig.joint.describe(), ContainsSubstring("disabled"));
    }
}

TEST_CASE("every joint is drawn with its anchors and a link, unless it or the option is off") {
    const JointKind kind = GENERATE(from_range(all_joint_kinds));
    CAPTURE(kind);
    const Hanging rig{kind};
    rig.joint.set_anchor_b({1.25f, 0.25f});
    const JointSketch sketch{rig.world};
    CHECK(passes_through(sketch.dots, rig.joint.anchor_a()));
    CHECK(passes_through(sketch.dots, {1.25f, 0.25f}));
    CHECK(passes_through(sketch.line_ends, {1.25f, 0.25f}));
    if (const auto rope = rig.joint.as<PulleyJoint>()) CHECK(passes_through(sketch.line_ends, rope.pulley_b()));

    CHECK(JointSketch{rig.world, false}.dots.empty());
    rig.joint.set_enabled(false);
    CHECK(JointSketch{rig.world}.dots.empty());
}

TEST_CASE("limits are drawn as the ends of a track, or as a sector") {
    World world;
    const Body a = world.ground(), b = add_crate(world, {2, 0});
    SECTION("a track") {
        world.add_prismatic_joint({.a = a, .b = b, .limits = {-1, 3}});
        const JointSketch sketch{world};
        CHECK((passes_through(sketch.line_ends, {1, 0}) && passes_through(sketch.line_ends, {5, 0})));
    }
    SECTION("a sector") {
        world.add_revolute_joint({.a = a, .b = b, .anchor = {0, 0}, .limits = {-0.5f, 1}});
        Range swept{0, 0};
        for (const Vec2 point : JointSketch{world}.line_ends) {
            const float angle = std::atan2(point.y, point.x);
            swept = {minimum(swept.lower, angle), maximum(swept.upper, angle)};
        }
        CHECK(swept.lower == about(-0.5, 1e-3));
        CHECK(swept.upper == about(1, 1e-3));
    }
}
