#include <algorithm>
#include <string>
#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// Notes each call as a word, a place and a colour.
class Recorder final : public DebugDraw {
public:
    struct Mark {
        std::string what;
        Vec2 at;
        Color color;
    };
    std::vector<Mark> marks;

    [[nodiscard]] bool has(std::string_view what, Vec2 at, Color color) const {
        return std::any_of(marks.begin(), marks.end(), [&](const Mark& mark) {
            return mark.what == what && distance(mark.at, at) < 0.03f && mark.color == color;
        });
    }

    void circle(const Transform& transform, float /*radius*/, Color color) override {
        marks.push_back({"circle", transform.position, color});
    }
    void polygon(const Transform& transform, std::span<const Vec2> points, float /*radius*/, bool convex,
                 Color color) override {
        marks.push_back({(convex ? "convex " : "concave ") + std::to_string(points.size()), transform.position, color});
    }
    void line(Vec2 /*from*/, Vec2 to, Color color) override { marks.push_back({"line", to, color}); }
    void point(Vec2 at, Color color) override { marks.push_back({"point", at, color}); }
    void text(Vec2 at, std::string_view text, Color color) override { marks.push_back({std::string(text), at, color}); }
};

Recorder record(const World& world, const DrawOptions& options) {
    Recorder recorder;
    recorder.options = options;
    world.draw(recorder);
    return recorder;
}

constexpr Palette palette;

}  // namespace

TEST_CASE("dump has a line of counts, then one for each body and joint") {
    World world{in_space};
    const Body floor = add_floor(world);
    const Body crate =
        world.add({.position = {1, 2.5f}, .angle = -1e-6f, .velocity = {3, 0}, .name = "a\n\"b"}, box(2, 1));
    const Body sleeper = world.add({.position = {9, 9}, .awake = false});
    const Joint hinge = world.add_revolute_joint({.a = floor, .b = crate}, {.name = "pin"});
    CHECK(world.dump() == "bodies=3 sleeping=1 joints=1 contacts=0 step=0\n" + floor.describe() + '\n' +
                              crate.describe() + '\n' + sleeper.describe() + '\n' + hinge.describe() + '\n');
    CHECK(floor.describe() == "body 1 static position=(0, -0.5) angle=0 shape=hull");
    CHECK(crate.describe() ==
          R"(body 2 "a\n\"b" dynamic awake position=(1, 2.5) angle=0 velocity=(3, 0) spin=0 mass=2 shape=hull)");
    CHECK_THAT(sleeper.describe(), ContainsSubstring("asleep") && EndsWith("colliders=0"));
    CHECK_THAT(hinge.describe(), StartsWith(R"(joint 0 "pin" revolute a=1 b=2 anchor=(1, 2.5) angle=0)"));

    world.remove(sleeper);
    CHECK_THAT(world.add({.enabled = false}).describe(), StartsWith("body 3.1 dynamic disabled"));
}

TEST_CASE("stats count what is there and what the last step did") {
    World world{on_earth};
    add_floor(world);
    add_tower(world, 3);
    world.add({.position = {9, 0.5f}, .awake = false}, box(1, 1)).add(circle(0.1f));
    world.add({.position = {-9, 9}, .velocity = {0, 100}}, circle(0.1f));
    world.step();
    const Stats stats = world.stats();
    CHECK(std::vector{stats.bodies, stats.awake_bodies, stats.sleeping_bodies, stats.colliders} ==
          std::vector{6, 4, 1, 7});
    CHECK(std::vector{stats.pairs, stats.contacts, stats.manifolds, stats.swept_bodies} == std::vector{4, 4, 4, 1});
    const StageTimes& time = stats.time;
    CHECK(time.total ==
          about(time.broadphase + time.narrowphase + time.solver + time.finalize + time.sweeps + time.islands, 1e-6));
    world.step();
    CHECK(world.stats().manifolds == 0);
}

