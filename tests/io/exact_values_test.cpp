// What the core offers so that a world can be written down exactly.
#include <rigid/geometry/shape_def.hpp>
#include <rigid/rigid.hpp>

#include "support/catch.hpp"

using namespace rigid;

TEST_CASE("a shape is rebuilt from its def, however it was moved or rounded") {
    const std::vector<Shape> shapes{circle(0.3f),
                                    box(1, 0.1f),
                                    capsule({0, 0}, {1, 2}, 0.2f),
                                    segment({0, 1}, {2, 0}),
                                    hull({{0, 0}, {1, -1e-5f}, {2, 0}, {1, 3}}),
                                    polygon({{0, 0}, {0, 2}, {1, 1}, {2, 2}, {2, 0}}),
                                    chain({{0, 0}, {1, 1}, {2, 0}}, {.after = Vec2{3, 0}}),
                                    chain({{0, 0}, {1, 1}}, {Vec2{-1, 0}, Vec2{3, 0}}),
                                    loop({{0, 0}, {0, 1}, {1, 0}})};
    Rng random{4};
    for (const Shape& plain : shapes) {
        for (int trial = 0; trial < 20; ++trial) {
            const Shape shape = plain.moved(5 * random.direction(), random.angle()).rounded(trial % 2 == 0 ? 0 : 0.1f);
            const Shape rebuilt = try_shape(def_of(shape)).value();
            REQUIRE(rebuilt == shape);
            CHECK(rebuilt.mass(1).mass == Approx(shape.mass(1).mass).epsilon(1e-4));
        }
    }
}

TEST_CASE("try_shape tidies an outline, and reports what is no shape") {
    CHECK(try_shape({ShapeKind::Hull, {{0, 0}, {0, 2}, {1, 1}, {2, 2}, {2, 0}}}).value().mass(1).mass == 4);
    CHECK(try_shape({ShapeKind::Chain, {{0, 0}, {0, 0}, {1, 0}}}).value() == chain({{0, 0}, {1, 0}}));
    for (const ShapeDef& def : std::vector<ShapeDef>{{ShapeKind::Circle, {{}}, 0},
                                                     {ShapeKind::Circle, {}, 1},
                                                     {ShapeKind::Capsule, {{}, {1, 0}}, -1},
                                                     {ShapeKind::Segment, {{}, {}}},
                                                     {ShapeKind::Hull},
                                                     {ShapeKind::Polygon, {{0, 0}, {2, 2}, {2, 0}, {0, 1}}},
                                                     {ShapeKind::Chain, {{}, {1e9f, 0}}},
                                                     {ShapeKind::Loop, {{0, 0}, {1, 0}, {2, 0}}},
                                                     {ShapeKind::TileGrid}}) {
        CHECK(!try_shape(def));
    }
}

TEST_CASE("a joint holds its bodies at its reference angle, and along its local axis") {
    World world{{.gravity = {}}};
    const Body rail = world.add({.type = BodyType::Static, .angle = pi / 2});
    const Body slider = world.add({}, box(1, 1));
    const PrismaticJoint joint = world.add_prismatic_joint({.a = rail, .b = slider});
    CHECK(joint.reference_angle() == -double{pi / 2});
    CHECK(distance(joint.local_axis(), {0, -1}) < 1e-6f);

    joint.set_reference_angle(-1);
    joint.set_local_axis({3, 0});
    slider.set_velocity({1, 1});
    for (int step = 0; step < 60; ++step) world.step();
    CHECK(slider.angle() == Approx(pi / 2 - 1).margin(0.01));
    CHECK(distance(slider.position(), {0, 1}) < 0.02f);
    CHECK_THROWS_WITH(joint.set_local_axis({}), ContainsSubstring("axis is zero"));
    CHECK_THROWS_WITH(joint.set_reference_angle(1e300), StartsWith("Joint::set_reference_angle: angle is"));
}
