

#include <bit>
#include <filesystem>
#include <fstream>
#include <string>

#include "io/maps.hpp"
#include "scenes/registry.hpp"
#include "support/scratch_folder.hpp"

using namespace rigid;
using maps::error_of;
using maps::fixture;

namespace {

std::string text_of(const World& world) { return io::scene_text(world).value(); }
World from_text(const std::string& text) { return io::parse_scene(text).value().make_world(); }
World copy_of(const World& world) { return from_text(text_of(world)); }
World version_1() { return io::load_scene(fixture("version_1.json")).value().make_world(); }
std::string error_in(const std::string& members) {
    return error_of(io::parse_scene("{\"version\": 1,\n" + members + "}", "s.json"));
}

/// Of the thousands of like bodies and colliders in a benchmark, a few will do.
void thin_out(World& world) {
    const auto keep_few = [&](const auto& parts) {
        for (std::size_t i = parts.size(); i-- > 50;) world.remove(parts[i]);
    };
    keep_few(world.bodies());
    for (const Body body : world.bodies()) keep_few(body.colliders());
}

}  // namespace

TEST_CASE("a version 1 file opens with every value in its place, and survives being saved") {
    const World world = GENERATE(false, true) ? copy_of(version_1()) : version_1();
    CHECK((world.gravity() == Vec2{0.5f, -20} && world.units_per_meter() == 2 && world.hz() == 120));
    CHECK((world.max_steps() == 7 && world.threads() == 2 && !world.continuous() && world.paused()));
    const Tuning tuning = world.tuning();
    CHECK((tuning.substeps == 3 && tuning.velocity_iterations == 4 && tuning.position_iterations == 5 &&
           !tuning.warm_starting));
    CHECK((tuning.baumgarte == 0.5f && tuning.max_correction == 0.25f && tuning.slop == 0.02f &&
           tuning.contact_margin == 0.05f));
    CHECK((tuning.restitution_threshold == unlimited && tuning.hit_threshold == 3 && tuning.max_speed == 500));
    CHECK((tuning.sleep_linear == 0.2f && tuning.sleep_angular == 0.3f && tuning.time_to_sleep == 2));
    CHECK((tuning.linear_damping == 0.01f && tuning.angular_damping == 0.03f));
    CHECK((tuning.friction_combine == Combine::Min && tuning.restitution_combine == Combine::Multiply));

    const Body cart = world.find("cart"), wheel = world.find("wheel"), pill = world.bodies().at(2);
    CHECK((cart.pose() == Pose{{1, 2}, 0.5f} && cart.velocity() == Vec2{3, 0} && cart.gravity_scale() == 2));
    CHECK((cart.linear_damping() == 0.1f && cart.angular_damping() == 0.2f && cart.locks() == AxisLocks{.y = true}));
    CHECK((cart.fixed_rotation() && cart.bullet() && !cart.allow_sleep() && cart.user_data() == ~std::uint64_t{1}));
    CHECK((cart.sleep_thresholds() == SleepThresholds{1, 2, 3} && cart.hand_set_mass() == MassData{5, {0.25f, 0}, 6}));
    CHECK((wheel.angle() == 7 && wheel.angular_velocity() == -2 && !wheel.hand_set_mass()));
    CHECK((!world.find("dozing").awake() && world.find("lift").type() == BodyType::Kinematic &&
           !world.find("lift").enabled()));

    const ColliderDef def = cart.collider().def();
    CHECK(cart.collider().shape() == box(2, 1).rounded(0.125f).moved({0, 1}, 0.25f));
    CHECK((def.density == 2 && def.friction == 0.3f && def.restitution == 0.4f && def.rolling_resistance == 0.5f));
    CHECK((def.surface_speed == -6 && def.one_way == Vec2{0, 1} && !def.events && def.user_data == 8));
    CHECK(def.filter == Filter{0x8000'0000'0000'0001, 6, -7});
    CHECK(pill.colliders().at(0).shape() == capsule({0, 0}, {1, 0}, 0.25f));
    CHECK(pill.colliders().at(1).shape() == hull({{0, 0}, {0, 1}, {1, 0}}));
    CHECK(world.find("dozing").mass() == Approx(3));
    const std::vector<Collider> land = world.find("land").colliders();
    CHECK(land.at(0).shape() == segment({-9, 0}, {-8, 0}));
    CHECK(land.at(1).shape() == chain({{-7, 0}, {-6, 1}, {-5, 0}}, {Vec2{-8, 0}, Vec2{-4, 0}}));
    CHECK(land.at(2).shape() == loop({{-30, 0}, {-20, 0}, {-20, 5}}));
    CHECK(land.at(3).effect() == AreaEffect{Wind{{1, 2}, 3}});
    CHECK(land.at(4).effect() == AreaEffect{RadialGravity{4, 5, {0, 40}}});
    CHECK(land.at(5).effect() == AreaEffect{Water{6, 7, 8, {9, 0}}});

    const TileBody cave{world.find("cave")};
    const TileGrid grid = cave.grid();
    CHECK((cave.cell_center(99, 2) == Vec2{195, -3.5f} && cave.defaults().friction == 0.9f && cave.user_data() == 3));
    CHECK(
        (grid.at(0, 0) == 2 && grid.at(1, 0) == 0 && grid.at(2, 0) == 3 && grid.at(1, 1) == 4 && grid.at(99, 2) == 1));
    CHECK(grid.kind(2) ==
          TileKind{
              .left = 0.5f, .right = 0.25f, .ceiling = true, .friction = 0, .restitution = 1, .rolling_resistance = 2});
    CHECK(
        grid.kind(3) ==
        TileKind{.shapes = {circle(0.5f).moved({1, 0.5f})}, .one_way = true, .surface_speed = 3, .filter = Filter{2}});
    CHECK(grid.kind(4) == TileKind{.sensor = true, .events = false, .user_data = 4});
    CHECK(cave.collider(4).effect() == AreaEffect{Water{}});
    arcade::TileMap plain = arcade::TileMap::from_rows({"#-\\/"}, {1, 1});
    plain.set_origin({50, 50});
    CHECK(arcade::tile_layers(world).at(1).map() == plain);

    const std::vector<Joint> joints = world.joints();
    const auto rope = joints.at(0).as<DistanceJoint>();
    CHECK(
        (rope.a() == cart && rope.b() == pill && rope.local_anchor_a() == Vec2{1, 0} && rope.anchor_b() == Vec2{6, 3}));
    CHECK((rope.length() == 4 && rope.limits() == Range{1, 5} && rope.spring() == Spring{2, 0.5f} &&
           rope.motor() == Motor{1, 9}));
    CHECK((rope.name() == "rope" && rope.collide_connected() && !rope.enabled() && rope.user_data() == 255));
    CHECK((rope.break_force() == 100 && rope.break_torque() == 200));
    const auto hinge = joints.at(1).as<RevoluteJoint>();
    CHECK(distance(hinge.anchor_a(), {2, 2}) + distance(hinge.anchor_b(), {2, 2}) < 1e-5f);
    CHECK((hinge.angle() == Approx(0.5) && hinge.target() == 0.1f));
    CHECK((joints.at(2).a() == world.ground() && joints[2].as<PrismaticJoint>().axis() == Vec2{0, 1}));
    CHECK(joints.at(3).as<WheelJoint>().spring() == WheelDef{}.spring);
    CHECK(joints.at(4).as<WeldJoint>().angle() == Approx(0).margin(1e-6));
    CHECK((joints.at(5).as<MouseJoint>().target() == Vec2{3, 4} && joints[5].as<MouseJoint>().max_force() == 50));
    const auto motor = joints.at(6).as<MotorJoint>();
    CHECK((motor.max_force() == 1 && motor.max_torque() == 2 && motor.velocity() == Vec2{3, 4} &&
           motor.angular_velocity() == 5));
    CHECK((motor.target() == Pose{{6, 7}, 8} && motor.linear_spring().hz == 9 && motor.angular_spring().hz == 10));
    CHECK((joints.at(7).as<GearJoint>().ratio() == -2 && joints[7].as<GearJoint>().rack_axis() == Vec2{1, 0}));
    CHECK(joints.at(8).as<PulleyJoint>().length() == 3 + 2 * 4);
}

TEST_CASE("a scene file has a line for each key, and leaves out defaults") {
    World world{{.gravity = {0, -10}}};
    world.add({.type = BodyType::Static}, box(40, 1).moved({0, -0.5f}));
    const Body ball = world.add({.position = {0, 0.1f}, .name = "a \"ball\"\n"}, circle(0.5f), {.filter = {.mask = 6}});
    world.add_revolute_joint({.a = world.ground(), .b = ball, .limits = {.upper = 1}});
    CHECK(text_of(world) == R"({
  "version": 2,
  "world": {
    "gravity": [0, -10]
  },
  "bodies": [
    {
      "type": "static",
      "colliders": [{"box": [40, 1], "offset": [0, -0.5]}]
    },
    {
      "name": "a \"ball\"\n",
      "position": [0, 0.1],
      "colliders": [{"circle": 0.5, "filter": {"mask": "0x6"}}]
    }
  ],
  "joints": [
    {
      "kind": "revolute",
      "b": "a \"ball\"\n",
      "anchor_a": [0, 0.1],
      "anchor_b": [0, 0],
      "limits": {"upper": 1}
    }
  ]
}
)");
}

TEST_CASE("saving, loading and saving each sample scene gives the same text") {
    for (const scenes::Scene& scene : scenes::all_scenes()) {
        INFO(scene.name);
        scenes::Parameters parameters;
        const bool large =
            std::ranges::any_of(scenes::benchmark_scenes(), [&](const auto& one) { return one.name == scene.name; });
        scenes::Simulation simulation{scene, parameters};
        while (simulation.steps() < (large ? 0 : 12)) simulation.step();
        if (large) thin_out(simulation.world());

        const std::string first = text_of(simulation.world());
        const World loaded = from_text(first);
        CHECK(loaded.bodies().size() == simulation.world().bodies().size());
        CHECK(loaded.joints().size() == simulation.world().joints().size());
        CHECK((text_of(loaded) == first));
    }
}

TEST_CASE("joints that have moved since they were made keep their frames to the bit") {
    World world = version_1();
    world.find("cart").set_fixed_rotation(false);
    world.find("wheel").teleport({4, 3}, 100.3f);
    for (const Joint joint : world.joints()) joint.set_break_force(unlimited);
    for (int step = 0; step < 20; ++step) world.step();
    world.add_prismatic_joint(
        {.a = world.find("wheel"), .b = world.find("cart"), .anchor = {0.3f, 0.7f}, .axis = {0.3f, -0.9f}});
    for (int step = 0; step < 5; ++step) world.step();

    const World copy = copy_of(world);
    CHECK(text_of(copy) == text_of(world));
    REQUIRE(copy.joints().size() == 10);
    for (std::size_t i = 0; i < 10; ++i) {
        const Joint before = world.joints().at(i), after = copy.joints()[i];
        CHECK((after.local_anchor_a() == before.local_anchor_a() && after.local_anchor_b() == before.local_anchor_b()));
        CHECK(distance(after.anchor_b(), before.anchor_b()) < 1e-4f);
    }
    const auto before = world.joints()[9].as<PrismaticJoint>(), after = copy.joints()[9].as<PrismaticJoint>();
    CHECK((after.local_axis() == before.local_axis() && after.reference_angle() == before.reference_angle()));
    CHECK(copy.joints()[1].as<RevoluteJoint>().angle() ==
          Approx(world.joints()[1].as<RevoluteJoint>().angle()).margin(1e-4));
}

TEST_CASE("a loaded scene runs as the one that was saved") {
    scenes::Parameters parameters;
    scenes::Simulation simulation{*scenes::find_scene("tower"), parameters};
    World copy = copy_of(simulation.world());
    for (int step = 0; step < 30; ++step) {
        simulation.step();
        copy.step();
    }
    CHECK(copy.hash() == simulation.world().hash());
}

TEST_CASE("holes and ellipses load, and survive being saved") {
    const World world = from_text(R"({"version": 2, "bodies": [{"colliders": [
        {"polygon": [[0, 0], [9, 0], [0, 9]], "holes": [[[1, 1], [3, 1], [1, 3]]], "offset": [1, 0]},
        {"ellipse": [3, 1]}]}]})");
    const World copy = copy_of(world);
    const std::vector<Collider> colliders = copy.bodies().at(0).colliders();
    CHECK(colliders.at(0).shape() == polygon({{1, 0}, {10, 0}, {1, 9}}, {{{2, 1}, {4, 1}, {2, 3}}}));
    CHECK(colliders.at(1).shape() == ellipse(3, 1));
    CHECK_THAT(error_in(R"("bodies": [{"colliders": [{"ellipse": [1e5, 1]}]}])"), ContainsSubstring("times the other"));
}

