#include <sstream>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

template <class T>
std::string shown(const T& value) {
    std::ostringstream out;
    out << value;
    return out.str();
}

TEST_CASE("values print with their fields, and floats exactly") {
    CHECK(shown(Vec2{0.1f, -2}) == "(0.1, -2)");
    CHECK(shown(Vec2{1.0000001f, 0}) != shown(Vec2{1, 0}));
    CHECK(shown(Pose{{1, 2}, 3}) == "{position=(1, 2) angle=3}");
    CHECK(shown(Transform{}) == "{position=(0, 0) rotation={cos=1 sin=0}}");
    CHECK(shown(Aabb{{}, {1, 2}}) == "{min=(0, 0) max=(1, 2)}");
    CHECK(shown(MassData{2, {1, 0}, 3}) == "{mass=2 center=(1, 0) inertia=3}");
    CHECK(shown(circle(2)) == "{circle radius=2 (0, 0)}");
    CHECK(shown(Filter{2, 255, -1}) == "{category=0x2 mask=0xff group=-1}");
    CHECK(shown(Range{1, 2}) + shown(Motor{3, 4}) + shown(Spring{5, 6}) ==
          "{lower=1 upper=2}{speed=3 max_force=4}{hz=5 damping_ratio=6}");
    CHECK(shown(Color{255, 0, 16}) == "#ff0010ff");
    CHECK(shown(TileCell{1, 2}) + shown(TileRect{1, 2, 3, 4}) == "{column=1 row=2}{column=1 row=2 columns=3 rows=4}");
    CHECK_THAT(shown(WorldDef{.hz = 120}), ContainsSubstring(" hz=120 "));
    CHECK_THAT(shown(Tuning{100}), ContainsSubstring(" slop=0.5 ") && EndsWith("restitution_combine=max}"));
    CHECK_THAT(shown(BodyDef{.locks = {.y = true}}),
               StartsWith("{type=dynamic ") && ContainsSubstring("{x=false y=true}"));
    CHECK_THAT(shown(ColliderDef{.sensor = true}), ContainsSubstring(" sensor=true "));
    CHECK_THAT(shown(JointDef{.name = "axle"}), ContainsSubstring(R"(name="axle")"));
}

TEST_CASE("enums print their names, up to the last") {
    CHECK(shown(ErrorCode::Damaged) + ' ' + shown(Falloff::Quadratic) + ' ' + shown(JointKind::Pulley) + ' ' +
              shown(Problem::KeptAwake) + ' ' + shown(ShapeKind::TileGrid) + ' ' + shown(YAxis::Up) + ' ' +
              shown(Combine::Multiply) ==
          "damaged quadratic pulley kept_awake tile_grid up multiply");
}

TEST_CASE("handles and what holds them print, also when null or stale") {
    World world{on_earth};
    add_floor(world);
    const Body crate = world.add({.position = {0, 0.5f}, .name = "crate"}, box(1, 1));
    const Joint joint =
        world.add_weld_joint({.a = world.ground(), .b = crate, .anchor = {0, 3}}, {.break_force = 0, .name = "glue"});
    crate.kick({3, 0});
    world.step();
    CHECK_THAT(shown(crate), StartsWith("body ") && EndsWith(R"( "crate")"));
    CHECK_THAT(shown(world.touches()[0]), ContainsSubstring(shown(crate)));
    CHECK_THAT(shown(world.events().joint_break[0]), ContainsSubstring(R"("glue")"));
    CHECK_THAT(shown(world.raycast({0, 5}, {0, 0}).value_or(RayHit{})), StartsWith('{' + shown(crate)));
    CHECK_THAT(shown(world.nearest_point({0, 5}).value_or(NearestHit{})), StartsWith('{' + shown(crate)));
    CHECK_THAT(shown(joint), StartsWith("joint ") && EndsWith(" (removed)"));
    CHECK(shown(Body{}) + ", " + shown(Collider{}) + ", " + shown(Joint{}) == "null body, null collider, null joint");
}

}  // namespace
