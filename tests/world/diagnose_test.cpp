#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

std::vector<Diagnosis> findings(const World& world, Problem problem) {
    std::vector<Diagnosis> all = world.diagnose();
    std::erase_if(all, [&](const Diagnosis& found) { return found.problem != problem; });
    return all;
}

bool mentions(const Diagnosis& found, std::string_view words) { return found.message.find(words) != std::string::npos; }

class Easel final : public DebugDraw {
public:
    using Rgb = std::tuple<int, int, int>;
    std::vector<std::pair<Vec2, Rgb>> shapes, dots;
    std::vector<std::pair<Vec2, Vec2>> lines;

    explicit Easel(const World& world, const DrawOptions& wanted) {
        options = wanted;
        world.draw(*this);
    }
    void circle(const Transform& at, float /*radius*/, Color color) override {
        shapes.emplace_back(at.position, rgb(color));
    }
    void polygon(const Transform& at, std::span<const Vec2> /*points*/, float /*radius*/, bool /*convex*/,
                 Color color) override {
        shapes.emplace_back(at.position, rgb(color));
    }
    void line(Vec2 from, Vec2 to, Color /*color*/) override { lines.emplace_back(from, to); }
    void point(Vec2 at, Color color) override { dots.emplace_back(at, rgb(color)); }
    void text(Vec2 /*at*/, std::string_view /*text*/, Color /*color*/) override {}

private:
    static Rgb rgb(Color color) { return {color.red, color.green, color.blue}; }
};

}  // namespace

TEST_CASE("a sound world has nothing to diagnose at any time") {
    const float meter = GENERATE(1.f, 50.f);
    World world{{.gravity = {0, -10 * meter}, .units_per_meter = meter}};
    add_floor(world);
    add_pyramid(world, 6);
    add_crate(world, meter * Vec2{20, 40});
    for (int step = 0; step < 300; ++step) {
        world.step();
        REQUIRE(world.diagnose().empty());
    }
}

TEST_CASE("a heavy body on a light one is diagnosed in too large an island, but not the other way up") {
    World world{sleepless};
    add_floor(world);
    const Body light = add_crate(world, {0, 0.5f}), heavy = add_crate(world, {0, 1.5f}, {.density = 500});
    light.set_name("pallet");
    add_crate(world, {1, 0.5f}, {.density = 500});
    add_crate(world, {1, 1.5f});
    run(world, 30);
    CHECK(findings(world, Problem::MassRatio).empty());

    for (int i = 0; i < 520; ++i) {
        const int column = i / 4;
        world.add({.position = {1.75f + 0.5f * real(column), 0.25f + 0.5f * real(i % 4)}}, box(0.5f, 0.5f),
                  {.density = 200});
    }
    run(world, 3);
    const auto found = findings(world, Problem::MassRatio);
    REQUIRE(found.size() == 1);
    CHECK((found[0].body == light && found[0].other == heavy));
    CHECK((mentions(found[0], "pallet") && mentions(found[0], "500 times")));
}

TEST_CASE("pixel sizes in a world of metres are diagnosed") {
    World metres{on_earth}, pixels{{.units_per_meter = 50}}, dust{on_earth};
    for (World* world : {&metres, &pixels}) world->add({}, box(40, 40));
    dust.add({}, circle(0.005f));
    REQUIRE(findings(metres, Problem::Scale).size() == 1);
    CHECK(mentions(findings(metres, Problem::Scale)[0], "units_per_meter to about 40"));
    CHECK(findings(dust, Problem::Scale).size() == 1);
    CHECK(pixels.diagnose().empty());
}

TEST_CASE("bodies spawned inside each other are diagnosed, eight pairs at most") {
    World world{in_space};
    const Body first = add_crate(world, {}), second = add_crate(world, {0.2f, 0});
    world.step();
    const auto found = findings(world, Problem::DeepOverlap);
    REQUIRE(found.size() == 1);
    CHECK(std::set{found[0].body, found[0].other} == std::set{first, second});
    for (int i = 0; i < 10; ++i) add_crate(world, {20, 0.01f * real(i)});
    world.step();
    CHECK(findings(world, Problem::DeepOverlap).size() == 8);
}

TEST_CASE("a body that has fallen past the floor is diagnosed, but not one on its way to it") {
    World world{on_earth};
    add_floor(world);
    const Body lost = add_crate(world, {150, 1});
    add_crate(world, {0, 200});
    run(world, 180);
    const auto found = findings(world, Problem::Falling);
    REQUIRE(found.size() == 1);
    CHECK(found[0].body == lost);
}

