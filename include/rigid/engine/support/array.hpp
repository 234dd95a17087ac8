#pragma once

#include <rigid/config.hpp>
#include <rigid/detail/inlining.hpp>
#include <rigid/memory.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace rigid::inline v1::detail {

/// State refers to state by index, never by pointer, so that it can be copied as it is.
using Index = std::uint32_t;
inline constexpr Index no_index = ~Index{0};

using Memory = pmr::memory_resource;

template <class T>
using Array = pmr::vector<T>;

template <class Container>
Index count(const Container& items) {
    return static_cast<Index>(items.size());
}

/// For the arrays that make up most of a world's memory, where doubling would waste a third of it.
template <class T>
void append(Array<T>& items, const T& item) {
    const std::size_t size = items.size();
    if (size == items.capacity() && size * sizeof(T) > 4096) items.reserve(size + size / 4);
    items.push_back(item);
}

template <class T>
void sort_unique(Array<T>& items) {
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Asks for an item that will soon be needed.
template <class T>
RIGID_INLINE void prefetch([[maybe_unused]] const T& item) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(&item);
#endif
}

/// For arrays so long that doubling would leave too much unused: they grow by an eighth.
template <class T>
void reserve_more(Array<T>& items, std::size_t more) {
    if (items.size() + more > items.capacity()) items.reserve(items.size() + std::max(more, items.size() / 8 + 16));
}
template <class T>
void resize_tightly(Array<T>& items, std::size_t size) {
    reserve_more(items, size - std::min(size, items.size()));
    items.resize(size);
}

/// For scratch space: it never shrinks, so a steady step neither allocates nor clears it.
template <class T>
void grow_to(Array<T>& items, std::size_t size) {
    if (items.size() < size) {
        const std::size_t roomy = size + size / (size * sizeof(T) < 65536 ? 4 : 16);
        items.reserve(roomy);
        items.resize(roomy);
    }
}

/// For emplace_back, which then has the result made in place. Copying what was just written in parts is slow.
template <class Make>
struct MadeBy {
    Make make;
    RIGID_INLINE operator decltype(make())() const { return make(); }  // NOLINT(*-explicit-*)
};
template <class Make>
MadeBy(Make) -> MadeBy<Make>;

}  // namespace rigid::inline v1::detail
