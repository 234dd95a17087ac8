#include <rigid/io.hpp>

#include <functional>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

World make_arena() {
    World world{on_earth};
    const Body road = world.add({.type = BodyType::Static, .name = "road"},
                                exact_chain({{-9, 0}, {-3, 0}, {0, 0}, {9, 0}}), {.solid_side = SolidSide::Left});
    road.collider().set_edge_materials(
        {{.friction = 0.1f, .user_data = 5}, {}, {.restitution = 0.5f, .surface_speed = 1}});
    road.add(box(3, 9).moved({6, 0}), {.sensor = true}).set_effect(DirectionalGravity{{-1, 2}, false, 3});
    road.add(box(3, 9), {.sensor = true}).set_effect(Damping{1, 2});
    const Body boss = world.add(
        {.position = {-6, 0.5f}, .velocity = {3, 0}, .name = "boss", .max_speed = 3, .dominance = 2}, box(1, 1));
    boss.add(circle(2), {.sensor = true, .sees_sensors = true});
    for (int i = 0; i < 8; ++i) world.add({.position = {1.5f * real(i) - 4, 2}, .max_speed = 2}, box(1, 1));
    return world;
}

}  // namespace

TEST_CASE("dominance, limits, areas, hit boxes and chains go on to the bit from a snapshot and from bytes") {
    World world = make_arena(), copy;
    run(world, GENERATE(20, 70));
    Snapshot saved;
    world.save(saved);
    copy.restore(GENERATE(false, true) ? Snapshot::from_bytes(saved.to_bytes()).value() : saved);
    REQUIRE(copy.touches().size() == world.touches().size());
    for (std::size_t i = 0; i < world.touches().size(); ++i)
        CHECK(copy.touches()[i].friction_impulse == world.touches()[i].friction_impulse);
    run(world, 60);
    run(copy, 60);
    CHECK((copy.hash() == world.hash() && copy.validate().empty()));
    CHECK(copy.find("road").collider().edge_materials() == world.find("road").collider().edge_materials());
}

TEST_CASE("a scene file holds dominance, limits, areas, hit boxes and chains") {
    const World world = make_arena();
    const World copy = io::parse_scene(io::scene_text(world).value()).value().make_world();
    CHECK(copy.hash() == world.hash());
    CHECK(copy.find("road").collider().edge_materials() == world.find("road").collider().edge_materials());

    const auto error_in = [](const std::string& collider) {
        return std::string{
            io::parse_scene(R"({"version": 2, "bodies": [{"colliders": [)" + collider + "]}]}").error().what()};
    };
    CHECK_THAT(error_in(R"({"circle": 1, "solid_side": "left"})"), ContainsSubstring("colliders[0].solid_side is set"));
    CHECK_THAT(error_in(R"({"chain": [[0, 0], [1, 0]], "edge_materials": [{}, {}]})"),
               ContainsSubstring("edge_materials is a list of 2, for 1"));
    CHECK_THAT(error_in(R"({"chain": [[0, 0], [1, 0]], "edge_materials": [{"friction": -1}]})"),
               ContainsSubstring("edge_materials[0].friction is -1"));
}

TEST_CASE("the hash covers dominance, limits, areas, hit boxes and chains") {
    const std::vector<std::function<void(Body, Body)>> changes{
        [](Body boss, Body) { boss.set_dominance(1); },
        [](Body boss, Body) { boss.set_max_speed(4); },
        [](Body boss, Body) { boss.colliders()[1].set_sees_sensors(false); },
        [](Body, Body road) { road.collider().set_solid_side(SolidSide::Right); },
        [](Body, Body road) { road.collider().set_edge_materials({{.friction = 0.1f}, {}, {.restitution = 0.5f}}); },
        [](Body, Body road) { road.colliders()[1].set_effect(DirectionalGravity{{-1, 2}, false, 4}); },
        [](Body, Body road) { road.colliders()[2].set_effect(Damping{1, 3}); }};
    for (const auto& change : changes) {
        const World world = make_arena();
        change(world.find("boss"), world.find("road"));
        CHECK(world.hash() != make_arena().hash());
    }
}

TEST_CASE("files of version 1 open with the defaults of the fields that they lack") {
    World world = io::load_scene(RIGID_TESTS_DIR "/io/fixtures/version_1.json").value().make_world();
    if (GENERATE(false, true)) {
        const std::string bytes = io::read_file(RIGID_TESTS_DIR "/snapshots/version_1.bin").value();
        world.restore(Snapshot::from_bytes(std::as_bytes(std::span{bytes})).value());
    }
    REQUIRE(world.bodies().size() > 4);
    for (const Body body : world.bodies()) {
        CHECK((body.max_speed() == unlimited && body.dominance() == 0));
        for (const Collider collider : body.colliders())
            CHECK((!collider.sees_sensors() && collider.solid_side() == SolidSide::Both &&
                   collider.edge_materials().empty()));
    }
}
