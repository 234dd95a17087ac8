// How data is laid out for the kernels. It is the same for every instruction set: blocks of 16 lanes, which a
// kernel walks 1, 4, 8 or 16 at a time.
#pragma once

#include <rigid/engine/support/array.hpp>

#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

// The namespace of the templates over Real. Their headers have guards that kernels/x86.ipp can reset.
#define RIGID_TARGET portable

namespace rigid::inline v1::detail {

inline constexpr Index block_width = 16;

constexpr Index blocks_for(Index lanes) { return (lanes + block_width - 1) / block_width; }

template <class T>
struct alignas(64) Lanes : std::array<T, block_width> {};

using Floats = Lanes<float>;
using Indices = Lanes<Index>;

struct Vectors {
    Floats x{}, y{};
};

/// Four floats, which kernels load and store whole and transpose.
template <class T>
concept Quad = sizeof(T) == 4 * sizeof(float) && std::is_trivially_copyable_v<T>;

// A gather or scatter takes anything for which items[lane] is a Quad: a plain pointer, or one of these.

template <class T>
struct Picked {
    T* items;
    const Index* indices;
    RIGID_INLINE T& operator[](Index lane) const { return items[indices[lane]]; }
};
template <class T>
Picked(T*, const Index*) -> Picked<T>;

template <class T>
struct Pointed {
    const T* const* pointers;
    Index offset;
    RIGID_INLINE const T& operator[](Index lane) const { return pointers[lane][offset]; }
};

/// A struct of nothing but Floats and Indices.
template <class T>
concept Block = std::is_trivially_copyable_v<T> && alignof(T) == alignof(Floats);

template <Block B>
inline constexpr std::size_t columns_of = sizeof(B) / sizeof(Floats);

/// Unrolled: a column has little work, and its branches are then its own.
template <Block B, std::size_t Count = columns_of<B>, class Visit>
RIGID_INLINE void for_each_column(const Visit& visit) {
    static_assert(Count <= 64);
    [&]<std::size_t... Column>(std::index_sequence<Column...>) {
        (visit(Column), ...);
    }(std::make_index_sequence<Count>{});
}

/// Without a lambda: GCC drops a call that only prefetches.
template <Block B, std::size_t Column = 0>
RIGID_INLINE void prefetch_block(const B& block) {
    prefetch(reinterpret_cast<const std::byte*>(&block)[Column * sizeof(Floats)]);
    if constexpr (Column + 1 < columns_of<B>) prefetch_block<B, Column + 1>(block);
}

/// A block is read in no order, which the processor's own prefetching cannot follow. This says whether a kernel at a
/// lane should ask for the block that is so many ahead. Short lists stay in the cache.
RIGID_INLINE bool should_prefetch(Index lane, Index size, Index blocks_ahead) {
    return size > 1024 && lane % block_width == 0 && lane + blocks_ahead * block_width < size;
}

/// Blocks used as a packed list of lanes. Lanes past the end are zero, which every kernel treats as nothing to do.
template <Block B>
class LaneArray {
public:
    explicit LaneArray(Memory* memory) : blocks_(memory) {}

    [[nodiscard]] Index size() const { return size_; }
    [[nodiscard]] B* data() { return blocks_.data(); }
    [[nodiscard]] const B* data() const { return blocks_.data(); }
    [[nodiscard]] B& block_of(Index lane) { return blocks_[lane / block_width]; }
    [[nodiscard]] const B& block_of(Index lane) const { return blocks_[lane / block_width]; }

    /// Appends a lane of zeros.
    RIGID_INLINE Index push() {
        if (size_ == blocks_.size() * block_width) add_block();
        return size_++;
    }

    /// The caller must then write every block that it uses.
    void resize(Index size) {
        const Index used = blocks_for(size);
        if (blocks_.size() < used) blocks_.resize(used);
        for (Index block = used; block < blocks_for(size_); ++block) blocks_[block] = {};
        size_ = size;
    }

    Index push_from(const LaneArray& other, Index lane) {
        const Index pushed = push();
        copy(word(pushed), other.word(lane));
        return pushed;
    }

    /// A whole block, so the size must be a multiple of its width.
    B& push_block_from(const LaneArray& other, const std::array<Index, block_width>& lanes) {
        std::array<const std::byte*, block_width> from{};
        for (Index i = 0; i < block_width; ++i) from[i] = other.word(lanes[i]);
        const Index first = push();
        size_ = first + block_width;
        std::byte* to = word(first);
        for (std::size_t at = 0; at < sizeof(B); at += sizeof(Floats)) {
            Indices column{};
            for (Index i = 0; i < block_width; ++i) std::memcpy(&column[i], from[i] + at, sizeof(float));
            std::memcpy(to + at, &column, sizeof column);
        }
        return block_of(first);
    }

    /// The last lane takes its place. The columns from `Used` on must be zero in both.
    template <std::size_t Used = columns_of<B>>
    void remove(Index lane) {
        std::byte* last = word(--size_);
        if (lane != size_) copy<Used>(word(lane), last);
        for_each_column<B, Used>(
            [&](std::size_t column) { std::memset(last + column * sizeof(Floats), 0, sizeof(float)); });
    }

    void overwrite(Index lane, Index from) { copy(word(lane), word(from)); }
    /// Drops the lanes from `size` on.
    void truncate(Index size) {
        if (const Index spare = (block_width - size % block_width) % block_width; spare > 0) {
            for (std::size_t at = 0; at < sizeof(B); at += sizeof(Floats))
                std::memset(word(size) + at, 0, spare * sizeof(float));
        }
        resize(size);
    }

    /// Lane i gets what lane order[i] held.
    void reorder(std::span<const Index> order, Array<Index>& scratch) {
        scratch.resize(size_);
        for (std::size_t at = 0; at < sizeof(B); at += sizeof(Floats)) {
            for (Index i = 0; i < size_; ++i) std::memcpy(&scratch[i], word(order[i]) + at, sizeof(float));
            for (Index i = 0; i < size_; ++i) std::memcpy(word(i) + at, &scratch[i], sizeof(float));
        }
    }

private:
    /// Very large blocks are few, and doubling them costs less than copying them often.
    RIGID_COLD void add_block() { sizeof(B) > 2048 ? blocks_.push_back({}) : append(blocks_, B{}); }
    template <std::size_t Used = columns_of<B>>
    static void copy(std::byte* to, const std::byte* from) {
        for_each_column<B, Used>([&](std::size_t column) {
            std::memcpy(to + column * sizeof(Floats), from + column * sizeof(Floats), sizeof(float));
        });
    }
    [[nodiscard]] std::byte* word(Index lane) {
        return reinterpret_cast<std::byte*>(&block_of(lane)) + lane % block_width * sizeof(float);
    }
    [[nodiscard]] const std::byte* word(Index lane) const {
        return reinterpret_cast<const std::byte*>(&block_of(lane)) + lane % block_width * sizeof(float);
    }

    Array<B> blocks_;
    Index size_ = 0;
};

/// The four floats of a Quad, each across the lanes.
template <class Real>
struct Columns {
    Real x, y, z, w;
};

}  // namespace rigid::inline v1::detail
