#include <rigid/engine/geometry/tile_checks.hpp>
#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/engine/world/tile_edits.hpp>
#include <rigid/tile_body.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1 {

using detail::BodyCall;
using detail::BodyEdit;
using detail::Index;
using detail::most_pieces_in;
using detail::TileRecord;

namespace {

const TileRecord& tiles_of(const BodyCall& call) {
    call.require(call.record().has_tiles(), "the body is not one of tiles");
    return *call.record().tiles();
}

void check_room_for_tiles(const BodyCall& call, TileRect area, TileId id) {
    const TileGrid& grid = tiles_of(call).grid;
    area = grid.clipped(area);
    check_room_for_pieces(call, call.state.objects,
                          std::uint64_t{grid.geometry(id).pieces.size()} * static_cast<std::uint64_t>(area.columns) *
                              static_cast<std::uint64_t>(area.rows));
}

Vec2 in_body(const BodyCall& call, Vec2 world_point) {
    call.finite("the point", world_point);
    return untransform_point(call.record().frame, world_point);
}

}  // namespace

TileBody World::add_tile_grid(const TileGrid& grid, YAxis y_axis, const ColliderDef& defaults) {
    const detail::WorldEdit call{*this, "World::add_tile_grid"};
    check(call, grid, y_axis);
    check(call, defaults);
    check_room_for_body(call, call.state.objects);
    check_room_for_pieces(call, call.state.objects, most_pieces_in(grid));
    return TileBody{body_handle(call.state, add_tile_body(call.state, grid, y_axis, defaults))};
}

std::vector<TileBody> World::tile_bodies() const {
    const detail::State& state = detail::WorldCall{*this, "World::tile_bodies"}.state;
    std::vector<TileBody> all;
    state.objects.bodies.for_each([&](Index body) {
        if (state.objects.bodies[body].has_tiles()) all.emplace_back(body_handle(state, body));
    });
    return all;
}

TileBody::TileBody(Body body) : Body(body.valid() && BodyCall{body, "TileBody"}.record().has_tiles() ? body : Body{}) {}

TileGrid TileBody::grid() const { return tiles_of({*this, "TileBody::grid"}).grid; }
YAxis TileBody::y_axis() const { return tiles_of({*this, "TileBody::y_axis"}).y_axis; }
ColliderDef TileBody::defaults() const { return tiles_of({*this, "TileBody::defaults"}).defaults; }
TileId TileBody::at(int column, int row) const { return tiles_of({*this, "TileBody::at"}).grid.at(column, row); }

void TileBody::set(int column, int row, TileId id) const {
    const BodyEdit call{*this, "TileBody::set"};
    check_cell(call, tiles_of(call).grid, column, row);
    check_id(call, tiles_of(call).grid, id);
    check_room_for_tiles(call, {column, row, 1, 1}, id);
    fill_tiles(call.state, call.index, {column, row, 1, 1}, id);
}

void TileBody::fill(TileRect area, TileId id) const {
    const BodyEdit call{*this, "TileBody::fill"};
    check_fill(call, tiles_of(call).grid, area, id);
    check_room_for_tiles(call, area, id);
    fill_tiles(call.state, call.index, area, id);
}

TileId TileBody::add_kind(const TileKind& kind) const {
    const BodyEdit call{*this, "TileBody::add_kind"};
    check_kind(call, tiles_of(call).grid, tiles_of(call).grid.kind_count(), kind);
    return add_tile_kind(call.state, call.index, kind);
}

void TileBody::set_kind(TileId id, const TileKind& kind) const {
    const BodyEdit call{*this, "TileBody::set_kind"};
    check_id(call, tiles_of(call).grid, id);
    check_kind(call, tiles_of(call).grid, id, kind);
    const TileGrid& grid = tiles_of(call).grid;
    if (grid.kind(id) == kind) return;
    if (kind.shapes != grid.kind(id).shapes || grid.geometry(id).pieces.empty()) {
        TileGrid after = grid;
        after.set_kind(id, kind);
        check_room_for_pieces(call, call.state.objects, most_pieces_in(after));
    }
    set_tile_kind(call.state, call.index, id, kind);
}

void TileBody::remove() const {
    if (!valid() || detail::world_of<detail::State>(*this)->damaged) return;
    const BodyEdit call{*this, "TileBody::remove"};
    static_cast<void>(tiles_of(call));
    remove_body(call.state, call.index);
}

Collider TileBody::collider(TileId id) const {
    const BodyCall call{*this, "TileBody::collider"};
    check_id(call, tiles_of(call).grid, id);
    return id == 0 ? Collider{} : collider_handle(call.state, tiles_of(call).colliders[id]);
}

TileId TileBody::kind_of(Collider collider) const {
    const BodyCall call{*this, "TileBody::kind_of"};
    if (detail::Access::key(collider) != call.state.key || !collider.valid()) return 0;
    const detail::ColliderRecord& record = call.state.objects.colliders[find_index(call.state, collider.id())];
    return record.body == call.index ? record.tile : TileId{0};
}

TileCell TileBody::cell_at(Vec2 world_point) const {
    const BodyCall call{*this, "TileBody::cell_at"};
    return tiles_of(call).grid.cell_at(tiles_of(call).mirrored(in_body(call, world_point)));
}

Vec2 TileBody::cell_center(int column, int row) const {
    const BodyCall call{*this, "TileBody::cell_center"};
    return transform_point(call.record().frame, tiles_of(call).mirrored(tiles_of(call).grid.cell_center(column, row)));
}

std::optional<TileCell> TileBody::cell_of(Collider collider, Vec2 world_point) const {
    const BodyCall call{*this, "TileBody::cell_of"};
    const Vec2 point = in_body(call, world_point);
    const TileId id = kind_of(collider);
    return id != 0 ? tiles_of(call).nearest_cell(id, point) : std::nullopt;
}

std::optional<TileCell> TileBody::cell_of(const RayHit& hit) const {
    // A little way in, so that of two tiles which meet there it is the one whose face was hit.
    const Vec2 size = tiles_of({*this, "TileBody::cell_of"}).grid.tile_size();
    return cell_of(hit.collider, hit.point - 0.002f * minimum(size.x, size.y) * hit.normal);
}

}  // namespace rigid::inline v1
