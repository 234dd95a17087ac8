#pragma once

#include <cstddef>

namespace rigid::bench {

/// Bytes that operator new has handed out and not got back, on all threads.
[[nodiscard]] std::size_t heap_in_use();
[[nodiscard]] std::size_t heap_allocations();  ///< Ever made.

}  // namespace rigid::bench
