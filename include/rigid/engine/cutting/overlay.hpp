// Booleans by iterated snap rounding (Hobby; Halperin and Packer). Each end and each crossing of edges makes the cell
// of the grid that it lies in "hot", and every edge that passes through a hot cell is bent to its centre. Edges then
// meet only at their ends, whatever the input was, and a sweep tells which side of each is inside.
#pragma once

#include <rigid/engine/cutting/region.hpp>

#include <array>
#include <vector>

namespace rigid::inline v1::detail::cutting {

/// Edges that were meant to coincide are a few roundings apart. Welding joins them, or a hair would be left between.
enum class Weld {
    None,
    All,
    OntoFirst,  ///< The first region keeps its corners, and its edges along the axes.
};

enum class Keep { Either, Both, OnlyFirst };

class Overlay {
public:
    /// Raises if there are too many crossings.
    Overlay(const Call& call, const Rings& first, const Rings& second, Weld weld);

    [[nodiscard]] Polygons polygons(Keep keep) const;
    [[nodiscard]] bool has_any(Keep keep) const;

private:
    using Winding = std::array<int, 2>;  ///< Of each region.

    struct Edge {
        Vec2 left{}, right{};
        Winding step{};  ///< From below it to above it.
        Winding below{};

        /// Positive if only what is above it is kept, and negative if only what is below.
        [[nodiscard]] int kept_side(Keep keep) const;
    };

    void add(Vec2 from, Vec2 to, Winding step);
    /// Through these points, which lie near it.
    void add_bent(const Edge& edge, std::vector<Vec2>& stops);
    [[nodiscard]] std::vector<Vec2> ends() const;

    void merge_near_corners(Weld weld, float reach);
    void bend_to_near_corners(Weld weld, float reach);
    void merge_equal_edges();
    [[nodiscard]] std::vector<Vec2> hot_cells(const Call& call) const;
    void snap(const PointIndex& hot);
    [[nodiscard]] bool find_windings();

    std::vector<Edge> edges_;
};

}  // namespace rigid::inline v1::detail::cutting
