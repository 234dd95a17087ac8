#include "support/failing_heap.hpp"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

namespace testing {
namespace {

constexpr std::size_t never = SIZE_MAX;

struct Ledger {
    std::atomic<std::size_t> allocations{0}, first_to_fail{never};
    std::atomic<std::ptrdiff_t> in_use{0}, bytes_in_use{0};
};

Ledger& ledger() {
    static Ledger only;
    return only;
}

std::ptrdiff_t size_of_block(void* block) {
#if defined(__APPLE__)
    return static_cast<std::ptrdiff_t>(malloc_size(block));
#elif defined(_WIN32)
    return static_cast<std::ptrdiff_t>(_msize(block));
#else
    return static_cast<std::ptrdiff_t>(malloc_usable_size(block));
#endif
}

void* take_block(std::size_t size) noexcept {
    if (ledger().allocations++ >= ledger().first_to_fail) return nullptr;
    void* block = std::malloc(size > 0 ? size : 1);  // NOLINT(*-no-malloc, *-owning-memory)
    if (block == nullptr) return nullptr;
    ++ledger().in_use;
    ledger().bytes_in_use += size_of_block(block);
    return block;
}

void give_back_block(void* block) noexcept {
    if (block == nullptr) return;
    --ledger().in_use;
    ledger().bytes_in_use -= size_of_block(block);
    // Through a pointer, or GCC takes the inlined free() for a mismatch.
    void (*volatile const release)(void*) = std::free;
    release(block);
}

}  // namespace

std::size_t heap_allocations() { return ledger().allocations; }
std::ptrdiff_t heap_blocks_in_use() { return ledger().in_use; }
std::ptrdiff_t heap_bytes_in_use() { return ledger().bytes_in_use; }

FailingHeap::FailingHeap(std::size_t successes) { ledger().first_to_fail = ledger().allocations + successes; }
FailingHeap::~FailingHeap() { ledger().first_to_fail = never; }

}  // namespace testing

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return testing::take_block(size); }
void* operator new(std::size_t size) {
    if (void* block = testing::take_block(size)) return block;
    throw std::bad_alloc{};
}
void* operator new[](std::size_t size) { return operator new(size); }

void operator delete(void* block) noexcept { testing::give_back_block(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
void operator delete[](void* block) noexcept { operator delete(block); }
void operator delete[](void* block, std::size_t /*size*/) noexcept { operator delete(block); }

// Windows has no aligned_alloc, so an aligned block lies within a larger one, after the address of that.
void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto step = static_cast<std::size_t>(alignment);
    auto* whole = static_cast<std::byte*>(operator new(size + step - 1 + sizeof(void*)));
    std::byte* block = whole + sizeof(void*);
    block += (step - reinterpret_cast<std::uintptr_t>(block) % step) % step;
    std::memcpy(block - sizeof(void*), static_cast<void*>(&whole), sizeof(void*));
    return block;
}

void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    if (block == nullptr) return;
    void* whole = nullptr;
    std::memcpy(static_cast<void*>(&whole), static_cast<std::byte*>(block) - sizeof(void*), sizeof(void*));
    operator delete(whole);
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    operator delete(block, alignment);
}
