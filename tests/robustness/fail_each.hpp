#pragma once

#include <functional>

#include "support/catch.hpp"
#include "support/failing_heap.hpp"

namespace testing {

/// Fails each allocation in turn. `attempt` gives whether it ran out, and sets whether all was well after that.
inline std::size_t fail_each(const std::function<bool(std::size_t, bool&)>& attempt) {
    for (std::size_t successes = 0;; ++successes) {
        const std::ptrdiff_t blocks = heap_blocks_in_use();
        bool sound = true;
        const bool failed = attempt(successes, sound);
        if (!sound || heap_blocks_in_use() != blocks) FAIL("after " << successes << " allocations");
        if (!failed) return successes;
    }
}

}  // namespace testing