TEST_CASE("contacts that share a dynamic body each take a colour, and others share them") {
    const int crates = GENERATE(1, 2, 7), planks = GENERATE(1, 40);
    CAPTURE(crates, planks);
    World world{on_earth};
    add_static(world, {400, -0.5f}, box(900, 1));
    for (int plank = 0; plank < planks; ++plank) {
        world.add({.position = {20 * real(plank), 0.5f}}, box(16, 1));
        for (int crate = 0; crate < crates; ++crate) add_crate(world, {20 * real(plank) + 2 * real(crate - 3), 1.5f});
    }
    world.step();
    // No colouring needs fewer than the contacts of one plank, and a greedy one never needs twice as many.
    const int degree = crates + 1;
    REQUIRE(world.stats().contacts == planks * degree);
    CHECK(world.stats().colors >= degree);
    CHECK(world.stats().colors < 2 * degree);
}

TEST_CASE("each shape is drawn once, in the colour of its body's state") {
    World world;
    add_static(world, {0, -5}, chain({{0, 0}, {1, 0}, {2, 1}}));
    world.add({.type = BodyType::Kinematic, .position = {5, 0}}, capsule({}, {1, 0}, 0.2f));
    world.add({.position = {10, 0}, .angle = pi / 2}, circle(1).moved({2, 0}));
    world.add({.position = {15, 0}, .awake = false}, box(1, 1));
    world.add({.position = {20, 0}}, polygon({{0, 0}, {4, 0}, {4, 4}, {2, 1}, {0, 4}}));
    world.add({.enabled = false}, box(1, 1));
    const Recorder all = record(world, {});
    CHECK(all.marks.size() == 6);
    CHECK(all.has("line", {2, -4}, palette.static_body) != all.has("line", {0, -5}, palette.static_body));
    CHECK(all.has("convex 2", {5, 0}, palette.kinematic_body));
    CHECK(all.has("circle", {10, 2}, palette.awake_body));
    CHECK(all.has("convex 4", {15, 0}, palette.sleeping_body));
    CHECK(all.has("concave 5", {20, 0}, palette.awake_body));

    const Color red{255, 0, 0};
    const Recorder part = record(world, {.view = Aabb{{23.5f, 3}, {30, 9}}, .palette = {.awake_body = red}});
    CHECK(part.marks.size() == 1);
    CHECK(part.has("concave 5", {20, 0}, red));
}

TEST_CASE("each draw option adds its own marks") {
    World world{on_earth};
    add_floor(world);
    world.add({.position = {3, 0.5f}, .name = "ball"}, circle(0.5f));
    const Body flyer = world.add({.position = {0, 9}, .gravity_scale = 0});
    world.step();
    flyer.set_velocity({10, 0});
    world.add_revolute_joint({.a = world.ground(), .b = flyer, .anchor = {0, 12}});

    DrawOptions options{.shapes = false, .joints = false};
    CHECK(record(world, options).marks.empty());
    const auto only = [&](bool DrawOptions::* option) {
        DrawOptions chosen = options;
        chosen.*option = true;
        return record(world, chosen);
    };
    CHECK(only(&DrawOptions::joints).has("point", {0, 12}, palette.joint));
    CHECK(only(&DrawOptions::contacts).has("point", {3, 0}, palette.contact));
    CHECK(only(&DrawOptions::contacts).has("line", {3, 0.2f}, palette.contact));
    CHECK(only(&DrawOptions::bounds).has("line", {3.52f, 1.02f}, palette.bounds));
    CHECK(only(&DrawOptions::centers_of_mass).has("point", {3, 0.5f}, palette.text));
    CHECK(only(&DrawOptions::velocities).has("line", {1, 9}, palette.velocity));
    CHECK(only(&DrawOptions::names).has("ball", {3, 0.5f}, palette.text));

    options.view = Aabb{{-50, 50}, {50, 60}};
    for (const auto option : {&DrawOptions::shapes, &DrawOptions::joints, &DrawOptions::contacts, &DrawOptions::bounds,
                              &DrawOptions::names}) {
        CHECK(only(option).marks.empty());
    }
}
