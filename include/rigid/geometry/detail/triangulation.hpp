// Triangulates rings in one sweep, after Hertel and Mehlhorn. Each stretch of the sweep line that is inside has a
// front: the path from its lower edge to its upper edge, behind which all is triangles. A new point joins the front,
// and clips the ears that this makes.
#pragma once

#include <rigid/geometry/detail/edge_sweep.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

class Triangulation {
public:
    std::vector<Vec2> points;          ///< Each once, though rings may share it.
    std::vector<std::size_t> corners;  ///< Three for each triangle, counter-clockwise.

    /// The inside is on the left of the edges. False if they cross, or disagree about what is inside.
    [[nodiscard]] bool build(std::vector<SweptEdge> edges) {
        fronts_.resize(edges.size());
        points.reserve(edges.size());
        corners.reserve(3 * edges.size());
        links_.reserve(2 * edges.size());
        EdgeSweep sweep(std::move(edges));
        while (sweep.advance()) {
            if (!add_point(sweep)) return false;
        }
        return !sweep.tangled();
    }

private:
    static constexpr std::size_t absent = ~std::size_t{0};

    struct Link {
        std::size_t point = 0, down = absent, up = absent;
    };
    struct Front {
        std::size_t bottom = absent, top = absent, newest = absent;
    };

    bool add_point(const EdgeSweep& sweep) {
        points.push_back(sweep.point());
        bool inside = sweep.below() != nullptr && sweep.below()->forward;
        Front* lower = inside ? &fronts_[sweep.below()->id] : nullptr;
        Front upper;
        if (lower != nullptr && sweep.ending().empty()) {
            upper = split(*lower);
            extend_down(upper);
        }
        if (lower != nullptr) extend_up(*lower);
        for (const SweptEdge& edge : sweep.ending()) {
            upper = edge.forward ? fronts_[edge.id] : Front{};
            if (edge.forward) extend_down(upper);
        }
        if (lower != nullptr && sweep.starting().empty()) {
            join(lower->top, links_[upper.bottom].up);
            lower->top = upper.top;
        }
        for (const SweptEdge& edge : sweep.starting()) {
            if (edge.forward == inside) return false;
            inside = edge.forward;
            if (!inside) continue;
            const std::size_t link = add_link(points.size() - 1);
            fronts_[edge.id] = &edge == &sweep.starting().back() ? upper : Front{link, link, link};
        }
        return true;
    }

    std::size_t add_link(std::size_t point) {
        links_.push_back({point});
        return links_.size() - 1;
    }

    void join(std::size_t down, std::size_t up) {
        links_[down].up = up;
        links_[up].down = down;
    }

    /// At its newest point, which the next one always sees. Returns the upper part.
    Front split(Front& front) {
        const std::size_t copy = add_link(links_[front.newest].point);
        const Front upper{copy, front.top == front.newest ? copy : front.top, copy};
        if (front.top != front.newest) join(copy, links_[front.newest].up);
        front.top = front.newest;
        return upper;
    }

    bool clip_ear(std::size_t tip) {
        const auto [point, down, up] = links_[tip];
        if (down == absent || up == absent) return false;
        if (orientation(points[links_[down].point], points[links_[up].point], points[point]) <= 0) return false;
        corners.insert(corners.end(), {links_[down].point, links_[up].point, point});
        join(down, up);
        return true;
    }

    void extend_up(Front& front) {
        front.newest = add_link(points.size() - 1);
        join(std::exchange(front.top, front.newest), front.newest);
        while (clip_ear(links_[front.top].down)) {
        }
    }

    void extend_down(Front& front) {
        front.newest = add_link(points.size() - 1);
        join(front.newest, std::exchange(front.bottom, front.newest));
        while (clip_ear(links_[front.bottom].up)) {
        }
    }

    std::vector<Link> links_;
    std::vector<Front> fronts_;  ///< By the edge under each.
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
