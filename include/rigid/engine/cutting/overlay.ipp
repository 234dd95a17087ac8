#include <rigid/cutting/booleans.hpp>
#include <rigid/engine/cutting/overlay.hpp>

#include <algorithm>
#include <string>
#include <utility>

namespace rigid::inline v1::detail::cutting {
namespace {

/// The whole number nearest to start + span × part / whole, the higher of two. The product is too long for 64 bits,
/// but what a close guess leaves over is not.
float nearest_whole(float start, double span, double part, double whole) {
    const auto wrapped = [](double value) { return static_cast<std::uint64_t>(static_cast<std::int64_t>(value)); };
    std::int64_t guess = rounded_down(span * part / whole + 0.5);
    const auto left_over = static_cast<std::int64_t>(2 * wrapped(span) * wrapped(part) + wrapped(whole) -
                                                     2 * static_cast<std::uint64_t>(guess) * wrapped(whole));
    if (left_over < 0) --guess;
    if (left_over >= 2 * static_cast<std::int64_t>(whole)) ++guess;
    return static_cast<float>(static_cast<std::int64_t>(start) + guess);
}

Vec2 cell_of_crossing(const SweptEdge& a, const SweptEdge& b) {
    const Precise span = precise_offset(a.left, a.right);
    const double before = absolute(orientation(b.left, b.right, a.left));
    const double whole = before + absolute(orientation(b.left, b.right, a.right));
    return {nearest_whole(a.left.x, span.x, before, whole), nearest_whole(a.left.y, span.y, before, whole)};
}

/// For a cell within the edge's bounds. Of its four corners, a cell owns the one with the least x and y.
bool passes_through(Vec2 from, Vec2 to, Vec2 cell) {
    const Precise span = precise_offset(from, to);
    const double aside = 2 * cross(span, precise_offset(from, cell));
    return absolute(aside) < absolute(span.x) + absolute(span.y) || aside == span.x - span.y;
}

Aabb box_between(Vec2 a, Vec2 b) { return {minimum(a, b), maximum(a, b)}; }

}  // namespace

Overlay::Overlay(const Call& call, const Rings& first, const Rings& second, Weld weld) {
    edges_.reserve(64);
    for (const Rings* rings : {&first, &second}) {
        const Winding step = rings == &first ? Winding{1, 0} : Winding{0, 1};
        for (const Ring& ring : *rings) {
            for (std::size_t i = 0; i < ring.size(); ++i) add(ring[i], ring[next_index(i, ring.size())], step);
        }
    }
    if (weld != Weld::None) {
        const float reach = weld == Weld::All ? 4 : 2;
        merge_near_corners(weld, reach);
        bend_to_near_corners(weld, reach);
    }
    merge_equal_edges();
    snap(PointIndex(hot_cells(call)));
    merge_equal_edges();
    if (!find_windings()) call.fail(ErrorCode::BadData, "edges still cross after rounding, which is a bug in rigid");
}

void Overlay::add(Vec2 from, Vec2 to, Winding step) {
    if (from == to) return;
    edges_.push_back(is_before(from, to) ? Edge{from, to, step} : Edge{to, from, {-step[0], -step[1]}});
}

void Overlay::add_bent(const Edge& edge, std::vector<Vec2>& stops) {
    const Precise span = precise_offset(edge.left, edge.right);
    std::sort(stops.begin(), stops.end(), [&](Vec2 a, Vec2 b) {
        const double ahead = dot(span, precise_offset(a, b));
        return ahead != 0 ? ahead > 0 : is_before(a, b);
    });
    Vec2 from = edge.left;
    for (const Vec2 stop : stops) add(std::exchange(from, stop), stop, edge.step);
    add(from, edge.right, edge.step);
}

std::vector<Vec2> Overlay::ends() const {
    std::vector<Vec2> points;
    points.reserve(2 * edges_.size());
    for (const Edge& edge : edges_) {
        // The edges of a ring often come in order, which saves sorting most corners twice.
        const std::size_t count = points.size();
        for (const Vec2 end : {edge.left, edge.right}) {
            if (count < 2 || (end != points[count - 1] && end != points[count - 2])) points.push_back(end);
        }
    }
    return points;
}

// Each goes to the first in the sweep that is near, so both ends of a tiny edge go to one place.
void Overlay::merge_near_corners(Weld weld, float reach) {
    const auto is_fixed = [weld](const Edge& edge) { return weld == Weld::OntoFirst && edge.step[0] != 0; };
    std::vector<Vec2> targets, nearby;
    for (const Edge& edge : edges_) {
        if (is_fixed(edge)) targets.insert(targets.end(), {edge.left, edge.right});
    }
    const PointIndex index(weld == Weld::All ? ends() : std::move(targets));
    const auto merged_corner = [&](Vec2 corner) {
        index.find(expanded({corner, corner}, reach), nearby);
        if (nearby.empty() || (weld == Weld::OntoFirst && std::count(nearby.begin(), nearby.end(), corner) > 0))
            return corner;
        return *std::min_element(nearby.begin(), nearby.end(), is_before);
    };
    std::vector<Edge> old;
    old.reserve(edges_.size());
    old.swap(edges_);
    for (const Edge& edge : old)
        is_fixed(edge) ? edges_.push_back(edge) : add(merged_corner(edge.left), merged_corner(edge.right), edge.step);
}

void Overlay::bend_to_near_corners(Weld weld, float reach) {
    const PointIndex index(ends());
    std::vector<Vec2> stops;
    std::vector<Edge> old;
    old.reserve(edges_.size());
    old.swap(edges_);
    for (const Edge& edge : old) {
        const Precise span = precise_offset(edge.left, edge.right);
        const bool is_fixed = weld == Weld::OntoFirst && edge.step[0] != 0 && span.x * span.y == 0;
        index.find(expanded(box_between(edge.left, edge.right), reach), stops);
        std::erase_if(stops, [&](Vec2 corner) {
            const Precise offset = precise_offset(edge.left, corner);
            const double along = dot(span, offset), aside = cross(span, offset), squared = dot(span, span);
            return is_fixed || along <= 0 || along >= squared ||
                   aside * aside > static_cast<double>(reach * reach) * squared;
        });
        add_bent(edge, stops);
    }
}

void Overlay::merge_equal_edges() {
    std::sort(edges_.begin(), edges_.end(), [](const Edge& a, const Edge& b) {
        return a.left != b.left ? is_before(a.left, b.left) : is_before(a.right, b.right);
    });
    for (std::size_t i = 1; i < edges_.size(); ++i) {
        Edge &before = edges_[i - 1], &edge = edges_[i];
        if (before.left != edge.left || before.right != edge.right) continue;
        edge.step = {edge.step[0] + before.step[0], edge.step[1] + before.step[1]};
        before.step = {};
    }
    std::erase_if(edges_, [](const Edge& edge) { return edge.step[0] == 0 && edge.step[1] == 0; });
}

// The edges are sorted by their left ends.
std::vector<Vec2> Overlay::hot_cells(const Call& call) const {
    std::vector<Vec2> cells = ends();
    const std::size_t most = cells.size() + max_cut_crossings;
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        const SweptEdge one{edges_[i].left, edges_[i].right};
        const Aabb box = box_between(one.left, one.right);
        for (std::size_t k = i + 1; k < edges_.size() && edges_[k].left.x < box.max.x; ++k) {
            const SweptEdge other{edges_[k].left, edges_[k].right};
            if (minimum(other.left.y, other.right.y) >= box.max.y || maximum(other.left.y, other.right.y) <= box.min.y)
                continue;
            if (edges_cross(one, other)) cells.push_back(cell_of_crossing(one, other));
        }
        if (cells.size() > most)
            call.fail(ErrorCode::LimitExceeded,
                      "edges cross more than " + std::to_string(max_cut_crossings) + " times");
    }
    return cells;
}

