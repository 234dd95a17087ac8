#include <rigid/cutting/booleans.hpp>
#include <rigid/engine/cutting/grid.hpp>
#include <rigid/engine/cutting/overlay.hpp>
#include <rigid/engine/support/float_mode.hpp>
#include <rigid/geometry/outline.hpp>

#include <algorithm>
#include <string>
#include <utility>

namespace rigid::inline v1::detail::cutting {
namespace {

/// A cut under way, on a grid that fits the box where its result can lie.
class Cut {
public:
    Cut(const Call& call, const CutDef& def, const Aabb& box) : call_(call), def_(def), grid_(Grid::around(box)) {
        call.within("circle_corners", def.circle_corners, 4, 1024);
        const float sliver = def.sliver.value_or(1e-5f * maximum(size(box).x, size(box).y));
        call.not_negative("sliver", sliver);
        sliver_ = static_cast<double>(sliver) / grid_.unit;
    }

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] Rings rings_of(ShapeList shapes) const { return grid_.rings_of(call_, shapes, def_.circle_corners); }

    [[nodiscard]] Path everything() const {
        Path path;
        for (const Vec2 corner : ring_around(grid_.window)) path.push_back(to_precise(corner));
        return path;
    }

    void keep(Polygons polygons) {
        remove_slivers(polygons, sliver_);
        simplify(polygons, 2);  // Rounding leaves bends where an edge was only crossed or touched.
        for (Polygon& polygon : polygons) parts_.push_back(grid_.shape_of(call_, std::move(polygon)));
    }

    [[nodiscard]] std::vector<Shape> parts() { return std::move(parts_); }

private:
    const Call& call_;
    CutDef def_;
    Grid grid_;
    double sliver_ = 0;
    std::vector<Shape> parts_;
};

std::vector<Shape> combine(const Call& call, ShapeList a, ShapeList b, const CutDef& def, Keep keep) {
    const IeeeScope ieee;
    const std::optional<Aabb> box_a = bounds_of_solids(call, a), box_b = bounds_of_solids(call, b);
    Aabb box = box_a.value_or(box_b.value_or(Aabb{}));
    if (box_b && keep == Keep::Either) box = merged(box, *box_b);
    if (box_b && keep == Keep::Both && overlaps(box, *box_b)) {
        // The smaller one: their overlap may be so thin that it is all rounding.
        if (length_squared(size(*box_b)) < length_squared(size(box))) box = *box_b;
    }
    Cut cut(call, def, box);
    cut.keep(Overlay(call, cut.rings_of(a), cut.rings_of(b), Weld::All).polygons(keep));
    return cut.parts();
}

}  // namespace
}  // namespace rigid::inline v1::detail::cutting

namespace rigid::inline v1 {

std::vector<Shape> unite(ShapeList a, ShapeList b, const CutDef& def) {
    return detail::cutting::combine({"unite"}, a, b, def, detail::cutting::Keep::Either);
}

std::vector<Shape> subtract(ShapeList a, ShapeList b, const CutDef& def) {
    return detail::cutting::combine({"subtract"}, a, b, def, detail::cutting::Keep::OnlyFirst);
}

std::vector<Shape> intersect(ShapeList a, ShapeList b, const CutDef& def) {
    return detail::cutting::combine({"intersect"}, a, b, def, detail::cutting::Keep::Both);
}

std::vector<Shape> slice(ShapeList shapes, Vec2 from, Vec2 to, const CutDef& def) {
    using namespace detail::cutting;
    const detail::IeeeScope ieee;
    const detail::Call call{"slice"};
    call.position("from", from);
    call.position("to", to);
    call.require(from != to, "from and to are the same point; they must differ");
    Cut cut(call, def, bounds_of_solids(call, shapes).value_or(Aabb{}));
    Path side = cut.everything();
    clip(side, cut.grid().to_units(detail::to_precise(from)), perp(detail::precise_offset(from, to)));
    Rings left;
    cut.grid().add_units(left, std::move(side));
    const Overlay overlay(call, cut.rings_of(shapes), left, Weld::All);
    cut.keep(overlay.polygons(Keep::Both));
    cut.keep(overlay.polygons(Keep::OnlyFirst));
    return cut.parts();
}

std::vector<Shape> fracture(ShapeList shapes, Points seeds, const CutDef& def) {
    using namespace detail::cutting;
    const detail::IeeeScope ieee;
    const detail::Call call{"fracture"};
    call.require(!seeds.empty(), "there are no seeds; it needs at least one");
    if (seeds.size() > max_fracture_seeds) {
        call.fail(ErrorCode::LimitExceeded, "it has " + std::to_string(seeds.size()) + " seeds; at most " +
                                                std::to_string(max_fracture_seeds) + " are allowed");
    }
    detail::check_points(call.name, seeds);
    Cut cut(call, def, bounds_of_solids(call, shapes).value_or(Aabb{}));
    // United first, as the parts of a rounded shape would cross each other anew for each seed.
    const Rings whole = rings_of(Overlay(call, cut.rings_of(shapes), {}, Weld::All).polygons(Keep::Either));
    for (auto seed = seeds.begin(); seed != seeds.end(); ++seed) {
        if (std::find(seeds.begin(), seed, *seed) != seed) continue;
        Path path = cut.everything();
        for (const Vec2 other : seeds) {
            const detail::Precise middle = 0.5 * (detail::to_precise(*seed) + detail::to_precise(other));
            clip(path, cut.grid().to_units(middle), detail::precise_offset(other, *seed));
        }
        Rings cell;
        cut.grid().add_units(cell, std::move(path));
        if (cell.empty()) continue;
        const Rings nearby = trimmed(whole, expanded(bounds_of_ring(cell[0]), 16));
        cut.keep(Overlay(call, nearby, cell, Weld::All).polygons(Keep::Both));
    }
    return cut.parts();
}

}  // namespace rigid::inline v1
