#include <rigid/engine/cutting/chunks.hpp>
#include <rigid/engine/cutting/overlay.hpp>
#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/world/checks.hpp>

#include <algorithm>
#include <optional>
#include <utility>

namespace rigid::inline v1::detail::cutting {
namespace {

constexpr std::size_t most_collider_corners = 16;
constexpr float least_divided_size = 64;  ///< In units: 2 or 3 cm.

struct CutLine {
    float Vec2::* axis = &Vec2::x;
    float at = 0;
    float spacing = 0;  ///< The greatest power of two that `at` is a multiple of.
};

/// The roundest whole number between two others. Its spacing is zero if there is none.
CutLine roundest_between(float Vec2::* axis, float low, float high) {
    for (double spacing = grid_reach; spacing >= 1; spacing /= 2) {  // NOLINT(*FloatLoopCounter): it is exact.
        const double at = spacing * static_cast<double>(rounded_down(static_cast<double>(low) / spacing) + 1);
        if (at < static_cast<double>(high)) return {axis, static_cast<float>(at), static_cast<float>(spacing)};
    }
    return {};
}

/// Halves each polygon along the line that `choose` gives for it, until that gives none.
template <class Choose>
Polygons divided(const Call& call, Polygons pending, Choose choose) {
    Polygons done;
    while (!pending.empty()) {
        Polygon polygon = std::move(pending.back());
        pending.pop_back();
        Aabb half = bounds_of_ring(polygon.outline);
        const std::optional<CutLine> line = choose(polygon, half);
        if (!line) {
            done.push_back(std::move(polygon));
            continue;
        }
        half = expanded(half, 2);
        half.max.*line->axis = line->at;
        Rings rings = std::move(polygon.holes);
        rings.push_back(std::move(polygon.outline));
        const Overlay overlay(call, rings, {ring_around(half)}, Weld::None);
        for (const Keep keep : {Keep::OnlyFirst, Keep::Both}) {
            for (Polygon& part : overlay.polygons(keep)) pending.push_back(std::move(part));
        }
    }
    return done;
}

}  // namespace

Chunks::Chunks(Body body, const TerrainDef& def, std::string_view call_name) : BodyCall(body, call_name) {
    require(index != ground_body && !record().has_tiles() && record().def.type == BodyType::Static,
            "the body must be static, and neither the ground nor one of tiles");
    detail::check(*this, def.material);
    require(!def.material.sensor && def.material.one_way == Vec2{}, "the material must not be a sensor or one-way");
    within("circle_corners", def.circle_corners, 4, 1024);
    const float meter = state.def.units_per_meter, chunk_size = def.chunk_size.value_or(2 * meter);
    local.unit = power_of_two_below(static_cast<double>(meter) / 2048);
    within("chunk_size", chunk_size, static_cast<float>(256 * local.unit), 1000 * meter);
    side = static_cast<float>(power_of_two_below(static_cast<double>(chunk_size)) / local.unit);
    local.window = expanded({}, minimum(grid_reach - 16, max_coordinate / static_cast<float>(local.unit)));
    grid = local;
    grid.frame = record().frame;
}

Aabb Chunks::in_world(const Aabb& units) const {
    return transformed_bounds({local.from_units(units.min), local.from_units(units.max)}, grid.frame);
}

Aabb Chunks::bounds_of(Index collider) const {
    const Aabb box = state.objects.colliders[collider].shape->bounds();
    return {to_vec2(local.to_units(to_precise(box.min))), to_vec2(local.to_units(to_precise(box.max)))};
}

std::vector<Index> Chunks::colliders_near(const Aabb& box) const {
    const Aabb own{local.from_units(box.min), local.from_units(box.max)};
    std::vector<Index> found;
    const auto consider = [&](Index piece) {
        const PieceRecord& part = state.objects.pieces[piece];
        if (part.body == index && !part.sensor && (part.count > 2 || part.radius > 0) &&
            overlaps(bounds(part.piece()), own))
            found.push_back(part.collider);
        return true;
    };
    if (record().def.enabled) {
        state.broadphase.query<true>(expanded(in_world(box), state.tuning.contact_margin), consider);
    } else {
        state.objects.for_each_piece_of_body(index, consider);
    }
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

Rings Chunks::rings_of(std::span<const Index> colliders) const {
    Rings rings;
    for (const Index collider : colliders) {
        for (Ring& ring : local.rings_of(*this, *state.objects.colliders[collider].shape, CutDef{}.circle_corners))
            rings.push_back(std::move(ring));
    }
    return rings;
}

Polygons Chunks::by_chunk(Polygons polygons) const {
    return divided(*this, std::move(polygons), [this](const Polygon& /*polygon*/, const Aabb& box) {
        const CutLine x = roundest_between(&Vec2::x, box.min.x, box.max.x);
        const CutLine y = roundest_between(&Vec2::y, box.min.y, box.max.y);
        const CutLine& line = x.spacing >= y.spacing ? x : y;
        return line.spacing >= side ? std::optional(line) : std::nullopt;
    });
}

std::vector<Shape> Chunks::shapes_of(Polygons polygons) const {
    polygons =
        divided(*this, std::move(polygons), [](const Polygon& polygon, const Aabb& box) -> std::optional<CutLine> {
            const auto axis = size(box).x >= size(box).y ? &Vec2::x : &Vec2::y;
            const float span = size(box).*axis;
            if (corner_count(polygon.outline, polygon.holes) <= most_collider_corners || span < least_divided_size)
                return std::nullopt;
            return roundest_between(axis, box.min.*axis + span / 4, box.max.*axis - span / 4);
        });
    remove_slivers(polygons, 1);
    std::vector<Shape> shapes;
    shapes.reserve(polygons.size());
    for (Polygon& polygon : polygons) shapes.push_back(local.shape_of(*this, std::move(polygon)));
    return shapes;
}

}  // namespace rigid::inline v1::detail::cutting
