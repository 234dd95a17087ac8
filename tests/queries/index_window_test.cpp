#include <rigid/engine/queries/index_window.hpp>
#include <rigid/math/rng.hpp>

#include <set>
#include <vector>

#include "support/catch.hpp"

using namespace rigid;
using detail::Index;

TEST_CASE("windows of indices give what a set does, however far they are spread") {
    Rng rng{7};
    for (const Index spread : {1U, 70U, 5000U, 131'072U, 131'073U, 1'000'000U}) {
        std::vector<Index> offered{0, spread - 1}, taken;
        for (int i = 0; i < 3000; ++i) offered.push_back(static_cast<Index>(rng.bits() % spread));
        for (Index first = 0; first != detail::no_index;) {
            detail::IndexWindow window{first};
            for (const Index index : offered) window.offer(index);
            while (!window.empty()) taken.push_back(window.pop());
            first = window.beyond();
        }
        const std::set<Index> expected(offered.begin(), offered.end());
        CHECK((taken == std::vector<Index>(expected.begin(), expected.end())));
    }
}
