// What a careless game passes to rigid::io, and allocations that fail inside it.
#include <functional>
#include <utility>

#include "io/maps.hpp"
#include "robustness/careless.hpp"
#include "support/failing_heap.hpp"

using namespace rigid;
using namespace maps;
using testing::refuses;

namespace {

io::Map cave() { return io::load_map(fixture("cave.tmx")).value(); }

}  // namespace

TEST_CASE("a bad value in a MapDef is refused by its name, and adds nothing") {
    const io::Map map = cave();
    const io::MapLayer& things = map.levels[0].layers[1];
    World world;
    const auto check = [&](const io::MapDef& def, const std::string& field) {
        const Result<io::AddedMap> added = io::add_map(world, map, def);
        REQUIRE_THAT(error_of(added), ContainsSubstring(field + " is "));
        CHECK(added.error().code() == ErrorCode::InvalidArgument);
        CHECK(error_of(io::to_tile_maps(map, def)) == error_of(added));
        CHECK(def.rules.empty() != static_cast<bool>(io::to_body(map, things, things.objects[0], def)));
    };
    for (const float bad : testing::bad_amounts()) {
        check({.pixels_per_unit = bad}, "pixels_per_unit");
        check({.collider = {.friction = bad}}, "friction");
        check({.rules = {{.role = TileKind{.left = bad}}}}, "left");
        CHECK_THROWS_WITH(io::to_world({.pixels_per_unit = bad}, {}), StartsWith("io::to_world: pixels_per_unit is"));
    }
    for (const float bad : testing::bad_numbers()) {
        check({.origin = {0, bad}}, "origin");
        CHECK_THROWS_WITH(io::to_world({}, {bad, 0}), StartsWith("io::to_world: the pixel is"));
        CHECK_THROWS_WITH(io::world_points({}, {.angle = bad}), StartsWith("io::world_points: angle is"));
    }
    check({.y_axis = static_cast<YAxis>(2)}, "y_axis");
    CHECK(world.bodies().empty());
}

TEST_CASE("a map that a game has edited is refused if a number that matters is bad") {
    const std::vector<std::function<float&(io::Map&)>> fields{
        [](io::Map& map) -> float& { return map.levels[0].origin.x; },
        [](io::Map& map) -> float& { return map.levels[0].layers[0].offset.y; },
        [](io::Map& map) -> float& { return map.levels[0].layers[0].tile_size.x; },
        [](io::Map& map) -> float& { return map.tiles[map.levels[0].layers[0].cells[0].tile].offset.x; },
        [](io::Map& map) -> float& { return map.levels[0].layers[1].objects[0].size.x; },
        [](io::Map& map) -> float& { return map.levels[0].layers[1].objects[1].position.y; },
        [](io::Map& map) -> float& { return map.levels[0].layers[1].objects[1].angle; },
        [](io::Map& map) -> float& { return map.levels[0].layers[1].objects[1].points[2].x; }};
    const io::Map sound = cave();
    for (const float bad : testing::bad_numbers()) {
        World world;
        for (const auto& field : fields) {
            io::Map map = sound;
            field(map) = bad;
            CHECK_THAT(error_of(io::add_map(world, map)), ContainsSubstring("cave.tmx: layer"));
        }
        CHECK(world.bodies().empty());
        io::Map map = sound;
        map.levels[0].size.x = bad;  // It only pads the tile maps.
        CHECK(io::add_map(world, map));
    }
}

TEST_CASE("an object with one bad collider adds nothing") {
    World world;
    const io::ObjectBody object{.colliders = {{circle(1)}, {circle(1), {.density = -1}}}};
    CHECK_THROWS_WITH(io::add_object(world, object), StartsWith("io::add_object: density is -1"));
    CHECK(world.bodies().empty());
}

TEST_CASE("a world that was moved from is refused, and a scene that was is still whole") {
    // NOLINTNEXTLINE(misc-const-correctness): it is moved from.
    io::SceneFile scene = io::parse_scene(R"({"version": 1, "bodies": [{}]})").value();
    const io::SceneFile other = std::move(scene);  // NOLINT(performance-move-const-arg)
    World world;
    const World heir = std::move(world);
    // NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
    CHECK(scene.make_world().bodies().size() == other.make_world().bodies().size());
    const io::Map map;
    CHECK_THROWS_WITH(io::add_map(world, map), "io::add_map: the world has been moved from");
    CHECK_THROWS_WITH(io::add_object(world, {}), "io::add_object: the world has been moved from");
    CHECK_THROWS_WITH(scene.add_to(world), "SceneFile::add_to: the world has been moved from");
    CHECK_THROWS_WITH(scene.apply_settings(world), "SceneFile::apply_settings: the world has been moved from");
    CHECK(refuses(ErrorCode::StaleHandle, [&] { static_cast<void>(io::scene_text(world)); }));
    // NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
}

TEST_CASE("limits that would overflow the stack count as their most") {
    const io::Limits none{.nesting = ~std::size_t{0}};
    CHECK_THAT(error_of(parse(std::string(100'000, '['), {}, none)), ContainsSubstring("nesting, which is 256"));
}

TEST_CASE("a few bytes cannot ask for millions of convex pieces") {
    std::string points;
    for (int i = 0; i < 200; ++i)
        points += (i > 0 ? ", [" : "[") + std::to_string(i % 2) + ", " + std::to_string(i) + "]";
    const std::string text = R"({"version": 1, "bodies": [{"tiles": {"columns": 99, "rows": 1, "tile_size": [9, 9],
        "kinds": [{"symbol": "#", "shapes": [{"chain": [)" +
                             points + R"(]}]}], "blocks": [{"cells": [")" + std::string(99, '#') + R"("]}]}}]})";
    CHECK_THAT(error_of(io::parse_scene(text, "a", {.limits = {.expanded_bytes = 1'000'000}})),
               ContainsSubstring("Limits::expanded_bytes"));
}

TEST_CASE("an allocation that fails while a file is loaded, added or written leaks nothing") {
    const std::string scene = R"({"version": 1, "bodies": [{"name": "a", "colliders": [{"box": [1, 1]}]},
        {"tiles": {"columns": 1, "rows": 1, "tile_size": [1, 1], "blocks": [{"cells": ["#"]}]}}],
        "joints": [{"kind": "weld", "b": "a"}]})";
    const std::string tiled = tmx(tileset() + row({1}) + objects(R"(<object width="4" height="4"/>)"));
    const std::string ldtk = io::read_file(fixture("parts/cellar.ldtkl")).value();
    const std::vector<std::function<void()>> jobs{
        [&] { io::scene_text(io::parse_scene(scene).value().make_world()).value(); },
        [&] {
            World world;
            const io::Map map = io::parse_map(tiled).value();
            io::add_map(world, map).value();
        },
        [&] { io::parse_map(R"({"levels": [)" + ldtk + "]}").value(); }};
    for (const auto& job : jobs) {
        job();  // Whatever is made once and kept.
        std::size_t successes = 0;
        const std::ptrdiff_t before = testing::heap_blocks_in_use();
        while (testing::runs_out_after(successes, job)) ++successes;
        const std::ptrdiff_t leaked = testing::heap_blocks_in_use() - before;
        CHECK(leaked == 0);
        CHECK(successes > 10);
    }
}
