#include "soak/extremes.hpp"
#include "soak/random_play.hpp"
#include "support/catch.hpp"

TEST_CASE("random calls, also from listeners, keep to a simple model and break no invariant") {
    soak::Tally tally;
    for (std::uint64_t seed = 1; seed <= 24; ++seed) {
        soak::play_at_random(seed, 1000, tally);
        REQUIRE(tally.fault == "");  // NOLINT(*-container-size-empty): a failure then shows it.
    }
    // Or the model would have had nothing to disagree about.
    CHECK(tally.calls_from_listeners > 100);
    CHECK(tally.begins > 1000);
    CHECK(tally.breaks > 10);
    CHECK(tally.runaways > 0);
    CHECK(tally.restores > 50);
}

TEST_CASE("legal but extreme scenes stay finite and sound") {
    for (const soak::Extreme& scene : soak::extremes()) {
        INFO(scene.name);
        CHECK_NOTHROW(scene.play(10));
    }
}
