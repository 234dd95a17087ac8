#include <rigid/io.hpp>
#include <rigid/particles.hpp>

#include <algorithm>
#include <string>

#include "support/scenes.hpp"

using namespace rigid;

namespace {

std::string file_with(std::string_view set) {
    return R"({"version": 2, "bodies": [{"name": "bare"}, {"name": "sink", "colliders": [{"circle": 1}]}],
               "particle_sets": [)" +
           std::string(set) + "]}";
}

}  // namespace

TEST_CASE("particles come back from a scene file, and go on as they would have") {
    World world;
    const Body basin = world.add({.type = BodyType::Static}, box(40, 1));
    const Particles set{world, {.spacing = 0.2f}};
    set.fill(box(1, 1), {{-5, 1.2f}}, {.material = materials::jelly, .user_data = 7});
    set.add({0, 3}, {.lifetime = 1});
    set.set_color(3, {1, 2, 3});
    set.add_emitter({.position = {5, 2}, .particle = {.material = materials::honey, .velocity = {0, -2}}});
    set.set_drain(basin.add(box(2, 1).moved({5, 1}), {.sensor = true}));
    for (int step = 0; step < 10; ++step) world.step();

    const std::string text = io::scene_text(world).value();
    World loaded = io::parse_scene(text).value().make_world();
    CHECK(io::scene_text(loaded).value() == text);
    const Particles twin = Particles::all_in(loaded).at(0);
    CHECK(std::ranges::equal(twin.positions(), set.positions()));
    CHECK(std::ranges::equal(twin.velocities(), set.velocities()));
    CHECK(std::ranges::equal(twin.colors(), set.colors()));
    CHECK(std::ranges::equal(twin.user_data(), set.user_data()));

    for (int step = 0; step < 240; ++step) loaded.step();
    CHECK(twin.query(box(1.2f, 1.2f), {{-5, 1}}).size() == 25);  // The springs hold the jelly up.
    CHECK(twin.query(box(1, 0.4f), {{-5, 1.4f}}).size() >= 5);
    CHECK(twin.query(box(4, 8)).empty());  // The drop has had its time.
    CHECK(twin.size() > 25);               // The tap runs,
    CHECK(twin.size() < 32);               // and so does the drain.
}

TEST_CASE("particles that a file only places are water") {
    const World world = io::parse_scene(file_with(R"({"particles": [{"position": [3, 4]}]})")).value().make_world();
    const Particles set = Particles::all_in(world).at(0);
    CHECK(set.positions()[0] == Vec2{3, 4});
    CHECK(set.material(0) == materials::water);
}

TEST_CASE("a wrong set of particles is refused with its place and its cause") {
    const auto [set, cause] = GENERATE(table<std::string, std::string>({
        {R"({"spacing": 50})", "spacing"},
        {R"({"max_count": 1, "particles": [{}, {}]})", "max_count"},
        {R"({"particles": [{"material": 1}]})", "material"},
        {R"({"particles": [{"color": {"red": 256}}]})", "red"},
        {R"({"materials": [{"density": 0}]})", "density"},
        {R"({"particles": [{}], "springs": [{"b": 1, "length": 1}]})", "a spring"},
        {R"({"particles": [{}, {}], "springs": [{"b": 1}]})", "length"},
        {R"({"drains": [{"body": "sunk"}]})", "sink"},
        {R"({"drains": [{"body": "bare"}]})", "without colliders"},
        {R"({"drains": [{"body": "sink", "collider": 1}]})", "collider"},
        {R"({"partcles": []})", "particles"},
    }));
    const Result<io::SceneFile> file = io::parse_scene(file_with(set));
    REQUIRE_FALSE(file);
    CHECK_THAT(file.error().what(), ContainsSubstring("particle_sets[0]") && ContainsSubstring(cause));
}
