// Douglas and Peucker's method, with Saalfeld's rule: a short cut is taken only if no corner lies between it and the
// path that it replaces. So no two edges come to cross, and no hole leaves its polygon.
#include <rigid/engine/cutting/region.hpp>

#include <algorithm>
#include <utility>

namespace rigid::inline v1::detail::cutting {
namespace {

double squared_gap(Vec2 from, Vec2 to, Vec2 point) {
    const Precise span = precise_offset(from, to), offset = precise_offset(from, point);
    const double along = dot(span, offset), squared = dot(span, span);
    if (along <= 0) return dot(offset, offset);
    if (along >= squared) return dot(offset - span, offset - span);
    return cross(span, offset) * cross(span, offset) / squared;
}

bool is_within(Points ring, Vec2 point) {
    bool inside = false;
    for (Vec2 from = ring.back(); const Vec2 to : ring) {
        if ((from.y > point.y) != (to.y > point.y) && (orientation(from, to, point) > 0) == (to.y > from.y))
            inside = !inside;
        from = to;
    }
    return inside;
}

class Simplifier {
public:
    Simplifier(std::vector<Vec2> corners, double tolerance)
        : index_(corners), squared_tolerance_(tolerance * tolerance) {
        std::sort(corners.begin(), corners.end(), is_before);
        for (std::size_t i = 1; i < corners.size(); ++i) {
            if (corners[i] == corners[i - 1]) shared_.push_back(corners[i]);
        }
    }

    /// Its first corner is one of its convex hull.
    void simplify(Ring& ring) {
        if (ring.size() == 3) return;
        ring.push_back(ring[0]);
        kept_.assign(ring.size(), 0);
        const std::size_t opposite = farthest(ring, ring[0], ring[0]);
        std::size_t widest = 0;
        for (std::size_t i = 1; i < ring.size(); ++i) {
            const auto width = [&](std::size_t at) { return absolute(orientation(ring[0], ring[opposite], ring[at])); };
            if (width(i) > width(widest)) widest = i;
        }
        for (std::size_t first = 0, last = 1; last < ring.size(); ++last) {
            if (last == opposite || last == widest || last + 1 == ring.size() ||
                std::binary_search(shared_.begin(), shared_.end(), ring[last], is_before))
                refine(ring, std::exchange(first, last), last);
        }
        std::size_t count = 0;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            if (kept_[i] != 0) ring[count++] = ring[i];
        }
        ring.resize(count);
    }

private:
    struct Stretch {
        std::size_t first = 0, last = 0;
        int depth = 0;
    };

    /// Of those between the ends of the path.
    static std::size_t farthest(Points path, Vec2 from, Vec2 to) {
        std::size_t best = 1;
        double widest = -1;
        for (std::size_t i = 1; i + 1 < path.size(); ++i) {
            const double gap = squared_gap(from, to, path[i]);
            if (gap <= widest) continue;
            widest = gap;
            best = i;
        }
        return best;
    }

    void refine(Points ring, std::size_t first, std::size_t last) {
        pending_.push_back({first, last});
        while (!pending_.empty()) {
            const Stretch stretch = pending_.back();
            pending_.pop_back();
            kept_[stretch.first] = 1;
            const Points path = ring.subspan(stretch.first, stretch.last - stretch.first + 1);
            if (path.size() == 2) continue;
            std::size_t middle = farthest(path, path.front(), path.back());
            if (squared_gap(path.front(), path.back(), path[middle]) <= squared_tolerance_ && is_clear(path)) continue;
            // A comb would give up one tooth at a time, in quadratic time.
            if (stretch.depth > 32) middle = clamp(middle, path.size() / 4, path.size() - 1 - path.size() / 4);
            pending_.push_back({stretch.first, stretch.first + middle, stretch.depth + 1});
            pending_.push_back({stretch.first + middle, stretch.last, stretch.depth + 1});
        }
    }

    bool is_clear(Points path) {
        index_.find(bounds_of_ring(path), near_);
        own_.assign(path.begin(), path.end());
        std::sort(own_.begin(), own_.end(), is_before);
        return std::none_of(near_.begin(), near_.end(), [&](Vec2 point) {
            const double gap = squared_gap(path.front(), path.back(), point);
            if (gap > 2 * squared_tolerance_ || std::binary_search(own_.begin(), own_.end(), point, is_before))
                return false;
            return gap == 0 || is_within(path, point);
        });
    }

    std::vector<Vec2> shared_, near_, own_;
    PointIndex index_;
    double squared_tolerance_;
    std::vector<std::uint8_t> kept_;
    std::vector<Stretch> pending_;
};

}  // namespace

void simplify(Polygons& polygons, double tolerance) {
    std::vector<Vec2> corners;
    for (const Polygon& polygon : polygons) {
        corners.insert(corners.end(), polygon.outline.begin(), polygon.outline.end());
        for (const Ring& hole : polygon.holes) corners.insert(corners.end(), hole.begin(), hole.end());
    }
    Simplifier simplifier(std::move(corners), tolerance);
    for (Polygon& polygon : polygons) {
        simplifier.simplify(polygon.outline);
        for (Ring& hole : polygon.holes) simplifier.simplify(hole);
    }
}

}  // namespace rigid::inline v1::detail::cutting