TEST_CASE("any float comes back with the same bits") {
    Rng random{5};
    std::vector<float> values{-0.f, 1e-45f, 1.1754942e-38f, 7.038531e-26f, 0.1f, 16777216.f, 1e15f};
    while (values.size() < 500) {
        const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random.bits()));
        if (is_finite(value) && absolute(value) <= 1e15f) values.push_back(value);
    }
    World world;
    for (const float value : values) world.add({.gravity_scale = value});
    const World copy = copy_of(world);
    const std::vector<Body> bodies = copy.bodies();
    for (std::size_t i = 0; i < values.size(); ++i) {
        REQUIRE(std::bit_cast<std::uint32_t>(bodies.at(i).gravity_scale()) == std::bit_cast<std::uint32_t>(values[i]));
    }
}

TEST_CASE("sleepers stay asleep, with their joints and in water") {
    World world;
    world.add({.type = BodyType::Static}, box(20, 1));
    const Body a = world.add({.position = {0, 1}}, box(1, 1)), b = world.add({.position = {2, 1}}, box(1, 1));
    world.add_distance_joint({.a = a, .b = b});
    world.add({.type = BodyType::Static}, box(9, 9), {.sensor = true}).collider().set_effect(Water{.density = 0.1f});
    for (int step = 0; step < 120; ++step) world.step();
    world.add({.position = {0, 9}, .velocity = {1, 0}}, circle(1));
    REQUIRE(!a.awake());

    const World copy = copy_of(world);
    CHECK((!copy.bodies().at(1).awake() && !copy.bodies().at(2).awake() && copy.bodies().at(4).awake()));
    CHECK(text_of(copy) == text_of(world));
}

