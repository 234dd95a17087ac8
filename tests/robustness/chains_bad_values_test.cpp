#include <rigid/rigid.hpp>

#include "robustness/refusals.hpp"

using namespace rigid;
using namespace testing;

TEST_CASE("sides and edge materials are refused where they do not fit") {
    World world;
    const Collider line = world.add({}, chain({{0, 0}, {1, 0}, {2, 0}}), {.solid_side = SolidSide::Left}).collider();
    const Collider ball = world.add({}, circle(1)).collider();
    const TileBody tiles = world.add_tile_grid({2, 2, {1, 1}}, YAxis::Up);
    const Collider tile = tiles.collider(tiles.add_kind({}));
    const Refusals refused{[&] { return world.hash() + world.validate().size(); }};

    refused.call("Collider::set_solid_side: solid_side is 9", [&] { line.set_solid_side(bad_enum<SolidSide>()); });
    refused.call("Collider::set_shape: solid_side is set", [&] { line.set_shape(circle(1)); });
    refused.call("Collider::set_sees_sensors: the collider is of tiles", [&] { tile.set_sees_sensors(true); });
    for (const Collider other : {ball, tile}) {
        refused.call("Collider::set_solid_side: solid_side is set", [&] { other.set_solid_side(SolidSide::Left); });
        refused.call("Collider::set_edge_materials: edge_materials is set", [&] { other.set_edge_materials({{}}); });
        refused.call("Collider::edge_at: the collider is not", [&] { (void)other.edge_at({}); });
        refused.call("Collider::edge_material: the collider is not", [&] { (void)other.edge_material(0); });
    }
    refused.call("Collider::set_edge_materials: edge_materials is a list of 2, for 1",
                 [&] { line.set_edge_materials(std::vector<EdgeMaterial>(2)); });
    refused.number("Collider::set_edge_materials: friction", bad_amounts(),
                   [&](float bad) { line.set_edge_materials({{.friction = bad}}); });
    refused.number("Collider::set_edge_materials: surface_speed", bad_numbers(),
                   [&](float bad) { line.set_edge_materials({{.surface_speed = bad}}); });
    for (const int edge : {-1, 1})
        refused.call("Collider::edge_material: edge is", [&] { (void)line.edge_material(edge); });
    refused.vector("Collider::edge_at: the point", bad_coordinates(), [&](Vec2 bad) { (void)line.edge_at(bad); });

    refused.vector("exact_chain: ", bad_coordinates(), [](Vec2 bad) { (void)exact_chain({{}, {3, 0}, bad}); });
    refused.vector("exact_loop: ", bad_coordinates(), [](Vec2 bad) { (void)exact_loop({{}, {3, 0}, bad}); });
    refused.call("exact_chain: it needs", [] { (void)exact_chain(Points{}); });
    refused.call("exact_chain: it needs", [] { (void)exact_chain({{0, 0}, {1, 0}, {1, 0}}); });
    refused.call("exact_loop: the 0 points", [] { (void)exact_loop(Points{}); });
    refused.call("exact_loop: a point is repeated", [] { (void)exact_loop({{0, 0}, {1, 0}, {1, 1}, {0, 0}}); });
}
