#include <rigid/engine/cutting/region.hpp>
#include <rigid/engine/islands/sets.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace rigid::inline v1::detail::cutting {
namespace {

double perimeter_of(Points ring) {
    double sum = 0;
    for (Vec2 from = ring.back(); const Vec2 to : ring) {
        const Precise edge = precise_offset(std::exchange(from, to), to);
        sum += ::sqrt(dot(edge, edge));
    }
    return sum;
}

/// Joins the edges of a boundary into rings, and groups those by the face that they bound.
class RingLinker {
public:
    explicit RingLinker(std::vector<SweptEdge> boundary)
        : next_(boundary.size()), face_(boundary.size()), start_(boundary.size()) {
        std::iota(face_.begin(), face_.end(), Index{0});
        corners_.reserve(boundary.size());
        order_.reserve(boundary.size());
        EdgeSweep sweep(std::move(boundary));
        while (sweep.advance()) link_at(sweep);
    }

    Polygons polygons() {
        std::vector<Index> polygon_of(next_.size(), no_index);
        Polygons made;
        for (const Index first : order_) {
            if (next_[first] == no_index) continue;
            Index& number = polygon_of[root_of_set(face_, first)];
            if (number == no_index) {
                number = static_cast<Index>(made.size());
                made.emplace_back();
            }
            walk(first, made[number]);
        }
        return made;
    }

private:
    struct Junction {
        Vec2 point{};
        bool shared = false;
        Index place = no_index;  ///< In the path that is being walked.
    };

    /// An edge that arrives goes on along the next one clockwise, so the two hold one wedge of the inside.
    void link_at(const EdgeSweep& sweep) {
        const std::span<const SweptEdge> starting = sweep.starting(), ending = sweep.ending();
        const std::size_t degree = starting.size() + ending.size();
        const auto around = [&](std::size_t i) { return i < starting.size() ? starting[i] : ending[degree - 1 - i]; };
        for (std::size_t i = 0; i < degree; ++i) {
            const SweptEdge edge = around(i);
            if (edge.forward == (i < starting.size())) {
                start_[edge.id] = static_cast<Index>(corners_.size());
                order_.push_back(edge.id);
            } else {
                next_[edge.id] = around(previous_index(i, degree)).id;
                same_face(edge.id, next_[edge.id]);
            }
        }
        if (!starting.empty() && sweep.below() != nullptr && sweep.below()->forward)
            same_face(starting.front().id, sweep.below()->id);
        corners_.push_back({sweep.point(), degree > 2});
    }

    void same_face(Index a, Index b) {
        const Index root = root_of_set(face_, a);
        face_[root] = root_of_set(face_, b);
    }

    /// Wherever it comes back to a corner, it has gone round a simple ring.
    void walk(Index edge, Polygon& polygon) {
        while (next_[edge] != no_index) {
            Junction& corner = corners_[start_[edge]];
            if (corner.place != no_index) close_ring(corner.place, polygon);
            corner.place = static_cast<Index>(path_.size());
            path_.push_back(start_[edge]);
            edge = std::exchange(next_[edge], no_index);
        }
        close_ring(0, polygon);
    }

    void close_ring(std::size_t first, Polygon& polygon) {
        const std::span<const Index> path = std::span(path_).subspan(first);
        Ring ring;
        ring.reserve(path.size());
        for (std::size_t i = 0; i < path.size(); ++i) {
            Junction& corner = corners_[path[i]];
            corner.place = no_index;
            if (corner.shared || orientation(corners_[path[previous_index(i, path.size())]].point, corner.point,
                                             corners_[path[next_index(i, path.size())]].point) != 0)
                ring.push_back(corner.point);
        }
        path_.resize(first);
        // The first in the sweep is a convex corner of what the ring encloses.
        std::rotate(ring.begin(), std::min_element(ring.begin(), ring.end(), is_before), ring.end());
        (orientation(ring.back(), ring[0], ring[1]) > 0 ? polygon.outline : polygon.holes.emplace_back()) =
            std::move(ring);
    }

    std::vector<Index> next_, face_, start_;  ///< By edge.
    std::vector<Index> order_, path_;
    std::vector<Junction> corners_;
};

}  // namespace

