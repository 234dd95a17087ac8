// A game that is compiled, with all of the library, under -fno-exceptions and -fno-rtti. See ./dev no-exceptions.
#include <rigid/arcade.hpp>
#include <rigid/binder.hpp>
#include <rigid/character.hpp>
#include <rigid/io.hpp>
#include <rigid/presets.hpp>
#include <rigid/rigid.hpp>

#include <cstdio>
#include <cstdlib>
#include <string_view>

using namespace rigid;

namespace {

[[noreturn]] void end(bool passed, const char* words) {
    std::puts(words);
    std::fflush(stdout);
    std::_Exit(passed ? EXIT_SUCCESS : EXIT_FAILURE);
}

void expect(bool holds, const char* rule) {
    if (!holds) end(false, rule);
}

void play_rigid() {
    World world{{.threads = 2}};
    world.add({.type = BodyType::Static, .position = {0, -0.5f}}, box(100, 1));
    const presets::Pyramid pyramid = presets::add_pyramid(world, {.rows = 25});
    const Character hero{world, {.position = {-20, 1}}};
    Pose shown;
    Binder<int> binder{world, [&](int, Pose pose) { shown = pose; }};
    binder.bind(pyramid.bodies().back(), 0);
    int begins = 0;
    world.on_contact_begin([&](const Contact&) { ++begins; });
    for (int i = 0; i < 60; ++i) {
        hero.move({});
        world.step();
        binder.sync();
    }
    expect(begins > 300 && hero.grounded(), "listeners should be called, and a character should land");
    expect(distance(shown.position, {0, 24.5f}) < 0.3f, "the pyramid should stand");

    Result<io::SceneFile> scene = io::parse_scene(io::scene_text(world).value());
    expect(scene && scene->make_world().bodies().size() == world.bodies().size(), "a scene file should open");
}

void play_arcade() {
    arcade::PhysicsWorld world{{.gravity = {0, 10}}};
    world.add_tile_map(arcade::TileMap::from_rows({"...", "...", "###"}, {1, 1}));
    const arcade::ArcadeBody body = world.add({.position = {1.5f, 0.5f}, .size = {1, 1}});
    for (int i = 0; i < 60; ++i) world.step();
    expect(body.blocked().down, "an arcade body should land");
}

void open_bad_data() {
    expect(!try_polygon({{0, 0}, {1, 1}, {1, 0}, {0, 1}}) && !try_hull({{0, 0}, {1, 1}}), "bad outlines should fail");
    const std::vector<std::byte> noise(64, std::byte{7});
    expect(!Snapshot::from_bytes(noise) && !arcade::ArcadeSnapshot::from_bytes(noise), "bad bytes should fail");
    for (const char* text : {"", "{", "<map", "[1e999]", R"({"version": "one", "bodies": 3})", "<map width='-1'/>"})
        expect(!io::parse_map(text) && !io::parse_scene(text), "bad files should fail");
    expect(!io::load_map("there is no such file"), "a missing file should fail");
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): only the lint build has exceptions.
#if defined(__cpp_exceptions) || defined(__cpp_rtti)
    end(false, "this was compiled with exceptions or RTTI");
#endif
    set_error_handler([](const Error& error) { end(false, error.what()); });
    play_rigid();
    play_arcade();
    open_bad_data();

    set_error_handler([](const Error& error) {
        expect(std::string_view{error.what()}.starts_with("World::add: density is -1"), error.what());
        end(true, "rigid works without exceptions and RTTI, and misuse reaches the handler");
    });
    World{}.add({}, circle(1), {.density = -1});
    end(false, "misuse should reach the handler");
}
