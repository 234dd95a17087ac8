// The tests' own operator new, in failing_heap.cpp. The default memory resource uses it too.
#pragma once

#include <cstddef>
#include <new>

namespace testing {

[[nodiscard]] std::size_t heap_allocations();  ///< Ever asked for, on all threads.
[[nodiscard]] std::ptrdiff_t heap_blocks_in_use();
[[nodiscard]] std::ptrdiff_t heap_bytes_in_use();

/// While it lives, the allocation after this many more throws std::bad_alloc, and so do all later ones.
class FailingHeap {
public:
    explicit FailingHeap(std::size_t successes);
    FailingHeap(const FailingHeap&) = delete;
    FailingHeap& operator=(const FailingHeap&) = delete;
    ~FailingHeap();
};

/// Returns whether the work ran out of memory. It must not use Catch2, which allocates.
template <class Work>
bool runs_out_after(std::size_t successes, const Work& work) {
    const FailingHeap heap{successes};
    try {
        work();
    } catch (const std::bad_alloc&) {
        return true;
    }
    return false;
}

}  // namespace testing
