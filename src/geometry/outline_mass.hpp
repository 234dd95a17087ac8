// The exact mass of a concave outline or a line, grown by a radius. Its rounded pieces overlap, so their masses cannot
// be summed. Instead every edge is pushed out and every convex corner becomes an arc; these curves are cut wherever
// they may cross; and the stretches that no other edge has within its radius are the boundary to integrate over.
#pragma once

#include <rigid/geometry/shape.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

class OutlineMass {
public:
    OutlineMass(ShapeKind kind, Points points, float radius)
        : origin_(points[0]), radius_(static_cast<double>(radius)), has_inside_(kind == ShapeKind::Polygon) {
        // A line is the outline of nothing, walked along one side and back along the other.
        const std::size_t edge_count = kind == ShapeKind::Chain ? points.size() - 1 : points.size();
        std::vector<Edge> forward;
        for (std::size_t i = 0; i < edge_count; ++i) {
            const Precise from = precise_offset(origin_, points[i]);
            const Precise to = precise_offset(origin_, points[next_index(i, points.size())]);
            const double span = magnitude(to - from);
            if (span > 0) forward.push_back({from, to, (1 / span) * (to - from), span});
            rounding_ = maximum(rounding_, 1e-13 * (magnitude(to) + radius_));
        }
        std::vector<Edge> backward;
        for (auto edge = forward.rbegin(); !has_inside_ && edge != forward.rend(); ++edge) {
            backward.push_back({edge->to, edge->from, -1.0 * edge->direction, edge->span});
        }
        if (kind == ShapeKind::Chain) {
            forward.insert(forward.end(), backward.begin(), backward.end());
            backward.clear();
        }
        add_ring(forward);
        add_ring(backward);
    }

    /// At density 1.
    [[nodiscard]] MassData compute() {
        if (radius_ == 0 && !has_inside_) return {0, center_of_length(), 0};
        if (radius_ == 0) {
            for (const Edge& edge : edges_) integral_.add_edge(edge.from, edge.to);
            return integral_.mass(origin_, 1);
        }
        find_neighbors();
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            add_side(edges_[i], neighbors_[i]);
            add_corner(edges_[i], neighbors_[i]);
        }
        return integral_.mass(origin_, 1);
    }

