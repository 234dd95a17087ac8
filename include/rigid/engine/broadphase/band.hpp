#pragma once

#include <rigid/engine/broadphase/skyline.hpp>
#include <rigid/engine/simd/baseline.hpp>
#include <rigid/engine/support/array.hpp>
#include <rigid/math/aabb.hpp>

#include <bit>
#include <cstdint>

namespace rigid::inline v1::detail {

/// A proxy's index, with the top bit set if it is static, so that a scan can pass over one kind without looking up.
using Entry = Index;
inline constexpr Entry static_bit = Entry{1} << 31;
/// Stands where an entry was erased, with its min_x and no extent. Closing the gap at once would take time for each
/// entry.
inline constexpr Entry erased_entry = no_index;
constexpr Index proxy_of(Entry entry) { return entry & ~static_bit; }

/// Two proxies whose boxes have come to overlap; sorts by the higher index, then the lower.
using ProxyPair = std::uint64_t;

inline void report(Array<ProxyPair>& pairs, Entry a, Entry b) {
    if ((a & b & static_bit) != 0) return;
    const ProxyPair first = proxy_of(a), second = proxy_of(b);
    pairs.push_back(first < second ? second << 32 | first : first << 32 | second);
}

/// Boxes as four columns.
struct BoxColumns {
    Memory* memory;
    Array<float> min_x{memory}, min_y{memory}, max_x{memory}, max_y{memory};

    [[nodiscard]] Aabb at(Index i) const { return {{min_x[i], min_y[i]}, {max_x[i], max_y[i]}}; }
    void put(Index i, const Aabb& box) {
        min_x[i] = box.min.x;
        min_y[i] = box.min.y;
        max_x[i] = box.max.x;
        max_y[i] = box.max.y;
    }
    /// Leaves room to write and read a whole block past `size`.
    void reserve(Index size) {
        for (Array<float>* column : {&min_x, &min_y, &max_x, &max_y}) grow_to(*column, size + 2 * block_width);
    }
};

/// Overlaps nothing, and sorts after every real box.
inline constexpr Aabb empty_box{{unlimited, unlimited}, {-unlimited, -unlimited}};

/// The proxies of one level that reach into a horizontal strip, sorted by min_x and followed by a block of empty boxes.
struct Band {
    Memory* memory;
    Index level = 0;
    float bottom = 0, top = 0;
    float widest = 0;  ///< At least as wide as any entry.
    Index size = 0, erased = 0;
    Index after_erased = 0;  ///< A guess at the next to go.
    BoxColumns boxes{memory};
    Array<Entry> entries{memory};
    Skyline skyline{Array<Skyline::Stretch>{memory}};

    // Posted during an update.
    Array<Index> entering{memory};
    Array<Index> changing{memory};  ///< They stay or leave.

    [[nodiscard]] bool reaches(const Aabb& box) const { return box.max.y >= bottom && box.min.y < top; }
    /// Two boxes may share two bands. The one that holds the bottom of their overlap answers for them.
    [[nodiscard]] bool owns(const Aabb& a, const Aabb& b) const {
        const float low = maximum(a.min.y, b.min.y);
        return low >= bottom && low < top;
    }

    /// The first entry whose min_x is not below x.
    [[nodiscard]] Index first_from(float x) const {
        const float* rest = boxes.min_x.data();
        for (std::size_t left = size; left > block_width; left -= left / 2)
            rest += rest[left / 2 - 1] < x ? left / 2 : 0;
        unsigned passed = 0;
        for (Index i = 0; i < block_width; i += Baseline::width) passed |= bits(Baseline::load(rest + i) < x) << i;
        return minimum(static_cast<Index>(rest - boxes.min_x.data() + std::countr_one(passed)), size);
    }
    /// No entry before this one reaches x.
    [[nodiscard]] Index first_reaching(float x) const { return first_from(x - widest); }

    /// Visits each entry that overlaps the box and that this band owns with it, until visit returns false.
    template <bool OnlyStatic = false, class Visit>
    bool scan(const Aabb& box, Visit&& visit) const {  // NOLINT(*-nodiscard)
        using Real = Baseline;
        const float lowest = box.min.y >= bottom ? -unlimited : bottom;
        for (Index i = first_reaching(box.min.x); boxes.min_x[i] <= box.max.x; i += Real::width) {
            const Real low = Real::load(&boxes.min_y[i]);
            unsigned found =
                bits((Real::load(&boxes.min_x[i]) <= box.max.x) & (Real::load(&boxes.max_x[i]) >= box.min.x) &
                     (low <= box.max.y) & (Real::load(&boxes.max_y[i]) >= box.min.y) & (low >= lowest));
            if constexpr (OnlyStatic) found &= Real::top_bits(&entries[i]);
            for (; found != 0; found &= found - 1) {
                if (!visit(entries[i + static_cast<Index>(std::countr_zero(found))])) return false;
            }
        }
        return true;
    }

    void resize(Index new_size);
    void insert(Entry entry, const Aabb& box);
    void erase(Entry entry, const Aabb& box);
    void move(Entry entry, const Aabb& from, const Aabb& to);
    void close_gaps();
    void survey_skyline();
    void widen(float width) { widest = maximum(widest, 1.001f * width); }  // The width was rounded.
};

}  // namespace rigid::inline v1::detail