TEST_CASE("a tile map with many kinds and far cells comes back equal, in little text") {
    arcade::TileMap map{1'000'000, 1'000'000, {0.5f, 2}, {-3, 4}};
    for (int i = 0; i < 100; ++i) map.set(60 + i, 63 + i % 3, map.add_kind({.user_data = i}));
    map.set(999'999, 999'999, arcade::Tile::SlopeLeft);
    World world;
    arcade::add_tile_map(world, map, YAxis::Up).collider(arcade::Tile::Solid).set_friction(0.25f);
    const World copy = copy_of(world);
    CHECK(arcade::tile_layers(copy).at(0).map() == arcade::tile_layers(world).at(0).map());
    CHECK(text_of(copy) == text_of(world));
    CHECK(text_of(world).size() < 8000);
}

TEST_CASE("a scene can be added to a world again and again, with or without its settings") {
    const io::SceneFile scene = io::load_scene(fixture("version_1.json")).value();
    World world;
    const Body own = world.add({.name = "cart"});
    const io::AddedScene first = scene.add_to(world), second = scene.add_to(world);
    CHECK((world.bodies().size() == 17 && world.joints().size() == 18 && own.joints().empty()));
    CHECK((first.joints.at(0).a() == first.bodies.at(0) && second.joints.at(0).a() == second.bodies.at(0)));
    CHECK(world.hz() == 60);
    scene.apply_settings(world);
    CHECK((world.hz() == 120 && world.tuning() == scene.tuning()));
}

