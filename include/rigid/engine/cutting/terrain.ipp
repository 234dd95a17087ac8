// Each edit is worked out and checked before the world is changed.
#include <rigid/cutting/terrain.hpp>
#include <rigid/engine/cutting/chunks.hpp>
#include <rigid/engine/cutting/overlay.hpp>
#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/world.hpp>

#include <algorithm>
#include <map>
#include <string>
#include <utility>

namespace rigid::inline v1::detail::cutting {
namespace {

/// Some colliders, and what takes their place.
struct Replacement {
    std::vector<Index> colliders{};
    std::vector<Shape> shapes{};
    ColliderDef def{};
};

struct TerrainEdit {
    std::vector<Replacement> replacements{};
    double area = 0;               ///< In square units.
    std::optional<Aabb> bounds{};  ///< In units.

    void add(Replacement replacement, double changed_area, const Aabb& box) {
        replacements.push_back(std::move(replacement));
        area += changed_area;
        bounds = merged(bounds.value_or(box), box);
    }
};

Aabb bounds_of_rings(const Rings& rings) {
    Aabb box = bounds_of_ring(rings[0]);
    for (const Ring& ring : rings) box = merged(box, bounds_of_ring(ring));
    return box;
}

double area_within(const Rings& rings) {
    double sum = 0;
    for (const Ring& ring : rings) sum += area_of(ring);
    return sum;
}

TerrainEdit plan_dig(const Chunks& chunks, const Rings& tool) {
    TerrainEdit edit;
    std::vector<Index> colliders;
    for (const Ring& ring : tool) {
        const std::vector<Index> nearby = chunks.colliders_near(bounds_of_ring(ring));
        colliders.insert(colliders.end(), nearby.begin(), nearby.end());
    }
    std::sort(colliders.begin(), colliders.end());
    colliders.erase(std::unique(colliders.begin(), colliders.end()), colliders.end());
    for (const Index collider : colliders) {
        const Aabb box = chunks.bounds_of(collider);
        chunks.require(contains(chunks.local.window, box), "a collider of the body lies beyond the terrain's grid");
        const Rings ground = chunks.rings_of({&collider, 1}), blade = trimmed(tool, expanded(box, 8));
        if (blade.empty()) continue;
        const Overlay overlay(chunks, ground, blade, Weld::OntoFirst);
        if (!overlay.has_any(Keep::Both)) continue;
        Polygons left = overlay.polygons(Keep::OnlyFirst);
        const double removed = area_within(ground) - area_of(left);
        const Aabb reach = expanded(bounds_of_rings(blade), 4);
        edit.add({{collider}, chunks.shapes_of(std::move(left)), chunks.state.objects.colliders[collider].def},
                 maximum(removed, 0.5), {maximum(box.min, reach.min), minimum(box.max, reach.max)});
    }
    return edit;
}

/// Of the rings in one chunk.
void plan_fill_of_chunk(const Chunks& chunks, Polygons added, const ColliderDef& material, TerrainEdit& edit) {
    const Rings rings = rings_of(added);
    const Aabb box = bounds_of_rings(rings);
    const auto chunk_at = [&](const Aabb& area) {
        const Precise middle = (0.5 / static_cast<double>(chunks.side)) * (to_precise(area.min) + to_precise(area.max));
        return std::pair{rounded_down(middle.x), rounded_down(middle.y)};
    };
    std::vector<Index> colliders = chunks.colliders_near(expanded(box, 1));
    std::erase_if(colliders, [&](Index collider) { return chunk_at(chunks.bounds_of(collider)) != chunk_at(box); });
    double before = 0;
    if (!colliders.empty()) {
        const Rings ground = chunks.rings_of(colliders);
        const Overlay overlay(chunks, rings, ground, Weld::None);
        if (!overlay.has_any(Keep::OnlyFirst)) return;
        before = area_within(ground);
        added = overlay.polygons(Keep::Either);
    }
    const double gained = maximum(area_of(added) - before, 0.5);
    edit.add({std::move(colliders), chunks.shapes_of(std::move(added)), material}, gained, box);
}

/// Before the rings are made, as those are cut off at the end of the grid.
void check_fill(const Chunks& chunks, const Aabb& world_box) {
    const Aabb own = transformed_bounds(world_box, invert(chunks.grid.frame));
    const auto unit = static_cast<float>(chunks.local.unit);
    const Vec2 farthest = maximum(absolute(own.min), absolute(own.max));
    chunks.within("the distance from the terrain's origin", maximum(farthest.x, farthest.y), 0.f,
                  chunks.local.window.max.x * unit);
    const Vec2 span = size(own) / (chunks.side * unit);
    if (span.x * span.y > static_cast<float>(max_fill_chunks)) {
        chunks.fail(ErrorCode::LimitExceeded,
                    "it covers more than " + std::to_string(max_fill_chunks) + " chunks; raise chunk_size");
    }
}

TerrainEdit plan_fill(const Chunks& chunks, const Rings& rings, const ColliderDef& material) {
    std::map<std::pair<std::int64_t, std::int64_t>, Polygons> by_place;
    for (Polygon& polygon : chunks.by_chunk(Overlay(chunks, rings, {}, Weld::None).polygons(Keep::Either))) {
        const Precise corner = (1 / static_cast<double>(chunks.side)) * to_precise(bounds_of_ring(polygon.outline).min);
        by_place[{rounded_down(corner.x), rounded_down(corner.y)}].push_back(std::move(polygon));
    }
    TerrainEdit edit;
    for (auto& [place, polygons] : by_place) plan_fill_of_chunk(chunks, std::move(polygons), material, edit);
    return edit;
}

void check_edit(const Chunks& chunks, const TerrainEdit& edit) {
    std::size_t pieces = 0;
    for (const Replacement& replacement : edit.replacements) {
        for (const Shape& shape : replacement.shapes) {
            detail::check(chunks, shape, replacement.def);
            pieces += shape.pieces().size();
        }
    }
    check_room_for_pieces(chunks, chunks.state.objects, pieces);
}

/// Colliders are used again where they can be, so that what goes on touching them reports no new contact. Afterwards it
/// lists those that have the shapes.
void apply(const BodyEdit& call, Replacement& replacement) {
    std::vector<Index>& colliders = replacement.colliders;
    std::size_t used = 0;
    for (const Index collider : colliders) {
        if (used == replacement.shapes.size() || call.state.objects.colliders[collider].def != replacement.def) {
            remove_collider(call.state, collider);
            continue;
        }
        if (*call.state.objects.colliders[collider].shape != replacement.shapes[used])
            replace_shape(call.state, collider, replacement.shapes[used]);
        colliders[used++] = collider;
    }
    colliders.resize(used);
    for (; used < replacement.shapes.size(); ++used)
        colliders.push_back(add_collider(call.state, call.index, replacement.shapes[used], replacement.def));
}

TerrainChange change_of(const Chunks& chunks, const TerrainEdit& edit) {
    if (!edit.bounds) return {};
    return {static_cast<float>(edit.area * chunks.local.unit * chunks.local.unit), chunks.in_world(*edit.bounds)};
}

TerrainChange fill_with(Body body, const Chunks& chunks, const Rings& rings, const ColliderDef& material) {
    TerrainEdit edit = plan_fill(chunks, rings, material);
    check_edit(chunks, edit);
    const BodyEdit call{body, chunks.name};
    for (Replacement& replacement : edit.replacements) apply(call, replacement);
    TerrainChange change = change_of(chunks, edit);
    if (!change || !call.record().def.enabled) return change;

    // What sleeps where there was no ground has no contact to wake it.
    State& state = call.state;
    std::vector<Index> sleepers;
    state.broadphase.query(change.bounds, [&](Index piece) {
        const Index other = state.objects.pieces[piece].body;
        if (state.bodies.links[state.bodies.slot_of[other]].dynamic) sleepers.push_back(other);
        return true;
    });
    std::sort(sleepers.begin(), sleepers.end());
    for (const Index other : sleepers) state.wake(other);
    return change;
}

Rings outline_within(const Chunks& chunks, const Rings& window) {
    if (window.empty()) return {};
    const Rings ground = chunks.rings_of(chunks.colliders_near(bounds_of_rings(window)));
    Rings rings = rings_of(Overlay(chunks, ground, window, Weld::None).polygons(Keep::Both));
    for (Ring& ring : rings) {
        for (Vec2& point : ring) point = transform_point(chunks.grid.frame, chunks.local.from_units(point));
    }
    return rings;
}

/// The body goes again if it cannot be filled.
template <class Fill>
rigid::Terrain add_filled(World& world, const TerrainDef& def, Fill fill) {
    struct Undo : Immovable {
        Body body{};
        ~Undo() {
            if (body) body.world().remove(body);
        }
    } undo;
    undo.body = world.add({.type = BodyType::Static});
    const rigid::Terrain terrain(undo.body, def);
    fill(terrain);
    undo.body = {};
    return terrain;
}

}  // namespace
}  // namespace rigid::inline v1::detail::cutting

