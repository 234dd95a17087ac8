// What the narrowphase hands to its kernels.
#pragma once

#include <rigid/collision/manifold.hpp>
#include <rigid/engine/contacts/blocks.hpp>
#include <rigid/engine/model/body_arrays.hpp>
#include <rigid/engine/simd/by_width.hpp>
#include <rigid/geometry/piece.hpp>

namespace rigid::inline v1::detail {

/// Looks over a run of lanes for pairs to collide again, and updates the separations of the rest.
struct RecycleTask {
    const RecycleBlock* recycle;
    RowBlock* rows;  ///< Null, like `details`, for pairs that do not touch.
    const DetailBlock* details;
    Index begin, end;
    float margin;
    const Center* centers;
    const Aabb* boxes;
    Array<Index>& stale;
    Array<Index>& lost;  ///< Their boxes have parted.
};

struct PieceLanes {
    std::array<const Corner*, block_width> corners{};
    std::array<const Transform*, block_width> frame{};
    Floats radius{};
    Index most_corners = 0;
};

/// Up to a block of pairs of one route, and their manifolds. Normals run from the leading piece to the other.
struct CollideBatch {
    PieceLanes leading{}, trailing{};
    Vectors origin{};    ///< Points are relative to this, which keeps them precise far from the world's.
    Indices position{};  ///< In the list of stale pairs.
    Index size = 0;
    float margin = 0;

    Vectors normal{};
    std::array<Vectors, 2> point{};  ///< In order along perp(normal). Those beyond the margin do not count.
    std::array<Floats, 2> separation{};
    std::array<Floats, 2> id{};
    Floats gap{};  ///< The pieces are at least this far apart.

    /// `reversed` gives it from the trailing piece to the leading one.
    [[nodiscard]] RIGID_INLINE Manifold manifold(Index lane, bool reversed) const {
        const float sign = reversed ? -1.f : 1.f;
        const auto at = [&](std::size_t p) {
            return ManifoldPoint{
                {point[p].x[lane], point[p].y[lane]}, separation[p][lane], static_cast<std::uint32_t>(id[p][lane])};
        };
        const std::size_t first = reversed ? 1 : 0, second = 1 - first;
        const bool has_first = separation[first][lane] <= margin, has_second = separation[second][lane] <= margin;
        return {{sign * normal.x[lane], sign * normal.y[lane]},
                {at(has_first ? first : second), at(second)},
                (has_first ? 1 : 0) + (has_second ? 1 : 0)};
    }
};

struct NarrowKernels {
    void (*recycle)(const RecycleTask&);
    void (*collide)(CollideBatch&);
};

}  // namespace rigid::inline v1::detail