TEST_CASE("a mistake in a scene file is reported with its line, its path and the cure") {
    CHECK(error_in(R"("bodies": [{}, {"colliders": [{"circle": 1, "fricton": 1}]}])") ==
          R"(s.json:2: bodies[1].colliders[0].fricton is not a key here; the nearest is "friction")");
    CHECK(error_in("\"bodies\": [{\n\"angle\": 1e19\n}]") ==
          "s.json:3: bodies[0].angle is 1e+19; it must be from -1e+15 to 1e+15");
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {R"("bodys": [])", R"(nearest is "bodies")"},
        {R"("world": {"Gravity": [0, 1]})", R"(nearest is "gravity")"},
        {R"("world": {"gravity": [0, 1, 2]})", "is a list of 3; it must be two numbers"},
        {R"("world": {"hz": 30, "hz": 60})", "world.hz is there twice"},
        {R"("world": {"gravity": [0, null]})", "gravity[1] is null"},
        {R"("world": {"hz": NaN})", "a number must be finite"},
        {R"("world": [])", "must be an object"},
        {R"("tuning": {"substeps": 1.5})", "must be a whole number"},
        {R"("tuning": {"substeps": 0})", "tuning.substeps is 0; it must be from 1 to 256"},
        {R"("world": {"units_per_meter": 0})", "world.units_per_meter is 0"},
        {R"("bodies": [{"colliders": [{"box": [1, 1e-4], "offset": [0, 1e6]}]}])", "rounding ruins it"},
        {R"("bodies": [{"damping": 1}])", R"(the nearest is "linear_damping")"},
        {R"("bodies": [{"type": "dinamic"}])", R"(the nearest is "dynamic")"},
        {R"("bodies": [{"user_data": -1}])", "up to 64 bits"},
        {R"("bodies": [{"user_data": 18446744073709551616}])", "up to 64 bits"},
        {R"("bodies": [{"mass": {}}])", R"(has no "mass")"},
        {R"("bodies": [{"id": 1}, {"id": 1}])", "another body"},
        {R"("bodies": [{"colliders": [{"cirle": 1}]}])", R"(nearest is "circle")"},
        {R"("bodies": [{"colliders": [{}]}])", "has no shape"},
        {R"("bodies": [{"colliders": [{"circle": 1, "box": [1, 1]}]}])", R"(both "circle" and "box")"},
        {R"("bodies": [{"colliders": [{"circle": 1, "wind": {}}]}])", R"("sensor": true)"},
        {R"("bodies": [{"colliders": [{"polygon": [[0, 0], [1, 1], [1, 0], [0, 1]]}]}])",
         "polygon: the outline crosses"},
        {R"("bodies": [{"tiles": {"columns": 1, "rows": 1, "tile_size": [1, 1],
            "kinds": [{"symbol": "o", "sensor": true, "radial_gravity": {}}]}}])",
         "any effect but radial gravity"},
        {R"("bodies": [{"tiles": {"colums": 1}}])", R"(nearest is "columns")"},
        {R"("bodies": [{"tiles": {"columns": 1, "rows": 1, "tile_size": [1, 1], "blocks": [{"cells": ["x"]}]}}])",
         R"(column 0 has "x")"},
        {R"("bodies": [{"tiles": {"columns": 1, "rows": 1, "tile_size": [1, 1], "blocks": [{"cells": ["##"]}]}}])",
         "column 1, row 0 is outside"},
        {R"("bodies": [{"name": "door"}], "joints": [{"kind": "weld", "b": "dor"}])", R"(the nearest is "door")"},
        {R"("bodies": [{"name": "x"}, {"name": "x"}], "joints": [{"kind": "weld", "b": "x"}])", "several bodies"},
        {R"("joints": [{"kind": "weld"}])", "needs two bodies"},
        {R"("joints": [{"knd": "weld"}])", R"(nearest is "kind")"},
        {R"("bodies": [{"id": 1}], "joints": [{"kind": "wheel", "b": 1, "axis": [0, 0]}])", "axis is zero"},
        {R"("bodies": [{"id": 1}], "joints": [{"kind": "wheel", "b": 1, "limits": {"lower": 1, "upper": 0}}])",
         "joints[0].limits.lower is 1; it must be at most limits.upper"},
        {R"("bodies": [,])", "s.json:2: this is not valid JSON"},
        {R"("bodies": [{},,])", "not valid JSON"}};
    for (const auto& [members, message] : mistakes) CHECK_THAT(error_in(members), ContainsSubstring(message));
    CHECK(error_of(io::parse_scene("{}")) == R"(scene:1: the file has no "version")");
    CHECK_THAT(error_of(io::parse_scene(R"({"version": 3, "novelty": 1})")), ContainsSubstring("version is 3"));
    CHECK_THAT(error_of(io::load_scene(fixture("cave.tmx"))), ContainsSubstring("is a map"));
    CHECK(from_text(R"({"version": 1, "bodies": [{"name": "a,] // b",}, /* , */ ],} // end)").bodies().at(0).name() ==
          "a,] // b");
}

