#include "support/catch.hpp"
#include "testbed/desk.hpp"
#include "testbed/model/tools.hpp"

using namespace rigid;
using namespace rigid::testbed;

TEST_CASE("a map reloads when a file that it refers to comes or changes, and a failure keeps the world") {
    Desk desk;
    desk.write("map.tmx", Desk::map);
    desk.document.open_file(desk.folder / "map.tmx");
    CHECK_THAT(desk.document.load_error(), ContainsSubstring("tiles.tsx"));
    desk.document.poll();
    CHECK(desk.session.scene().name == "tower");
    CHECK(desk.events.empty());

    desk.write("tiles.tsx", Desk::tileset);
    desk.document.poll();
    REQUIRE(desk.events == std::vector{Document::Event::Opened});
    CHECK(desk.session.scene().name == "map.tmx");
    CHECK(desk.document.load_error().empty());
    desk.world().set_hz(30);
    desk.session.step();

    desk.write("tiles.tsx", "<tileset");
    desk.document.poll();
    CHECK_FALSE(desk.document.load_error().empty());
    CHECK(desk.world().step_count() == 1);

    desk.write("tiles.tsx", Desk::tileset);
    desk.document.poll();
    CHECK(desk.world().step_count() == 0);
    CHECK(desk.world().hz() == 30);
    CHECK(desk.session.unsaved());
    CHECK(desk.world().query_point({24, 8}).size() == 1);
    desk.document.poll();
    CHECK(desk.events == std::vector{Document::Event::Opened, Document::Event::Reloaded});
}

TEST_CASE("the tools select a map and delete tiles of it, and Save writes that beside the map") {
    Desk desk;
    desk.write("tiles.tsx", Desk::tileset);
    desk.open("map.tmx", Desk::map);
    Tools tools;
    tools.press(desk.session, {24, 8}, 1);
    CHECK(TileBody(desk.world().body(desk.session.selection().body)).valid());

    tools.tool = Tool::Delete;
    tools.press(desk.session, {24, 8}, 1);
    tools.press(desk.session, {40, -0.5f}, 1);
    desk.document.save();
    CHECK(desk.read("map.tmx") == Desk::map);
    World saved = desk.load("map.scene.json");
    for (const World* world : {&desk.world(), &saved}) {
        CHECK(world->query_point({8, 8}).size() == 1);
        CHECK(world->query_point({24, 8}).empty());
        CHECK(world->query_point({40, 8}).empty());
    }
}