std::int64_t rounded_down(double value) {
    const auto whole = static_cast<std::int64_t>(value);
    return static_cast<double>(whole) > value ? whole - 1 : whole;
}

Aabb bounds_of_ring(Points ring) {
    Aabb box{ring[0], ring[0]};
    for (const Vec2 point : ring) box = merged(box, point);
    return box;
}

Ring ring_around(const Aabb& box) { return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}; }

double area_of(Points ring) {
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) twice += orientation(ring[0], ring[i - 1], ring[i]);
    return twice / 2;
}

double area_of(const Polygons& polygons) {
    double sum = 0;
    for (const Polygon& polygon : polygons) {
        sum += area_of(polygon.outline);
        for (const Ring& hole : polygon.holes) sum += area_of(hole);
    }
    return sum;
}

Rings rings_of(Polygons polygons) {
    Rings rings;
    for (Polygon& polygon : polygons) {
        rings.push_back(std::move(polygon.outline));
        for (Ring& hole : polygon.holes) rings.push_back(std::move(hole));
    }
    return rings;
}

Rings trimmed(const Rings& rings, const Aabb& box) {
    const auto sides = [&box](Vec2 point) {
        return (point.x < box.min.x ? 1U : 0U) | (point.x > box.max.x ? 2U : 0U) | (point.y < box.min.y ? 4U : 0U) |
               (point.y > box.max.y ? 8U : 0U);
    };
    Rings nearby;
    Ring kept;
    for (const Ring& ring : rings) {
        kept.clear();
        for (const Vec2 point : ring) {
            while (kept.size() > 1 && (sides(point) & sides(kept.back()) & sides(kept[kept.size() - 2])) != 0)
                kept.pop_back();
            kept.push_back(point);
        }
        if (kept.size() > 2) nearby.push_back(kept);
    }
    return nearby;
}

void remove_slivers(Polygons& polygons, double thickness) {
    for (Polygon& polygon : polygons)
        std::erase_if(polygon.holes,
                      [&](const Ring& hole) { return -2 * area_of(hole) < thickness * perimeter_of(hole); });
    std::erase_if(polygons, [&](const Polygon& polygon) {
        double excess = 2 * area_of(polygon.outline) - thickness * perimeter_of(polygon.outline);
        for (const Ring& hole : polygon.holes) excess += 2 * area_of(hole) - thickness * perimeter_of(hole);
        return excess < 0;
    });
}

Polygons polygons_within(std::vector<SweptEdge> boundary) { return RingLinker(std::move(boundary)).polygons(); }

PointIndex::PointIndex(std::vector<Vec2> points) : points_(std::move(points)) {
    std::size_t bands = 1;
    while (16 * bands * bands < points_.size()) ++bands;
    if (!points_.empty()) bounds_ = bounds_of_ring(points_);
    bands_per_unit_ = static_cast<double>(bands) / (precise_offset(bounds_.min, bounds_.max).y + 1);
    std::sort(points_.begin(), points_.end(), [this](Vec2 a, Vec2 b) {
        const std::size_t band_a = band_of(a.y), band_b = band_of(b.y);
        return band_a != band_b ? band_a < band_b : is_before(a, b);
    });
    points_.erase(std::unique(points_.begin(), points_.end()), points_.end());
    starts_.assign(bands + 1, 0);
    for (const Vec2 point : points_) ++starts_[band_of(point.y) + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

std::size_t PointIndex::band_of(float y) const {
    const double height =
        static_cast<double>(clamp(y, bounds_.min.y, bounds_.max.y)) - static_cast<double>(bounds_.min.y);
    return static_cast<std::size_t>(height * bands_per_unit_);
}

void PointIndex::find(const Aabb& box, std::vector<Vec2>& found) const {
    found.clear();
    for (std::size_t band = band_of(box.min.y), last = band_of(box.max.y); band <= last; ++band) {
        const Points row = Points(points_).subspan(starts_[band], starts_[band + 1] - starts_[band]);
        auto point = std::partition_point(row.begin(), row.end(), [&](Vec2 each) { return each.x < box.min.x; });
        for (; point != row.end() && point->x <= box.max.x; ++point) {
            if (point->y >= box.min.y && point->y <= box.max.y) found.push_back(*point);
        }
    }
}

}  // namespace rigid::inline v1::detail::cutting
