// The exact mass of a concave outline or a line, grown by a radius. Its rounded pieces overlap, so their masses cannot
// be summed. Instead each edge becomes a capsule, and the boundary to integrate over is what no other capsule covers of
// their sides and ends, and lies outside a polygon. That takes quadratic time.
#pragma once

#include <rigid/geometry/shape.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

class OutlineMass {
public:
    OutlineMass(ShapeKind kind, Points points, Holes holes, float radius)
        : origin_(points[0]), radius_(static_cast<double>(radius)), is_solid_(kind == ShapeKind::Polygon) {
        for (const Vec2 point : points) size_ = maximum(size_, norm(precise_offset(origin_, point)) + radius_);
        add_edges(points, kind != ShapeKind::Chain);
        for (const Points hole : holes) add_edges(hole, true);
    }

    /// At density 1.
    [[nodiscard]] MassData compute() {
        if (edges_.empty()) return {0, origin_, 0};
        if (radius_ <= 1e-7 * size_) {  // Less than the rounding of the points.
            if (!is_solid_) return mass_of_wire();
            for (const Edge& edge : edges_) integral_.add_edge(edge.from, edge.to);
            return integral_.mass(origin_, 1);
        }
        if (size_ - radius_ <= 1e-7 * radius_) {  // The outline is less than the rounding of the radius.
            const Corner middle{origin_};
            return mass_of(Piece{{&middle, 1}, static_cast<float>(radius_)}, 1);
        }
        std::vector<Aabb> boxes;
        boxes.reserve(edges_.size());
        for (const Edge& edge : edges_) {
            const Aabb tight = merged(Aabb{to_vec2(edge.from), to_vec2(edge.from)}, to_vec2(edge.to));
            boxes.push_back(expanded(tight, static_cast<float>(radius_ + 1e-6 * size_)));
        }
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            near_.clear();
            // From the next one on, as that most often covers a whole curve.
            for (std::size_t k = next_index(i, edges_.size()); k != i; k = next_index(k, edges_.size())) {
                if (overlaps(boxes[k], boxes[i])) near_.push_back(&edges_[k]);
            }
            add_half(edges_[i], true);
            std::reverse(near_.begin(), near_.end());
            add_half(edges_[i], false);
        }
        return integral_.mass(origin_, 1);
    }

