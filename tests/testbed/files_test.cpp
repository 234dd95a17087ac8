#include "testbed/model/files.hpp"

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include "scenes/registry.hpp"
#include "support/catch.hpp"
#include "testbed/model/tools.hpp"

using namespace rigid;
using namespace rigid::testbed;

namespace {

using Outcome = WatchedFile::Outcome;

struct Desk {
    Desk() { std::filesystem::create_directories(folder); }
    Desk(const Desk&) = delete;
    Desk(Desk&&) = delete;
    Desk& operator=(const Desk&) = delete;
    Desk& operator=(Desk&&) = delete;
    ~Desk() {
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
    }

    void write(const char* name, const std::string& text) const { std::ofstream(folder / name) << text; }
    [[nodiscard]] World& world() const { return session.focused().world(); }

    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("rigid-testbed-" + std::to_string(std::random_device{}()));
    Session session{*scenes::find_scene("tower")};
    WatchedFile file;
};

constexpr const char* map = R"(<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="tiles.tsx"/>
  <layer name="ground" width="3" height="1"><data encoding="csv">1,1,1</data></layer></map>)";
constexpr const char* tileset = R"(<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>)";

}  // namespace

TEST_CASE("a map reloads when a file that it refers to comes or changes, and a failure keeps the world") {
    Desk desk;
    desk.write("map.tmx", map);
    CHECK(desk.file.open(desk.session, desk.folder / "map.tmx") == Outcome::Failed);
    CHECK_THAT(desk.file.error(), ContainsSubstring("tiles.tsx"));
    CHECK(desk.session.scene().name == "tower");
    CHECK(desk.file.poll(desk.session) == Outcome::Unchanged);

    desk.write("tiles.tsx", tileset);
    REQUIRE(desk.file.poll(desk.session) == Outcome::Opened);
    CHECK(desk.session.scene().name == "map.tmx");
    CHECK(desk.file.error().empty());
    desk.world().set_hz(30);
    desk.session.step();

    desk.write("tiles.tsx", "<tileset");
    CHECK(desk.file.poll(desk.session) == Outcome::Failed);
    CHECK(desk.world().step_count() == 1);

    desk.write("tiles.tsx", tileset);
    CHECK(desk.file.poll(desk.session) == Outcome::Reloaded);
    CHECK(desk.world().step_count() == 0);
    CHECK(desk.world().hz() == 30);
    CHECK(desk.world().query_point({24, 8}).size() == 1);
    CHECK(desk.file.poll(desk.session) == Outcome::Unchanged);
}

TEST_CASE("the tools select a map, and delete one tile of it") {
    Desk desk;
    desk.write("map.tmx", map);
    desk.write("tiles.tsx", tileset);
    REQUIRE(desk.file.open(desk.session, desk.folder / "map.tmx") == Outcome::Opened);
    Tools tools;
    tools.press(desk.session, {24, 8}, 1);
    CHECK(TileBody(desk.world().body(desk.session.selection().body)).valid());

    tools.tool = Tool::Delete;
    tools.press(desk.session, {24, 8}, 1);
    tools.press(desk.session, {40, -0.5f}, 1);
    CHECK(desk.world().query_point({8, 8}).size() == 1);
    CHECK(desk.world().query_point({24, 8}).empty());
    CHECK(desk.world().query_point({40, 8}).empty());
}

TEST_CASE("a saved world opens as it was, without the pointer's grip") {
    Desk desk;
    Tools tools;
    REQUIRE(tools.press(desk.session, desk.world().bodies().back().position(), 0.05f));
    desk.session.step();
    const Vec2 top = desk.world().bodies().back().position();
    REQUIRE(save_world(desk.session, desk.folder / "saved.json"));
    CHECK(save_world(desk.session, desk.folder / "saved.json"));
    CHECK(desk.world().joints().size() == 1);

    REQUIRE(desk.file.open(desk.session, desk.folder / "saved.json") == Outcome::Opened);
    CHECK(desk.world().bodies().back().position() == top);
    CHECK(desk.world().joints().empty());
}

TEST_CASE("saving refuses to replace a map, and to write an arcade scene as empty") {
    Desk desk;
    desk.write("map.tmx", map);
    CHECK_FALSE(save_world(desk.session, desk.folder / "map.tmx"));
    CHECK(std::filesystem::file_size(desk.folder / "map.tmx") == std::string(map).size());

    desk.session.open({*scenes::find_scene("arcade")});
    CHECK_FALSE(save_world(desk.session, desk.folder / "arcade.json"));
}
