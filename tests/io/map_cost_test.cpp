// Small maps that stand for more than a world can take.
#include <string>

#include "io/maps.hpp"

using namespace rigid;
using namespace maps;

namespace {

std::string outcome_of(const io::Map& map, const io::MapDef& def = {}) {
    World world;
    const Result<io::AddedMap> added = io::add_map(world, map, def);
    CHECK((added || (added.error().code() == ErrorCode::LimitExceeded && world.bodies().empty())));
    return error_of(added);
}

/// With copies of its one object, each `step` from the last.
io::Map crowd(const std::string& text, int count, Vec2 step) {
    io::Map map = parse(text).value();
    std::vector<io::MapObject>& all = map.levels[0].layers.back().objects;
    all.resize(static_cast<std::size_t>(count), io::MapObject(all.at(0)));
    for (std::size_t i = 1; i < all.size(); ++i) all[i].position = all[i - 1].position + step;
    return map;
}

}  // namespace

TEST_CASE("a pile of objects is refused, and as many side by side are not") {
    const std::string still = R"(<object width="8" height="8"/>)", moving = property("body_type", "dynamic") + still;
    CHECK_THAT(outcome_of(crowd(tmx(objects(moving)), 1500, {})), EndsWith("overlap each other"));
    CHECK(outcome_of(crowd(tmx(objects(moving)), 1500, {0, 8})) == "no error");
    CHECK(outcome_of(crowd(tmx(objects(still)), 1500, {})) == "no error");
    CHECK_THAT(outcome_of(crowd(tmx(objects(still)), 17'000, {})), EndsWith("overlap each other"));
}

TEST_CASE("moving objects that cover too many tiles are refused, whichever way y points") {
    const std::string slopes = repeated(row(std::vector<std::uint32_t>(1000, 1), "slope left"), 10);
    const std::string sheet = property("body_type", "dynamic") + R"(<object y="4" width="16000" height="8"/>)";
    const io::Map map = crowd(tmx(tileset() + slopes + objects(sheet)), 220, {});
    CHECK_THAT(outcome_of(map, {.y_axis = GENERATE(YAxis::Down, YAxis::Up)}), EndsWith("overlap each other"));
}

TEST_CASE("tiles count as pieces only as far as they do not merge") {
    io::Map map = parse(tmx(tileset() + row({1}))).value();
    io::MapLayer& layer = map.levels[0].layers[0];
    for (int line = 0; line < 1450; ++line) {
        for (int column = 0; column < 1450; ++column) layer.cells.push_back({column, line});
    }
    CHECK(outcome_of(map) == "no error");
    for (io::MapCell& cell : layer.cells) cell.column = 2 * cell.column + cell.row % 2;
    CHECK_THAT(outcome_of(map), ContainsSubstring("more than 2097152 convex pieces"));
}

TEST_CASE("many copies of a polygon with thousands of corners are refused") {
    const std::string zigzag = "<object><polygon points=\"" + repeated("0,0 9,9 ", 2000) + "\"/></object>";
    CHECK_THAT(outcome_of(crowd(tmx(objects(zigzag)), 20, {20, 0})), ContainsSubstring("too many polygons"));
}