private:
    struct Side {
        Precise start{}, direction{};
        double radius = 0;
    };

    struct Edge {
        Precise from{}, to{}, direction{};
        double span = 0, radius = 0;

        [[nodiscard]] Edge reversed() const { return {to, from, -1.0 * direction, span, radius}; }
        [[nodiscard]] Precise outward() const { return {direction.y, -direction.x}; }
        [[nodiscard]] Side side(bool on_right) const {
            return {from + (on_right ? radius : -radius) * outward(), direction, radius};
        }
        [[nodiscard]] bool covers(Precise point) const {
            const Precise gap = point - from - clamp(dot(point - from, direction), 0.0, span) * direction;
            return dot(gap, gap) < radius * radius;
        }
    };

    [[nodiscard]] static double norm(Precise v) { return ::sqrt(dot(v, v)); }

    void add_edges(Points points, bool closed) {
        for (std::size_t i = 0; i < (closed ? points.size() : points.size() - 1); ++i) {
            const Precise from = precise_offset(origin_, points[i]);
            const Precise to = precise_offset(origin_, points[next_index(i, points.size())]);
            const double span = norm(to - from);
            // Each is thinner than the last by a little more than the rounding, so no two surfaces are the same.
            const double own_radius = radius_ - 1e-13 * size_ * static_cast<double>(edges_.size());
            if (span > 0) edges_.push_back({from, to, (1 / span) * (to - from), span, own_radius});
        }
    }

    /// Of a line so thin that its overlaps do not count.
    [[nodiscard]] MassData mass_of_wire() const {
        Precise first;
        double total = 0, second = 0;
        for (const Edge& edge : edges_) {
            total += edge.span;
            first = first + (edge.span / 2) * (edge.from + edge.to);
            second += edge.span * (dot(edge.from, edge.to) + edge.span * edge.span / 3);
        }
        return {static_cast<float>(2 * radius_ * total), to_vec2(to_precise(origin_) + (1 / total) * first),
                static_cast<float>(2 * radius_ * maximum(second - dot(first, first) / total, 0.0))};
    }

    [[nodiscard]] bool is_in_polygon(Precise point) const {
        bool inside = false;
        for (const Edge& edge : edges_) {
            const bool rises = edge.to.y > point.y;
            if ((edge.from.y > point.y) != rises && (cross(edge.direction, point - edge.from) > 0) == rises)
                inside = !inside;
        }
        return inside;
    }

    /// Calls add(from, to) for each exposed stretch of a curve that runs from at(0) to at(end). cut(edge) lists in
    /// `cuts_` wherever the curve may cross the surface of an edge.
    template <class At, class Cut, class Add>
    void add_exposed(double end, At at, Cut cut, Add add) {
        covered_.assign(1, {end, end});
        for (const Edge* other : near_) {
            cuts_.clear();
            cut(*other);
            std::erase_if(cuts_, [end](double place) { return !(place > 0 && place < end); });
            std::sort(cuts_.begin(), cuts_.end(), [](double a, double b) { return a < b; });
            cuts_.push_back(end);
            for (double from = 0; const double to : cuts_) {
                if (other->covers(at((from + to) / 2))) {
                    if (covered_.back().second != from) covered_.emplace_back(from, to);
                    covered_.back().second = to;
                }
                from = to;
            }
            if (covered_.back().second - covered_.back().first == end) return;
        }
        std::sort(covered_.begin(), covered_.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
        for (double reached = 0; const auto& [from, to] : covered_) {
            if (from > reached && !(is_solid_ && is_in_polygon(at((reached + from) / 2)))) add(at(reached), at(from));
            reached = maximum(reached, to);
        }
    }

    /// One side, and the end that it leads to.
    void add_half(const Edge& listed, bool on_right) {
        const Edge edge = on_right ? listed : listed.reversed();
        add_side(edge, listed.side(on_right));
        add_quarter(edge.to, edge.radius, edge.outward());
        add_quarter(edge.to, edge.radius, edge.direction);
    }

    /// The same bits for either order. Where sides are all but parallel, rounding moves this far along them, and the
    /// boundary would have a gap.
    [[nodiscard]] static std::optional<Precise> crossing(Side a, Side b) {
        if (a.radius < b.radius) std::swap(a, b);
        const double slope = cross(b.direction, a.direction);
        if (slope == 0) return std::nullopt;
        return a.start + (cross(b.direction, b.start - a.start) / slope) * a.direction;
    }

    void add_side(const Edge& edge, const Side& side) {
        const Precise start = edge.from + edge.radius * edge.outward();
        const auto cut = [&](const Edge& other) {
            for (const bool on_right : {true, false}) {
                if (const auto point = crossing(side, other.side(on_right)))
                    cuts_.push_back(dot(*point - start, edge.direction));
            }
            for (const Precise middle : {other.from - start, other.to - start}) {
                const double along = dot(edge.direction, middle), aside = cross(edge.direction, middle);
                if (absolute(aside) >= other.radius) continue;
                const double half_chord = ::sqrt((other.radius - aside) * (other.radius + aside));
                cuts_.insert(cuts_.end(), {along - half_chord, along + half_chord});
            }
        };
        add_exposed(
            edge.span, [&](double along) { return start + along * edge.direction; }, cut,
            [&](Precise from, Precise to) { integral_.add_edge(from, to); });
    }

    /// Positions along it are the tangent of half the angle from `first`, which needs no trigonometry.
    void add_quarter(Precise pivot, double radius, Precise first) {
        const auto cut_at_line = [&](Precise normal, double height) {
            const double cosine = height / radius;
            if (absolute(cosine) >= 1) return;
            const Precise aside = ::sqrt((1 - cosine) * (1 + cosine)) * perp(normal);
            for (const Precise u : {cosine * normal + aside, cosine * normal - aside}) {
                if (dot(first, u) > 0) cuts_.push_back(cross(first, u) / (1 + dot(first, u)));
            }
        };
        const auto cut = [&](const Edge& other) {
            for (const Precise normal : {other.outward(), perp(other.direction)})
                cut_at_line(normal, dot(normal, other.from - pivot) + other.radius);
            // Two circles cross on a line square to the one through their centres.
            for (const Precise apart : {other.from - pivot, other.to - pivot}) {
                const double gap = norm(apart), excess = (radius - other.radius) * (radius + other.radius);
                if (gap > 0) cut_at_line((1 / gap) * apart, (gap + excess / gap) / 2);
            }
        };
        add_exposed(
            1, [&](double t) { return pivot + (radius / (1 + t * t)) * ((1 - t * t) * first + 2 * t * perp(first)); },
            cut,
            [&](Precise from, Precise to) {
                integral_.add_arc(pivot, radius, (1 / radius) * (from - pivot), (1 / radius) * (to - pivot));
            });
    }

    Vec2 origin_;
    double radius_;
    bool is_solid_;
    double size_ = 0;
    std::vector<Edge> edges_;
    std::vector<const Edge*> near_;
    std::vector<double> cuts_;
    std::vector<std::pair<double, double>> covered_;
    AreaIntegral integral_;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
