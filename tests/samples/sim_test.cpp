#include "sim/sim.hpp"

#include <fmt/format.h>

#include <chrono>
#include <sstream>
#include <string>
#include <vector>

#include "scenes/registry.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

using namespace rigid;

namespace {

struct Outcome {
    int status = 0;
    std::string out{}, errors{};
};

Outcome sim(std::vector<const char*> arguments) {
    arguments.insert(arguments.begin(), "rigid-sim");
    std::ostringstream out;
    std::ostringstream errors;
    const int status = cli::run_sim(arguments, {&out, &errors, false});
    return {status, out.str(), errors.str()};
}

void check_refused(const std::vector<const char*>& arguments, const std::string& reason) {
    const Outcome outcome = sim(arguments);
    INFO(reason);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.errors, StartsWith("rigid-sim: ") && ContainsSubstring(reason));
}

}  // namespace

TEST_CASE("rigid-sim sums up a scene, and judges it only at its own length") {
    const Outcome whole = sim({"pyramid", "--set", "base=4"});
    CHECK(whole.status == 0);
    CHECK(whole.errors.empty());
    CHECK_THAT(whole.out,
               ContainsSubstring("base=4") && ContainsSubstring("11 (0 awake, 10 asleep)") && EndsWith(" sound\n"));
    CHECK_THAT(sim({"pyramid", "--steps", "2"}).out, ContainsSubstring("210 awake") && !ContainsSubstring("sound"));
    CHECK_THAT(sim({"card_house", "--set", "friction=0.05"}).out, EndsWith(" UNSOUND\n"));
}

TEST_CASE("rigid-sim prints the hash or the dump alone") {
    scenes::Parameters defaults;
    scenes::Simulation simulation(*scenes::find_scene("bridge"), defaults);
    while (simulation.steps() < 7) simulation.step();
    const std::string hash = fmt::format("{:016x}\n", simulation.world().hash());

    CHECK(sim({"bridge", "--steps", "7", "--hash"}).out == hash);
    CHECK(sim({"--hash", "--steps=7", "--simd", "scalar", "--threads", "2", "bridge"}).out == hash);
    CHECK(sim({"bridge", "--steps", "7", "--dump"}).out == simulation.world().dump());
}

TEST_CASE("rigid-sim uses the instruction set that it is given") {
    CHECK_THAT(sim({"tower", "--steps", "1", "--simd", "scalar"}).out, ContainsSubstring("(scalar)"));
}

TEST_CASE("rigid-sim writes a picture, or fails with the reason") {
    const ScratchFolder folder;
    CHECK(sim({"tower", "--steps", "0", "--svg", folder.file("tower.svg").c_str()}).status == 0);
    CHECK_THAT(folder.read("tower.svg"), ContainsSubstring("<polygon") && EndsWith("</svg>\n"));

    const Outcome failed = sim({"tower", "--steps", "0", "--svg", folder.file("missing/tower.svg").c_str()});
    CHECK(failed.status == 1);
    CHECK_THAT(failed.errors, ContainsSubstring("cannot write"));
}

TEST_CASE("rigid-sim lists its scenes and its options") {
    const Outcome list = sim({"--list"});
    CHECK(list.status == 0);
    for (const scenes::Scene& scene : scenes::all_scenes())
        CHECK_THAT(list.out, ContainsSubstring(std::string(scene.description)));

    const Outcome help = sim({"--help"});
    CHECK(help.status == 0);
    for (const char* option : {"--steps", "--threads", "--simd", "--dump", "--hash", "--svg", "--set", "--list"}) {
        CHECK_THAT(help.out, ContainsSubstring(option));
    }
}

TEST_CASE("rigid-sim refuses a wrong command line and says what to change") {
    check_refused({}, "name a scene");
    check_refused({"tumblr"}, "nearest: tumbler ");
    check_refused({"pyr"}, "nearest: large_pyramid, many_pyramids, pyramid ");
    check_refused({"tower", "pyramid"}, "\"pyramid\" is extra");
    check_refused({"tower", "--fast"}, "fast");
    check_refused({"tower", "--steps"}, "steps");
    check_refused({"tower", "--steps", "-1"}, "--steps is \"-1\"");
    check_refused({"tower", "--steps", "1.5"}, "--steps is \"1.5\"");
    check_refused({"tower", "--steps", "99999999999"}, "--steps is \"99999999999\"");
    check_refused({"tower", "--threads", "0"}, "--threads is \"0\"");
    check_refused({"tower", "--simd", "mmx"}, "--simd is \"mmx\"");
    check_refused({"tower", "--set", "height"}, "NAME=NUMBER");
    check_refused({"tower", "--set", "height=3m"}, "NAME=NUMBER");
    check_refused({"tower", "--set", "height=0"}, "from 1 to 50");
    check_refused({"tower", "--set", "width=2"}, "it has height, offset");
}

TEST_CASE("progress shows on a terminal only, and is erased") {
    const bool terminal = GENERATE(false, true);
    std::ostringstream errors;
    cli::Progress({nullptr, &errors, terminal}, "a", 9, std::chrono::milliseconds(0)).show(4);
    CHECK(errors.str() == (terminal ? "\ra: step 4 of 9\r" + std::string(14, ' ') + '\r' : ""));
}
