// Ballistics, Binder and SvgDraw.
#include <rigid/ballistics.hpp>
#include <rigid/binder.hpp>
#include <rigid/svg.hpp>

#include <array>
#include <climits>
#include <memory>
#include <stdexcept>
#include <utility>

#include "robustness/refusals.hpp"

using namespace rigid;
using namespace testing;

namespace {

TEST_CASE("the default gravity follows the units under any compiler flags") {
    const volatile float meter = 50;
    CHECK(World{{.units_per_meter = meter}}.gravity().y < -490);
    CHECK(World{{.gravity = {0, -9.81f}, .units_per_meter = meter}}.gravity().y > -10);
}

TEST_CASE("ballistics refuse bad values by name") {
    World world;
    const Refusals refuse{[&] { return world.hash(); }};
    const auto make = [&](const BodyDef& def) { const Ballistics made{world, def}; };
    refuse.field("Ballistics: gravity_scale is", bad_numbers(), BodyDef{}, &BodyDef::gravity_scale, make);
    refuse.field("Ballistics: linear_damping is", bad_amounts(), BodyDef{}, &BodyDef::linear_damping, make);

    const Ballistics b{world};
    const auto aim = [&](const std::string& name, const std::string& third, auto call) {
        const std::string start = "Ballistics::" + name + ": ";
        refuse.vector(start + "from is", bad_coordinates(), [&](Vec2 v) { (void)(b.*call)(v, {}, 1); });
        refuse.vector(start + "to is", bad_coordinates(), [&](Vec2 v) { (void)(b.*call)({}, v, 1); });
        refuse.number(start + third + " is", bad_bounds(), [&](float x) { (void)(b.*call)({}, {1, 0}, x); });
    };
    aim("low_arc", "speed", &Ballistics::low_arc);
    aim("high_arc", "speed", &Ballistics::high_arc);
    aim("in_time", "seconds", &Ballistics::in_time);
    aim("with_apex", "height", &Ballistics::with_apex);
    refuse.vector("Ballistics::slowest: to is", bad_coordinates(), [&](Vec2 v) { (void)b.slowest({}, v); });
    refuse.vector("Ballistics::path: from is", bad_coordinates(), [&](Vec2 v) { (void)b.path(v, {}, 1.f); });
    refuse.vector("Ballistics::path: velocity is", bad_numbers(), [&](Vec2 v) { (void)b.path({}, v, 1.f); });
    refuse.number("Ballistics::path: seconds is", bad_numbers({-1, 1e6f}), [&](float x) { (void)b.path({}, {}, x); });
    std::array<Vec2, 3> points;
    for (const int stride : {0, INT_MAX})
        refuse.call("Ballistics::path: stride is", [&] { b.path({}, {}, points, stride); });

    world.set_gravity({0, max_magnitude});
    refuse.call("Ballistics: gravity_scale * gravity is", [&] { make({.gravity_scale = 2}); });
}

TEST_CASE("ballistics at the ends of their ranges give a finite answer or none") {
    const float gravity = GENERATE(0.f, 1e-30f, 10.f, max_magnitude), damping = GENERATE(0.f, 1e6f);
    const World world{{.gravity = {0, -gravity}, .hz = GENERATE(0.02f, 1e5f)}};
    const Ballistics b{world, {.linear_damping = damping}};
    for (const Vec2 to : {Vec2{}, Vec2{1, 1}, Vec2{max_coordinate, -max_coordinate}}) {
        for (const float x : {2e-6f, 30.f, max_magnitude}) {
            for (const auto& shot : {b.low_arc({}, to, x), b.high_arc({}, to, x), b.slowest({}, to),
                                     b.in_time({}, to, x), b.with_apex({}, to, x)})
                REQUIRE((!shot || (is_finite(shot->velocity) && is_finite(shot->angle) && is_finite(shot->time))));
            std::array<Vec2, 3> points;
            b.path(to, {x, x}, points);
            REQUIRE(is_finite(points.back()));
        }
    }
}

struct Bound {
    std::unique_ptr<World> world = std::make_unique<World>();
    Body body = world->add({.velocity = {1, 0}}, circle(1));
    std::function<void()> also = [] {};
    Pose shown{};
    std::optional<Binder<int>> binder{std::in_place, *world, [this](int, Pose pose) { shown = pose, also(); }};
};

TEST_CASE("a binder refuses what it cannot follow, and all once its world is gone or it is moved from") {
    Bound b;
    Binder<int>& binder = *b.binder;
    World other;
    const Refusals refuse{[&] { return binder.size(); }};
    constexpr ErrorCode stale = ErrorCode::StaleHandle;
    const auto bind = [&](const BindingDef& def) { binder.bind(b.body, 0, def); };
    refuse.call("Binder: apply is empty", [&] { const Binder<int> made{other, nullptr}; });
    refuse.call("Binder::bind: the body is null", [&] { binder.bind({}, 0); }, stale);
    refuse.call(
        "Binder::bind: the body belongs to another", [&] { binder.bind(other.ground(), 0); }, ErrorCode::WrongWorld);
    refuse.call("Binder::bind: owns_body is true", [&] { binder.bind(b.world->ground(), 0, {.owns_body = true}); });
    refuse.field("Binder::bind: offset is", bad_coordinates(), BindingDef{}, &BindingDef::offset, bind);
    refuse.field("Binder::bind: angle_offset is", bad_numbers(), BindingDef{}, &BindingDef::angle_offset, bind);
    binder.unbind(BindingId{~std::uint64_t{0}});

    bind({});
    b.also = [&] { binder.sync(); };
    b.world->step();
    refuse.call("Binder::sync: a binder's callback cannot", [&] { binder.sync(); }, ErrorCode::Reentrant);

    if (GENERATE(false, true)) {
        b.world.reset();
    } else {
        const Binder<int> heir = std::move(binder);
        CHECK(heir.size() == 1);
    }
    // NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    refuse.call("Binder::bind:", [&] { bind({}); }, stale);
    refuse.call("Binder::sync:", [&] { binder.sync(); }, stale);
    refuse.call("Binder::sync_all:", [&] { binder.sync_all(); }, stale);
    // NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
}

TEST_CASE("a binder follows a moved world, and its callback may throw, or end the world or the binder") {
    Bound b;
    for (int node = 0; node < 2; ++node) b.binder->bind(b.body, node, {.owns_body = true});
    b.world = std::make_unique<World>(std::move(*b.world));
    b.world->step();
    const Pose pose = b.body.pose();
    const int way = GENERATE(0, 1, 2);
    b.also = [&] {
        if (way == 0) throw std::runtime_error("oops");
        way == 1 ? b.world.reset() : b.binder.reset();
    };
    if (way == 0) {
        CHECK_THROWS_WITH(b.binder->sync(), "oops");
        CHECK_THROWS_WITH(b.binder->bind(b.body, 2), "oops");
        CHECK(b.binder->size() == 2);
        b.also = [] {};
    }
    b.binder->sync();
    CHECK(b.shown == pose);
}

TEST_CASE("a scoped binding that ends where the world cannot change leaves its body to the next sync") {
    Bound b;
    ScopedBinding binding = b.binder->scoped(b.binder->bind(b.body, 0, {.owns_body = true}));
    CHECK(binding.bound());
    (void)b.world->query_point({}, {.accept = [&](Collider) { return binding = {}, true; }});
    CHECK((b.body.valid() && !binding.bound()));
    b.binder->sync();
    CHECK((!b.body.valid() && b.binder->size() == 0));
}

TEST_CASE("a picture refuses bad sizes and views, and leaves out what is not a place") {
    SvgDraw picture;
    const Refusals refuse{[] { return 0; }};
    for (const int size : {0, -1, INT_MAX})
        refuse.call("SvgDraw: size is", [&] { const SvgDraw made{{.size = size}}; });
    refuse.call("SvgDraw: y_axis is 9", [] { const SvgDraw made{{.y_axis = bad_enum<YAxis>()}}; });

    picture.line({}, {1, 1}, {});
    const std::string before = picture.document();
    for (const float bad : bad_numbers()) {
        picture.circle({}, bad, {}), picture.circle({{bad, 0}}, 1, {}), picture.line({}, {0, bad}, {});
        picture.point({bad, 0}, {}), picture.text({0, bad}, "x", {});
        picture.polygon({}, std::array{Vec2{}, Vec2{1, 0}, Vec2{0, bad}}, 0, true, {});
    }
    picture.polygon({}, {}, 0, true, {});
    CHECK(picture.document() == before);

    const auto show = [&](Vec2 corner) { picture.options.view = Aabb{{}, corner}, (void)picture.document(); };
    refuse.vector("SvgDraw: options.view is", bad_amounts(), show);
    refuse.vector("SvgDraw: the size of options.view is", {0, 1e-30f}, show);
}

}  // namespace
