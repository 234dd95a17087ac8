// Boxes that hold nothing static. Most fast bodies are far from anything static, and one look around does for several
// steps, and for the neighbours too. No result depends on what is remembered here.
#pragma once

#include <rigid/detail/bit_cast.hpp>
#include <rigid/engine/broadphase/band.hpp>
#include <rigid/engine/parallel/per_part.hpp>

#include <bit>

namespace rigid::inline v1::detail {

class Clearings {
public:
    /// For a slot whose body is near something static, where a wide look would be wasted. It holds no path.
    static constexpr Aabb blocked{};

    explicit Clearings(Memory* memory) : by_slot_(memory), by_place_(memory) {}

    /// Before a search of so many bodies. `static_edits` is the broadphase's count.
    void prepare(std::uint64_t static_edits, Index slots, Index searched, const Executor& executor) {
        const bool stale = std::exchange(static_edits_, static_edits) != static_edits;
        const auto fit = [stale](Array<Aabb>& boxes, Index size) {
            if (stale) boxes.clear();
            if (boxes.size() < size) boxes.resize(size, empty_box);
        };
        fit(by_slot_, slots);
        by_place_.reserve(executor);
        for (Index part = 0; part < by_place_.size(); ++part)
            fit(by_place_[part].boxes, std::bit_ceil(minimum(searched, most_places)));
    }

    /// It is true of the place, whichever body has the slot by now.
    [[nodiscard]] Aabb& of_slot(Index slot) { return by_slot_[slot]; }

    /// The last that a thread found for a body of about this size, about here; or else anywhere.
    [[nodiscard]] Aabb& around(Vec2 point, float reach, Index part) {
        // Adding this rounds a number to cells of 4 to 8 times the reach.
        const auto rounder = detail::bit_cast<float>(
            ((detail::bit_cast<std::uint32_t>(reach) & 0x7f80'0000U) + (26U << 23U)) | 0x40'0000U);
        const auto x = detail::bit_cast<std::uint32_t>(point.x + rounder),
                   y = detail::bit_cast<std::uint32_t>(point.y + rounder);
        Array<Aabb>& boxes = by_place_[part].boxes;
        return boxes[(x + 73 * y) & (boxes.size() - 1)];
    }

private:
    static constexpr Index most_places = 4096;

    struct Places {
        Memory* memory;
        Array<Aabb> boxes{memory};
    };

    Array<Aabb> by_slot_;
    PerPart<Places> by_place_;
    std::uint64_t static_edits_ = 0;
};

}  // namespace rigid::inline v1::detail
