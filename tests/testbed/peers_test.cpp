#include <sstream>

#include "peers/match.hpp"
#include "support/catch.hpp"

using namespace rigid;
using namespace rigid::peers;

TEST_CASE("peers that roll back end as the offline game does") {
    const Match match = GENERATE(Match{.frames = 200}, Match{.frames = 100, .least_delay = 5, .most_delay = 30});
    std::ostringstream out;
    CHECK(play_match(match, out));
    CHECK_THAT(out.str(), EndsWith("in sync\n") && !ContainsSubstring("after 0 rollbacks"));
}

TEST_CASE("a peer that got a wrong input is found out, with the place") {
    std::ostringstream out;
    CHECK_FALSE(play_match({.frames = 100, .garble = true}, out));
    CHECK_THAT(out.str(), ContainsSubstring("peer 1 (b) differ: body") && !ContainsSubstring("peer 0 (b)"));
}

TEST_CASE("a peer stalls rather than outrun its saved frames") {
    Peer peer(0);
    while (peer.can_advance()) peer.advance({});
    CHECK(peer.frame() == Peer::window);
    peer.receive({.run = 1});
    REQUIRE(peer.can_advance());
    peer.advance({});
    CHECK(peer.tally().deepest == Peer::window);
}
