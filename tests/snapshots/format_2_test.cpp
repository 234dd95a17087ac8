// The stored files hold one of each thing that format 2 added.
#include <rigid/character.hpp>
#include <rigid/io.hpp>
#include <rigid/particles.hpp>

#include "support/catch.hpp"

using namespace rigid;

namespace {

void check_features(World& world) {
    const Body boss = world.find("boss");
    CHECK((boss.dominance() == 2 && boss.max_speed() == 8));
    CHECK(boss.mass() == Approx(3));  // A 2 m square, less a 1 m hole.
    const Collider road = world.find("road").collider();
    CHECK((road.solid_side() == SolidSide::Left && road.edge_material(1).friction == 0.f));
    CHECK(world.find("mud").collider().effect() == AreaEffect{Damping{.linear = 5}});
    CHECK(world.joints().at(0).as<DistanceJoint>().break_tension() == 900);
    const Character hero = Character::all_in(world).at(0);
    CHECK(hero.settings().jump_height == 2);
    for (int i = 0; i < 30; ++i) world.step();
    CHECK(hero.grounded());
    CHECK(world.validate().empty());
}

}  // namespace

TEST_CASE("the save of format version 2 opens, with its caches and without") {
    const std::string bytes = io::read_file(RIGID_TESTS_DIR "/snapshots/version_2.bin").value();
    World world;
    world.restore(
        Snapshot::from_bytes(std::as_bytes(std::span{bytes}), GENERATE(Snapshot::Caches::Keep, Snapshot::Caches::Drop))
            .value());
    CHECK(world.step_count() == 30);
    CHECK(Particles::all_in(world).at(0).positions().size() == 16);
    check_features(world);
}

TEST_CASE("the scene file of format version 2 opens") {
    World world = io::load_scene(RIGID_TESTS_DIR "/io/fixtures/version_2.json").value().make_world();
    const Particles set = Particles::all_in(world).at(0);
    REQUIRE(set.size() == 3);
    CHECK((set.user_data()[0] == 7 && set.colors()[0] == Color{1, 2, 3} && set.material(2).stiffness_hz == 25));
    check_features(world);
}
