// Keeps the fuzz targets working between runs of ./dev fuzz.
#include "fuzz/map.hpp"
#include "fuzz/mutations.hpp"
#include "fuzz/outlines.hpp"
#include "fuzz/scene.hpp"
#include "fuzz/snapshot.hpp"
#include "support/catch.hpp"

namespace {

template <class Target>
void check_seeds() {
    rigid::Rng rng{1};
    const fuzz::Seeds seeds = Target::seeds();
    REQUIRE(seeds.size() >= 5);
    for (std::size_t number = 0; number < seeds.size(); ++number) {
        CAPTURE(number);
        std::string input = seeds[number];
        CHECK(Target::run(input));
        Target::is_text ? fuzz::mutate_text(input, rng) : fuzz::mutate_floats(input, rng);
        CHECK_NOTHROW(Target::run(input));
    }
    CHECK_FALSE(Target::run("not it"));
}

}  // namespace

TEST_CASE("the fuzz target for hulls accepts its seeds") { check_seeds<fuzz::Hull>(); }
TEST_CASE("the fuzz target for polygons accepts its seeds") { check_seeds<fuzz::Polygon>(); }
TEST_CASE("the fuzz target for maps accepts its seeds") { check_seeds<fuzz::Map>(); }
TEST_CASE("the fuzz target for scene files accepts its seeds") { check_seeds<fuzz::Scene>(); }
TEST_CASE("the fuzz target for snapshots accepts its seeds") { check_seeds<fuzz::Snapshot>(); }
