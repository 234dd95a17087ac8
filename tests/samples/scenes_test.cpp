#include <array>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/registry.hpp"
#include "support/catch.hpp"

using namespace rigid;
using namespace rigid::scenes;

namespace {

void run_to(Simulation& simulation, int steps) {
    while (simulation.steps() < steps) simulation.step();
}

}  // namespace

TEST_CASE("every scene has a name of its own, a description, a length and a view") {
    std::set<std::string_view> names;
    for (const Scene& scene : all_scenes()) {
        INFO(scene.name);
        CHECK(names.insert(scene.name).second);
        CHECK(find_scene(scene.name) == &scene);
        CHECK_FALSE(scene.description.empty());
        CHECK(scene.steps > 1);
        CHECK(minimum(size(scene.view).x, size(scene.view).y) > 0);
    }
    CHECK(find_scene("pyramids") == nullptr);
}

TEST_CASE("every showcase scene ends sound, and would notice a body thrown out of it") {
    for (const Scene& scene : showcase_scenes()) {
        INFO(scene.name);
        Parameters defaults;
        Simulation simulation(scene, defaults);
        run_to(simulation, scene.steps);
        CHECK(simulation.sound());

        for (const Body body : simulation.world().bodies()) {
            if (body.type() == BodyType::Dynamic) body.teleport({0, -1000}, 0);
        }
        CHECK_FALSE(simulation.sound());
    }
}

TEST_CASE("every playable scene is won by its pilot, and not by standing still") {
    for (const Scene& scene : playable_scenes()) {
        INFO(scene.name);
        Parameters defaults;
        Simulation piloted(scene, defaults), idle(scene, defaults);
        run_to(piloted, scene.steps);
        CHECK(piloted.sound());
        while (idle.steps() < scene.steps) idle.step(Pad{});
        CHECK_FALSE(idle.sound());
    }
}

TEST_CASE("every hero goes left and right as told, and jumps or walks up") {
    for (const Scene& scene : playable_scenes()) {
        INFO(scene.name);
        if (Parameters defaults; !Simulation(scene, defaults).script().game->hero) continue;
        const auto hero_after = [&](Pad pad) {
            Parameters defaults;
            Simulation simulation(scene, defaults);
            while (simulation.steps() < 30) simulation.step(simulation.steps() < 20 ? Pad{} : pad);
            const Vec2 at = simulation.script().game->hero() / scene.world.units_per_meter;
            return Vec2{at.x, scene.y_down() ? -at.y : at.y};
        };
        const Vec2 rest = hero_after({});
        CHECK(hero_after({.left = true}).x < rest.x - 0.3f);
        CHECK(hero_after({.right = true}).x > rest.x + 0.3f);
        CHECK(hero_after({.up = true}).y > rest.y + 0.3f);
    }
}

TEST_CASE("every parameter of a showcase scene runs at both ends of its range, to different effect") {
    for (const Scene& scene : showcase_scenes()) {
        Parameters declared;
        const Simulation declaring(scene, declared);
        CHECK_FALSE(declared.all().empty());
        for (const Parameter& knob : declared.all()) {
            INFO(scene.name << ' ' << knob.name);
            const auto hash_with = [&](float value) {
                Parameters changed = declared;
                changed.set(knob.name, value);
                Simulation simulation(scene, changed);
                run_to(simulation, 60);
                return simulation.world().hash();
            };
            CHECK(hash_with(knob.lower) != hash_with(knob.upper));
        }
    }
}

TEST_CASE("the speed scenes have their stated sizes") {
    struct Sizes {
        std::string_view name;
        int bodies, colliders, joints;
    };
    constexpr std::array<Sizes, 14> expected{{
        {"large_pyramid", 1 + 5050, 1 + 5050, 0},
        {"many_pyramids", 20 + 400 * 55, 20 + 400 * 55, 0},
        {"joint_grid", 10000, 10000, 19800},
        {"smash", 1 + 9600, 1 + 9600, 0},
        {"tumbler", 1 + 2025, 4 + 2025, 1},
        {"washer", 1 + 8100, 40 + 8100, 0},
        {"spinner", 2 + 6076, 2 + 6076, 1},
        {"junkyard", 2 + 8000, 262 + 8000, 0},
        {"compounds", 1 + 3000, 281 + 6000, 0},
        {"rain", 1 + 25 * 11, 2505 + 25 * 11, 25 * 10},
        {"fruit_jar", 3 + 400, 3 + 400, 0},
        {"small_game", 3 + 40, 3 + 40, 0},
        {"open_world", 1 + 10200, 100000 + 10200, 0},
        {"rays", 10000, 10000, 0},
    }};
    REQUIRE(benchmark_scenes().size() == expected.size());
    for (const Sizes& sizes : expected) {
        INFO(sizes.name);
        const Scene* scene = find_scene(sizes.name);
        REQUIRE(scene != nullptr);
        Parameters defaults;
        Simulation simulation(*scene, defaults);
        simulation.step();
        const Stats stats = simulation.world().stats();
        CHECK(stats.bodies == sizes.bodies);
        CHECK(stats.colliders == sizes.colliders);
        CHECK(stats.joints == sizes.joints);
    }
}

TEST_CASE("a parameter keeps the value that was set, and refuses one that does not fit") {
    Parameters parameters;
    CHECK(parameters.count("rows", 3, 1, 5) == 3);
    parameters.set("rows", 5);
    CHECK(parameters.count("rows", 3, 1, 5) == 5);
    CHECK(parameters.all().size() == 1);

    CHECK_THROWS_WITH(parameters.set("rows", 6), "rows is 6; it must be a whole number from 1 to 5");
    CHECK_THROWS_AS(parameters.set("rows", 2.5f), std::invalid_argument);
    CHECK_THROWS_WITH(parameters.set("row", 2), EndsWith("it has rows"));
    CHECK(parameters.all()[0].value == 5);
}
