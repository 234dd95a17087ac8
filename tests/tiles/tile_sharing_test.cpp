#include <rigid/arcade/tile_layer.hpp>

#include <rigid/engine/world/handles.hpp>
#include "support/tiles.hpp"

using namespace rigid;
using namespace rigid::arcade;
using namespace testing;

namespace {

TEST_CASE("a copy of the catalog keeps its tiles, and shares the chunks that an edit leaves alone") {
    World world;
    TileMap map{32, 16, {1, 1}};
    map.fill(map.cells(), Tile::Solid);
    const TileLayer layer = add_tile_map(world, map, YAxis::Down);
    const auto body = static_cast<rigid::detail::Index>(layer.id());
    const rigid::detail::ObjectStore& live = rigid::detail::Access::state(world)->objects;
    const rigid::detail::ObjectStore copy = live;

    layer.set(3, 3, Tile::Empty);
    const rigid::detail::TileRecord &now = *live.bodies[body].tiles(), &then = *copy.bodies[body].tiles();
    CHECK(now.meshes.find(0, 0) != then.meshes.find(0, 0));
    CHECK(now.meshes.find(1, 0) == then.meshes.find(1, 0));
    CHECK(rigid::detail::chunks_of(now.grid).find(1, 0) == rigid::detail::chunks_of(then.grid).find(1, 0));

    world.clear();
    float area = 0;
    copy.for_each_piece_of_body(body, [&](auto piece) { area += mass_of(copy.pieces[piece].piece(), 1).mass; });
    CHECK(area == about(32 * 16, 1e-3));
    CHECK(then.grid == map.grid());
}

}  // namespace
