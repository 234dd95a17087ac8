#pragma once

#include <rigid/engine/support/array.hpp>
#include <rigid/math/aabb.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {

/// Boxes round the stretches of a long band, so that a ray can pass over what lies below it. Edits only widen them.
struct Skyline {
    static constexpr Index stretch_count = 64, least_entries = 256;

    /// Of the entries whose min_x is from `start` up to that of the next.
    struct Stretch {
        float start = 0;
        Aabb box{};
    };

    Array<Stretch> stretches;
    Aabb whole{};
    Index edits_left = 0;  ///< Until it is made anew. Zero if it is out of date.

    [[nodiscard]] bool is_known() const { return edits_left > 0; }
    void add(const Aabb& box) {
        if (!is_known()) return;
        const auto after = std::partition_point(stretches.begin() + 1, stretches.end(),
                                                [&](const Stretch& stretch) { return stretch.start <= box.min.x; });
        after[-1].box = merged(after[-1].box, box);
        whole = merged(whole, box);
        --edits_left;
    }
};

}  // namespace rigid::inline v1::detail