// The parts of a bent edge go to the back of the list, as they may pass through other hot cells.
void Overlay::snap(const PointIndex& hot) {
    std::vector<Vec2> stops;
    std::size_t done = 0;
    for (std::size_t i = 0; i < edges_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
        const Edge edge = edges_[i];
        hot.find(box_between(edge.left, edge.right), stops);
        std::erase_if(stops, [&](Vec2 cell) {
            return cell == edge.left || cell == edge.right || !passes_through(edge.left, edge.right, cell);
        });
        if (stops.empty()) {
            edges_[done++] = edge;
        } else {
            add_bent(edge, stops);
        }
    }
    edges_.resize(done);
}

bool Overlay::find_windings() {
    std::vector<SweptEdge> swept;
    swept.reserve(edges_.size());
    for (const Edge& edge : edges_) swept.push_back(SweptEdge::between(edge.left, edge.right, swept.size()));
    const auto above = [this](const SweptEdge& of) {
        const Edge& edge = edges_[of.id];
        return Winding{edge.below[0] + edge.step[0], edge.below[1] + edge.step[1]};
    };
    EdgeSweep sweep(std::move(swept));
    while (sweep.advance()) {
        Winding winding = sweep.below() != nullptr ? above(*sweep.below()) : Winding{};
        for (const SweptEdge& edge : sweep.starting()) {
            edges_[edge.id].below = winding;
            winding = above(edge);
        }
    }
    return !sweep.tangled();
}

int Overlay::Edge::kept_side(Keep keep) const {
    const auto is_kept = [keep](int first, int second) {
        if (keep == Keep::Either) return first > 0 || second > 0;
        return first > 0 && (second > 0) == (keep == Keep::Both);
    };
    return (is_kept(below[0] + step[0], below[1] + step[1]) ? 1 : 0) - (is_kept(below[0], below[1]) ? 1 : 0);
}

bool Overlay::has_any(Keep keep) const {
    return std::any_of(edges_.begin(), edges_.end(), [keep](const Edge& edge) { return edge.kept_side(keep) != 0; });
}

Polygons Overlay::polygons(Keep keep) const {
    std::vector<SweptEdge> boundary;
    boundary.reserve(edges_.size());
    for (const Edge& edge : edges_) {
        const int side = edge.kept_side(keep);
        if (side != 0)
            boundary.push_back({edge.left, edge.right, static_cast<std::uint32_t>(boundary.size()), side > 0});
    }
    return polygons_within(std::move(boundary));
}

}  // namespace rigid::inline v1::detail::cutting