namespace rigid::inline v1 {

Terrain::Terrain(Body body, const TerrainDef& def) : body_(body), def_(def) {
    const detail::cutting::Chunks chunks(body, def, "Terrain");
    def_.chunk_size = chunks.side * static_cast<float>(chunks.local.unit);
}

TerrainChange Terrain::dig(ShapeList shapes, Loose loose) const {
    using namespace detail::cutting;
    const Chunks chunks(body_, def_, "Terrain::dig");
    chunks.one_of("loose", loose, Loose::Find);
    if (!bounds_of_solids(chunks, shapes)) return {};
    TerrainEdit edit = plan_dig(chunks, chunks.grid.rings_of(chunks, shapes, def_.circle_corners));
    check_edit(chunks, edit);

    const detail::BodyEdit call{body_, chunks.name};
    std::vector<DugCollider> dug;
    for (Replacement& replacement : edit.replacements) {
        const Shape before = *call.state.objects.colliders[replacement.colliders[0]].shape;
        apply(call, replacement);
        if (loose == Loose::Find) dug.push_back({before, replacement.colliders});
    }
    TerrainChange change = change_of(chunks, edit);
    change.loose = loose_parts(chunks, dug);
    return change;
}

TerrainChange Terrain::fill(ShapeList shapes) const {
    using namespace detail::cutting;
    const Chunks chunks(body_, def_, "Terrain::fill");
    const std::optional<Aabb> box = bounds_of_solids(chunks, shapes);
    if (!box) return {};
    check_fill(chunks, *box);
    return fill_with(body_, chunks, chunks.grid.rings_of(chunks, shapes, def_.circle_corners), def_.material);
}

TerrainChange Terrain::fill(const Mask& mask, const TraceDef& def) const {
    using namespace detail::cutting;
    const Chunks chunks(body_, def_, "Terrain::fill");
    detail::cutting::check(chunks, mask, def);
    check_fill(chunks, bounds_of_mask(mask, def));
    return fill_with(body_, chunks, traced(chunks, mask, def, chunks.grid), def_.material);
}

Body Terrain::drop(const LoosePart& part) const {
    using namespace detail::cutting;
    const Chunks chunks(body_, def_, "Terrain::drop");
    chunks.require(!part.colliders.empty(), "the part has no colliders");
    std::vector<detail::Index> colliders;
    for (const Collider collider : part.colliders) {
        if (!chunks.owns("the part", collider) || !collider || collider.body() != body_)
            chunks.fail(ErrorCode::StaleHandle, "the part is no longer of this terrain");
        colliders.push_back(find_index(chunks.state, collider.id()));
    }
    std::sort(colliders.begin(), colliders.end());
    colliders.erase(std::unique(colliders.begin(), colliders.end()), colliders.end());

    // As one shape if it can be, which has fewer pieces and is drawn without cuts.
    Polygons whole = Overlay(chunks, chunks.rings_of(colliders), {}, Weld::None).polygons(Keep::Either);
    const ColliderDef material = part.colliders[0].def();
    const bool is_uniform = std::all_of(part.colliders.begin(), part.colliders.end(),
                                        [&](Collider collider) { return collider.def() == material; });
    std::vector<std::pair<Shape, ColliderDef>> shapes;
    if (is_uniform && whole.size() == 1 &&
        detail::corner_count(whole[0].outline, whole[0].holes) <= max_polygon_corners) {
        shapes.emplace_back(chunks.local.shape_of(chunks, std::move(whole[0])), material);
    } else {
        for (const detail::Index collider : colliders)
            shapes.emplace_back(*chunks.state.objects.colliders[collider].shape,
                                chunks.state.objects.colliders[collider].def);
    }
    for (const auto& [shape, def] : shapes) detail::check(chunks, shape, def);
    check_room_for_body(chunks, chunks.state.objects);

    const detail::BodyEdit call{body_, chunks.name};
    for (const detail::Index collider : colliders) remove_collider(call.state, collider);
    const Pose ground = call.record().pose();
    const detail::Index body = add_body(call.state, {.position = ground.position, .angle = ground.angle});
    for (const auto& [shape, def] : shapes) add_collider(call.state, body, shape, def);
    return body_handle(call.state, body);
}

std::vector<std::vector<Vec2>> Terrain::outline() const {
    const detail::cutting::Chunks chunks(body_, def_, "Terrain::outline");
    return detail::cutting::outline_within(chunks, {detail::cutting::ring_around(chunks.local.window)});
}

std::vector<std::vector<Vec2>> Terrain::outline(const Aabb& area) const {
    using namespace detail::cutting;
    const Chunks chunks(body_, def_, "Terrain::outline");
    chunks.box("the area", area);
    const Aabb allowed = expanded({}, 2 * max_coordinate);
    Rings window;
    chunks.grid.add(
        window, ring_around({clamp(area.min, allowed.min, allowed.max), clamp(area.max, allowed.min, allowed.max)}));
    return outline_within(chunks, window);
}

Terrain add_terrain(World& world, ShapeList shapes, const TerrainDef& def) {
    return detail::cutting::add_filled(world, def, [&](const Terrain& terrain) { terrain.fill(shapes); });
}

Terrain add_terrain(World& world, const Mask& mask, const TraceDef& trace_def, const TerrainDef& def) {
    return detail::cutting::add_filled(world, def, [&](const Terrain& terrain) { terrain.fill(mask, trace_def); });
}

}  // namespace rigid::inline v1