private:
    struct Edge {
        Precise from{}, to{}, direction{};
        double span = 0;
        Precise next_direction{};
    };
    using Neighbors = std::vector<const Edge*>;

    [[nodiscard]] static double magnitude(Precise v) { return ::sqrt(dot(v, v)); }
    [[nodiscard]] static Precise unit(Precise v) { return (1 / magnitude(v)) * v; }
    [[nodiscard]] static Precise outward(Precise direction) { return {direction.y, -direction.x}; }

    void add_ring(const std::vector<Edge>& ring) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            edges_.push_back(ring[i]);
            edges_.back().next_direction = ring[next_index(i, ring.size())].direction;
        }
    }

    [[nodiscard]] Vec2 center_of_length() const {
        Precise moment;
        double total = 0;
        for (const Edge& edge : edges_) {
            moment = moment + (edge.span / 2) * (edge.from + edge.to);
            total += edge.span;
        }
        return total > 0 ? to_vec2(to_precise(origin_) + (1 / total) * moment) : origin_;
    }

    /// Sweeps along x for the pairs of edges whose grown boxes overlap.
    void find_neighbors() {
        std::vector<Aabb> boxes;
        std::vector<std::size_t> order;
        for (const Edge& edge : edges_) {
            const Aabb tight = merged(Aabb{to_vec2(edge.from), to_vec2(edge.from)}, to_vec2(edge.to));
            order.push_back(boxes.size());
            boxes.push_back(expanded(tight, static_cast<float>(radius_ + 1e7 * rounding_)));
        }
        std::stable_sort(order.begin(), order.end(),
                         [&](std::size_t a, std::size_t b) { return boxes[a].min.x < boxes[b].min.x; });
        neighbors_.resize(edges_.size());
        for (auto a = order.begin(); a != order.end(); ++a) {
            for (auto b = a + 1; b != order.end() && boxes[*b].min.x <= boxes[*a].max.x; ++b) {
                if (!overlaps(boxes[*a], boxes[*b])) continue;
                neighbors_[*a].push_back(&edges_[*b]);
                neighbors_[*b].push_back(&edges_[*a]);
            }
        }
    }

    [[nodiscard]] bool is_covered(Precise point, const Neighbors& neighbors) const {
        const double limit = maximum(radius_ - rounding_, 0.0);
        return std::any_of(neighbors.begin(), neighbors.end(), [&](const Edge* edge) {
            const Precise offset = point - edge->from;
            const Precise gap = offset - clamp(dot(offset, edge->direction), 0.0, edge->span) * edge->direction;
            return dot(gap, gap) < limit * limit;
        });
    }

    /// Calls `add(from, to)` for each stretch between cuts, from 0 to `end`, whose middle `at` shows to be uncovered.
    template <class At, class Add>
    void add_uncovered(double end, const Neighbors& neighbors, At at, Add add) {
        std::erase_if(cuts_, [end](double cut) { return cut <= 0 || cut >= end; });
        std::sort(cuts_.begin(), cuts_.end(), [](double a, double b) { return a < b; });
        cuts_.push_back(end);
        double from = 0;
        for (const double to : cuts_) {
            if (to > from && !is_covered(at((from + to) / 2), neighbors)) add(at(from), at(to));
            from = to;
        }
        cuts_.clear();
    }

    void add_side(const Edge& edge, const Neighbors& neighbors) {
        const Precise start = edge.from + radius_ * outward(edge.direction);
        for (const Edge* other : neighbors) {
            const Precise normal = outward(other->direction);
            const double slope = dot(normal, edge.direction);
            if (slope != 0) cuts_.push_back((dot(normal, other->from - start) + radius_) / slope);

            const double aside = cross(edge.direction, other->to - start);
            if (absolute(aside) >= radius_) continue;
            const double half_chord = ::sqrt(radius_ * radius_ - aside * aside);
            cuts_.push_back(dot(edge.direction, other->to - start) - half_chord);
            cuts_.push_back(dot(edge.direction, other->to - start) + half_chord);
        }
        add_uncovered(
            edge.span, neighbors, [&](double along) { return start + along * edge.direction; },
            [&](Precise from, Precise to) { integral_.add_edge(from, to); });
    }

    /// The arc at the end of an edge, in halves, so that each is at most a quarter turn.
    void add_corner(const Edge& edge, const Neighbors& neighbors) {
        const double turn = cross(edge.direction, edge.next_direction);
        const bool sharp = dot(edge.direction, edge.next_direction) < 0;
        if (turn < 0 || (turn == 0 && !sharp)) return;
        const Precise middle =
            unit(sharp ? edge.direction - edge.next_direction : outward(edge.direction + edge.next_direction));
        add_arc(edge.to, outward(edge.direction), middle, neighbors);
        add_arc(edge.to, middle, outward(edge.next_direction), neighbors);
    }

    /// Positions along an arc are the tangent of half the angle from `first`, which needs no trigonometry.
    void add_arc(Precise pivot, Precise first, Precise last, const Neighbors& neighbors) {
        const auto position = [&](Precise u) {
            return dot(first, u) > -0.5 ? cross(first, u) / (1 + dot(first, u)) : 0;
        };
        const auto cut_at_line = [&](Precise normal, double height) {
            const double cosine = height / radius_;
            if (absolute(cosine) >= 1) return;
            const Precise aside = ::sqrt(1 - cosine * cosine) * perp(normal);
            cuts_.push_back(position(cosine * normal + aside));
            cuts_.push_back(position(cosine * normal - aside));
        };
        for (const Edge* other : neighbors) {
            const Precise normal = outward(other->direction);
            cut_at_line(normal, dot(normal, other->from - pivot) + radius_);
            // Two circles of one radius cross on the bisector of their centres.
            const Precise apart = other->to - pivot;
            if (dot(apart, apart) > 0) cut_at_line(unit(apart), magnitude(apart) / 2);
        }
        add_uncovered(
            position(last), neighbors,
            [&](double t) { return pivot + (radius_ / (1 + t * t)) * ((1 - t * t) * first + 2 * t * perp(first)); },
            [&](Precise from, Precise to) {
                integral_.add_arc(pivot, radius_, (1 / radius_) * (from - pivot), (1 / radius_) * (to - pivot));
            });
    }

    Vec2 origin_;
    double radius_;
    bool has_inside_;
    double rounding_ = 0;  ///< Of double arithmetic on these coordinates, with room to spare.
    std::vector<Edge> edges_;
    std::vector<Neighbors> neighbors_;
    std::vector<double> cuts_;
    AreaIntegral integral_;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
