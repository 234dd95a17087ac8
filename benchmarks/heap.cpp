// Replaces the global allocator, since a world's shapes and shared pages do not come from its memory resource.
#include "heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

// NOLINTBEGIN(*-no-malloc, *-owning-memory, *-avoid-non-const-global-variables, *-inconsistent-declaration-*)
namespace {

std::atomic<std::size_t> in_use = 0, allocations = 0;

/// Lies just before each block.
struct Header {
    void* start = nullptr;
    std::size_t size = 0;
};

void* allocate(std::size_t size, std::size_t alignment) {
    std::size_t room = size + alignment;
    const Header header{std::malloc(sizeof(Header) + room), size};
    if (header.start == nullptr) throw std::bad_alloc();
    void* block = static_cast<Header*>(header.start) + 1;
    std::align(alignment, size, block, room);
    std::memcpy(static_cast<std::byte*>(block) - sizeof header, &header, sizeof header);
    in_use.fetch_add(size, std::memory_order_relaxed);
    allocations.fetch_add(1, std::memory_order_relaxed);
    return block;
}

void release(void* block) {
    if (block == nullptr) return;
    Header header;
    std::memcpy(&header, static_cast<std::byte*>(block) - sizeof header, sizeof header);
    in_use.fetch_sub(header.size, std::memory_order_relaxed);
    std::free(header.start);
}

}  // namespace

std::size_t rigid::bench::heap_in_use() { return in_use; }
std::size_t rigid::bench::heap_allocations() { return allocations; }

void* operator new(std::size_t size) { return allocate(size, __STDCPP_DEFAULT_NEW_ALIGNMENT__); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocate(size, std::max(static_cast<std::size_t>(alignment), alignof(Header)));
}
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { release(block); }
// NOLINTEND(*-no-malloc, *-owning-memory, *-avoid-non-const-global-variables, *-inconsistent-declaration-*)