TEST_CASE("whatever number a scene file holds, it is refused or a world takes it") {
    const std::string text = io::read_file(fixture("version_1.json")).value();
    const std::array<std::string, 7> extremes{"-1", "0", "1e-30", "9999999", "-2e7", "1e15", "3e38"};
    Rng random{1};
    int refused = 0, taken = 0;
    for (std::size_t at = text.find("\"world\""); at < text.size(); at = text.find_first_of("-0123456789", at)) {
        const std::size_t end = text.find_first_not_of("-.0123456789", at + 1);
        const std::string& extreme = extremes.at(static_cast<std::size_t>(random.integer(0, 6)));
        const Result<io::SceneFile> scene = io::parse_scene(text.substr(0, at) + extreme + text.substr(end));
        INFO(extreme << " after " << text.substr(at - 30, 30));
        World world;
        if (scene) CHECK_NOTHROW(scene->apply_settings(world), scene->add_to(world));
        ++(scene ? taken : refused);
        at = end;
    }
    CHECK((refused > 40 && taken > 40));
}

TEST_CASE("saving replaces a file whole, or leaves it alone") {
    const ScratchFolder folder;
    const std::string path = folder.file("world.json");
    std::ofstream(path) << "old";
    std::filesystem::create_hard_link(path, folder.file("reader"));
    World world{{.gravity = {}}};
    CHECK(io::save_scene(world, path).value() == text_of(world).size());
    CHECK(folder.read("world.json") == text_of(world));
    CHECK(folder.read("reader") == "old");  // It was never written over in place.

    const std::string saved = folder.read("world.json");
    world.add({.name = "stray"}, box(1, 1e-4f).moved({0, 1e6f}));
    CHECK_THAT(error_of(io::save_scene(world, path)), ContainsSubstring("\"stray\""));
    CHECK_THAT(error_of(io::save_scene(World{}, folder.file("missing/world.json"))), ContainsSubstring("cannot write"));
    CHECK_THAT(error_of(io::save_scene(World{}, folder.file(""))), ContainsSubstring("it is a folder"));
    CHECK(folder.read("world.json") == saved);
    CHECK(std::distance(std::filesystem::directory_iterator(folder.file("")), {}) == 2);
}