TEST_CASE("a motor with a speed but no force is diagnosed") {
    World world{in_space};
    const RevoluteJoint hinge =
        world.add_revolute_joint({.a = world.ground(), .b = add_crate(world, {}), .motor = {.speed = 2}});
    REQUIRE(findings(world, Problem::IdleMotor).size() == 1);
    CHECK(findings(world, Problem::IdleMotor)[0].joint == hinge);
    hinge.set_motor({2, 10});
    CHECK(world.diagnose().empty());
}

TEST_CASE("the body that keeps an island awake is named") {
    World world{on_earth};
    add_floor(world);
    const Body culprit = add_pyramid(world, 5)[3];
    const bool forbidden = GENERATE(false, true);
    culprit.set_allow_sleep(!forbidden);
    for (int step = 0; step < 120; ++step) {
        if (!forbidden) culprit.wake();
        world.step();
    }
    const auto found = findings(world, Problem::KeptAwake);
    REQUIRE(found.size() == 1);
    CHECK(found[0].body == culprit);
    CHECK(mentions(found[0], "15 bodies"));
    CHECK(mentions(found[0], "may not sleep") == forbidden);
}

TEST_CASE("islands and solver batches are drawn in colours of their own") {
    World world{sleepless};
    add_floor(world);
    add_tower(world, 3, -5);
    add_tower(world, 3, 5);
    run(world, 5);

    std::map<bool, std::set<Easel::Rgb>> by_side;
    for (const auto& [position, color] : Easel{world, {.islands = true}}.shapes) {
        if (position.y > 0) by_side[position.x > 0].insert(color);
    }
    CHECK((by_side[false].size() == 1 && by_side[true].size() == 1 && by_side[false] != by_side[true]));

    // The three contacts of a tower each share a body with the next.
    std::set<Easel::Rgb> batches;
    for (const auto& dot : Easel{world, {.graph_colors = true}}.dots) batches.insert(dot.second);
    CHECK(batches.size() == 3);
}

TEST_CASE("bodies that the exact solver holds can be drawn in their own colour") {
    World world{sleepless};
    const Body held = world.add({.position = {0, -1}}, box(0.2f, 0.2f));
    for (const float x : {-1.f, 1.f}) world.add_distance_joint({.a = world.ground(), .b = held, .anchor_a = {x, 0}});
    world.add({.position = {5, 0}}, box(1, 1));
    run(world, 5);

    const Color exact = Palette{}.exact_body;
    const Easel easel{world, {.exact_islands = true}};
    REQUIRE(easel.shapes.size() == 2);
    for (const auto& [position, color] : easel.shapes)
        CHECK((color == Easel::Rgb{exact.red, exact.green, exact.blue}) == (position.x < 1));
}

TEST_CASE("drawn impulses grow with the load, and bands hold the bodies") {
    World world{sleepless};
    add_floor(world);
    const std::vector<Body> tower = add_tower(world, 4);
    run(world, 120);

    auto lines = Easel{world, {.impulses = true}}.lines;
    REQUIRE(lines.size() == 8);
    std::sort(lines.begin(), lines.end(), [](const auto& a, const auto& b) { return a.first.y < b.first.y; });
    for (std::size_t i = 2; i < lines.size(); ++i)
        CHECK(distance(lines[i].first, lines[i].second) < distance(lines[i - 2].first, lines[i - 2].second));

    const auto edges = Easel{world, {.bands = true}}.lines;
    REQUIRE(std::ssize(edges) == 4 * world.stats().bands);
    Aabb covered{edges[0].first, edges[0].first};
    for (const auto& edge : edges) covered = merged(covered, edge.first);
    for (const Body crate : tower) CHECK(contains(covered, crate.bounds()));
}

TEST_CASE("shapes can be drawn where they are between two steps") {
    World world{in_space};
    world.add({.velocity = {60, 0}}, circle(0.1f));
    world.update(1.25f / 60);
    CHECK(Easel{world, {}}.shapes.at(0).first.x == about(1, 1e-5));
    const Easel between{world, {.interpolated = true, .view = Aabb{{0, -1}, {0.5f, 1}}}};
    CHECK(between.shapes.at(0).first.x == about(0.25, 1e-5));
}
