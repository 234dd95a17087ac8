#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "files/file_scene.hpp"
#include "io/maps.hpp"
#include "sim/sim.hpp"
#include "support/scratch_folder.hpp"

using namespace rigid;
using maps::fixture;

namespace {

/// The exit status, and then all that it printed.
std::string sim_says(const std::vector<std::string>& words) {
    std::vector<const char*> arguments{"rigid-sim"};
    for (const std::string& word : words) arguments.push_back(word.c_str());
    std::ostringstream out;
    const int status = cli::run_sim(arguments, {&out, &out, false});
    return std::to_string(status) + ' ' + out.str();
}

}  // namespace

TEST_CASE("rigid-sim lists a map's layers") {
    CHECK(sim_says({fixture("cave.tmx"), "--layers"}) ==
          "0 cave/floor\t16\t16\t11\t0\t1\t5\t3\nthings\t16\t16\t3\t-\t-\t-\t-\n");
    CHECK_THAT(sim_says({fixture("keep.ldtk"), "--layers"}),
               ContainsSubstring("\nHall/Props\t16\t16\t3\t0\t0\t1\t1\n"));
    CHECK_THAT(sim_says({"tower", "--layers"}), StartsWith("2 rigid-sim: --layers needs the path of a map"));
    CHECK_THAT(sim_says({fixture("cave.tmx"), "--layers", "--dump"}), StartsWith("2 "));
    CHECK_THAT(sim_says({"absent.tmx", "--layers"}), StartsWith("1 rigid-sim: absent.tmx: cannot read it"));
}

TEST_CASE("rigid-sim explains a map, and says when it passed over something") {
    const ScratchFolder folder;
    const std::string map = folder.file("a.tmx"), project = folder.file("a.tiled-project");
    std::ofstream(map) << maps::tmx(maps::tileset(R"(<tile id="0" type="Fog"/>)") +
                                    maps::row({1, 2, 2}, "Earth", maps::property("friction", "some")));
    std::ofstream(project) << R"({"propertyTypes": [{"name": "Fog", "members": [{"name": "solid", "value": false}]}]})";
    CHECK(sim_says({map, "--explain", "--project", project}) == R"(0 layer "Earth"
  1 cell without collision: marked so by its own property, class or tag
  2 cells with collision: nothing says otherwise
passed over: layer "Earth": the property "friction" is "some"; physics needs a number from 0 to 1e+15
)");
    CHECK_THAT(sim_says({map, "--steps", "0"}), EndsWith("passed over: 1 (--explain lists them)\n"));
    CHECK_THAT(sim_says({"tower", "--explain"}), StartsWith("2 rigid-sim: --explain needs the path of a map"));
}

TEST_CASE("rigid-sim runs a map, saves it, and runs what it saved") {
    const ScratchFolder folder;
    const std::string saved = folder.file("cave.json");
    CHECK_THAT(sim_says({fixture("cave.tmx"), "--save", saved}),
               StartsWith("0 cave.tmx: ") && EndsWith("Wrote " + saved + '\n'));
    const World world = io::load_scene(saved).value().make_world();
    CHECK(world.find("crate").bounds().max.y == Approx(40).margin(0.2));  // On the floor.
    CHECK_THAT(sim_says({saved, "--steps", "1"}), StartsWith("0 cave.json: ") && ContainsSubstring("1 asleep"));
    CHECK_THAT(sim_says({fixture("keep.ldtk"), "--level", "Cellar", "--dump"}),
               StartsWith("0 ") && ContainsSubstring("bodies=1 "));
}

TEST_CASE("names from a file stay text in a table, a picture and a scene file") {
    const ScratchFolder folder;
    const std::string map = folder.file("a.tmx");
    std::ofstream(map) << maps::tmx(
        R"(<objectgroup name="a&#9;b&#10;c"><object width="9" height="9" name="&lt;script&gt;&quot;&amp;"/></objectgroup>)");
    CHECK(sim_says({map, "--layers"}) == "0 a b c\t16\t16\t1\t-\t-\t-\t-\n");
    REQUIRE_THAT(sim_says({map, "--names", "--svg", folder.file("a.svg"), "--save", folder.file("a.json")}),
                 StartsWith("0 "));
    CHECK_THAT(folder.read("a.svg"), ContainsSubstring("&lt;script&gt;") && !ContainsSubstring("<script"));
    CHECK(io::load_scene(folder.file("a.json")).value().make_world().find("<script>\"&").valid());
}

TEST_CASE("opening a file as a scene lists the files to watch, even one that is missing") {
    std::vector<std::filesystem::path> files;
    CHECK(scenes::open_file_scene(fixture("cave.tmx"), files).value().scene.y_down());
    CHECK(files == std::vector<std::filesystem::path>{fixture("cave.tmx"), fixture("parts/rock.tsj"),
                                                      fixture("parts/crate.tx")});

    const ScratchFolder folder;
    std::ofstream(folder.file("a.tmx")) << maps::tmx(R"(<tileset source="later.tsx"/>)");
    CHECK(!scenes::open_file_scene(folder.file("a.tmx"), files));
    CHECK(files.at(1).filename() == "later.tsx");
}
