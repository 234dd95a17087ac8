// A line that sweeps over edges from left to right, stopping at their ends. It leans a little, so that of two points
// with the same x the lower comes first. All of its tests are exact.
#pragma once

#include <rigid/geometry/detail/precise.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

[[nodiscard]] constexpr bool is_before(Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }

struct SweptEdge {
    Vec2 left{}, right{};
    std::uint32_t id = 0;
    bool forward = true;  ///< It runs from `left` to `right`, so the inside of its ring is above it.

    [[nodiscard]] static constexpr SweptEdge between(Vec2 from, Vec2 to, std::size_t number) {
        const bool rightward = is_before(from, to);
        return {rightward ? from : to, rightward ? to : from, static_cast<std::uint32_t>(number), rightward};
    }
};

/// At a point inside both.
[[nodiscard]] constexpr bool edges_cross(const SweptEdge& a, const SweptEdge& b) {
    const auto straddles = [](const SweptEdge& line, const SweptEdge& edge) {
        const double one = orientation(line.left, line.right, edge.left);
        const double other = orientation(line.left, line.right, edge.right);
        return (one < 0 && other > 0) || (one > 0 && other < 0);
    };
    return straddles(a, b) && straddles(b, a);
}

/// Numbers them on from those that are there.
inline void add_ring_edges(std::vector<SweptEdge>& edges, std::span<const Vec2> ring) {
    for (std::size_t i = 0; i < ring.size(); ++i)
        edges.push_back(SweptEdge::between(ring[i], ring[i + 1 == ring.size() ? 0 : i + 1], edges.size()));
}

class EdgeSweep {
public:
    explicit EdgeSweep(std::vector<SweptEdge> edges) : edges_(std::move(edges)) {
        stops_.reserve(edges_.size());
        for (const SweptEdge& edge : edges_) {
            tangled_ = tangled_ || edge.left == edge.right;
            stops_.push_back(edge.right);
        }
        if (tangled_) return;
        std::sort(stops_.begin(), stops_.end(), is_before);
        std::sort(edges_.begin(), edges_.end(), [](const SweptEdge& a, const SweptEdge& b) {
            return a.left != b.left ? is_before(a.left, b.left) : orientation(a.left, a.right, b.right) > 0;
        });
    }

    /// Goes to the next point. False at the end, or as soon as it is tangled().
    [[nodiscard]] bool advance() {
        if (tangled_ || next_stop_ == stops_.size()) return false;
        first_ = last_;
        point_ = stops_[next_stop_];
        if (first_ < edges_.size() && is_before(edges_[first_].left, point_)) point_ = edges_[first_].left;
        while (next_stop_ < stops_.size() && stops_[next_stop_] == point_) ++next_stop_;
        for (; last_ < edges_.size() && edges_[last_].left == point_; ++last_) {
            if (last_ > first_ && orientation(point_, edges_[last_ - 1].right, edges_[last_].right) == 0)
                tangled_ = true;
        }
        exchange_edges();
        return !tangled_;
    }

    /// Two edges meet other than at an end of both, or one has no length.
    [[nodiscard]] bool tangled() const { return tangled_; }
    [[nodiscard]] Vec2 point() const { return point_; }
    /// The nearest edge that passes under the point, or null.
    [[nodiscard]] const SweptEdge* below() const { return below_; }
    // The lowest first.
    [[nodiscard]] std::span<const SweptEdge> ending() const { return ending_; }
    [[nodiscard]] std::span<const SweptEdge> starting() const {
        return std::span(edges_).subspan(first_, last_ - first_);
    }

private:
    /// Edges that cross are neighbours at some stop before they do (Shamos and Hoey), so only those are compared.
    void exchange_edges() {
        const auto side = [this](const SweptEdge* edge) {
            return edge->right == point_ ? 0 : orientation(edge->left, edge->right, point_);
        };
        const auto low =
            std::partition_point(active_.begin(), active_.end(), [&](const SweptEdge* edge) { return side(edge) > 0; });
        const auto at = static_cast<std::size_t>(low - active_.begin());
        below_ = at > 0 ? active_[at - 1] : nullptr;
        ending_.clear();
        for (auto edge = low; edge != active_.end() && side(*edge) == 0; ++edge) {
            tangled_ = tangled_ || (*edge)->right != point_;
            ending_.push_back(**edge);
        }

        const std::size_t count = last_ - first_;
        if (count < ending_.size()) active_.erase(low, low + static_cast<std::ptrdiff_t>(ending_.size() - count));
        if (count > ending_.size()) active_.insert(low, count - ending_.size(), nullptr);
        for (std::size_t i = 0; i < count; ++i) active_[at + i] = &edges_[first_ + i];
        for (const std::size_t upper : {at, at + count}) {
            if (upper > 0 && upper < active_.size() && edges_cross(*active_[upper - 1], *active_[upper]))
                tangled_ = true;
        }
    }

    std::vector<SweptEdge> edges_, ending_;
    std::vector<Vec2> stops_;               ///< The right ends.
    std::vector<const SweptEdge*> active_;  ///< Those that the line crosses, the lowest first.
    std::size_t first_ = 0, last_ = 0, next_stop_ = 0;
    Vec2 point_{};
    const SweptEdge* below_ = nullptr;
    bool tangled_ = false;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