TEST_CASE("a name that is not UTF-8 still gives a file that loads") {
    World world;
    world.add({.name = std::string("a\xff\0\x01\\é", 7)});
    CHECK(copy_of(world).bodies().at(0).name() == std::string("a\xef\xbf\xbd\0\x01\\é", 9));
}

TEST_CASE("what a file leaves out means what it meant in its version") {
    const int version = GENERATE(1, 2);
    const World world = from_text(R"({"version": )" + std::to_string(version) + R"(, "world": {"units_per_meter": 50},
        "bodies": [{"colliders": [{"circle": 9, "sensor": true, "wind": {"velocity": [1, 0]}}]}]})");
    const World copy = copy_of(world);
    for (const World* each : {&world, &copy}) {
        CHECK(each->gravity() == Vec2{0, version == 1 ? -9.81f : 50 * -9.81f});
        CHECK(each->bodies()[0].collider().effect() ==
              AreaEffect{Wind{{1, 0}, version == 1 ? std::optional{1.f} : std::nullopt}});
    }
}

TEST_CASE("the schema names every key that a scene file can have") {
    const std::string schema = io::read_file(std::string(RIGID_TESTS_DIR) + "/../docs/scene.schema.json").value();
    const std::string text = io::read_file(fixture("version_1.json")).value() + text_of(version_1());
    for (std::size_t end = text.find("\":"); end != std::string::npos; end = text.find("\":", end + 1)) {
        const std::size_t start = text.rfind('"', end - 1);
        const std::string key = text.substr(start, end + 2 - start);
        INFO(key);
        REQUIRE(schema.find(key) != std::string::npos);
    }
}
