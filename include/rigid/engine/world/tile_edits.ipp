#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/support/float_mode.hpp>
#include <rigid/engine/world/contact_transfer.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/reporting.hpp>
#include <rigid/engine/world/tile_edits.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

/// Brings a body's pieces into agreement with its grid, after a change to that. Pieces that come out the same stay.
class Remesher {
public:
    /// `reshaped` is a kind whose pieces are all to be made anew.
    Remesher(State& state, Index body, TileGrid before, TileId reshaped = 0)
        : state_(state),
          body_(body),
          tiles_(state.objects.edit_tiles(body)),
          before_(std::move(before)),
          reshaped_(reshaped),
          simulated_(state.objects.bodies[body].def.enabled) {}

    void remesh(int x, int y) {
        make_mesh(tiles_, x, y, scratch_);
        TileMesh mesh = scratch_;  // Which has no capacity to spare.
        static const TileMesh nothing;
        const TileMesh* found = tiles_.meshes.find(x, y);
        const TileMesh& old = found != nullptr ? *found : nothing;

        auto next = mesh.parts.begin();
        for (const TilePart& part : old.parts) {
            while (next != mesh.parts.end() && next->key < part.key) ++next;
            if (next != mesh.parts.end() && next->key == part.key && part.key.id != reshaped_) {
                next->piece = part.piece;
                state_.objects.pieces.edit(part.piece).corners = &mesh.corners[next->first_corner];
            } else {
                remove(part.piece);
            }
        }
        for (TilePart& part : mesh.parts) {
            if (part.piece != no_index) continue;
            part.piece = state_.objects.add_tile_piece(tiles_.colliders[part.key.id], mesh.piece(part));
            added_.push_back(part.piece);
        }

        tiles_.fingerprint += mesh.fingerprint - old.fingerprint;
        chunks_of(tiles_.grid).find(x, y) != nullptr ? tiles_.meshes.put(x, y, std::move(mesh))
                                                     : tiles_.meshes.erase(x, y);
        done_.push_back({x * chunk_side, y * chunk_side, chunk_side, chunk_side});
    }

    void finish() {
        state_.contacts.reserve_pieces(state_.objects.pieces.end());
        if (!simulated_) return;
        // The last first, so that the broadphase's arrays grow at most once.
        std::for_each(added_.rbegin(), added_.rend(), [this](Index piece) { insert_proxy(state_, piece); });
        flush_if_many(state_);
        transfer_.settle();
    }

    /// Wakes what is near a tile that changed, and has its contacts judged again: faces may be buried or laid bare.
    void wake_near_changes() {
        if (!simulated_ || state_.bodies.end() == BodyArrays::first) return;
        for (const TileRect chunk : done_) disturb_near(chunk);
    }

private:
    void remove(Index piece) {
        if (simulated_) {
            transfer_.retire(piece);
            state_.broadphase.remove(piece);
        }
        state_.objects.remove_tile_piece(piece);
    }

    /// In the world. `reach` is in cell coordinates.
    [[nodiscard]] Aabb box_of(TileRect cells, const Aabb& reach) const {
        const Vec2 first = tiles_.grid.cell_bounds(cells.column, cells.row).min;
        const Vec2 last = tiles_.grid.cell_bounds(cells.column + cells.columns - 1, cells.row + cells.rows - 1).min;
        return transformed_bounds(tiles_.mirrored(Aabb{first + reach.min, last + reach.max}), state_.frame(body_));
    }

    void disturb_near(TileRect chunk) {
        const float margin = state_.tuning.contact_margin;
        visitors_.clear();
        state_.broadphase.query(expanded(box_of(chunk, merged(before_.reach(), tiles_.grid.reach())), margin),
                                [&](Index piece) {
                                    if (state_.bodies.slot_of[state_.objects.pieces[piece].body] != 0)
                                        visitors_.push_back(piece);
                                    return true;
                                });
        std::sort(visitors_.begin(), visitors_.end());

        const auto disturb_by = [&](const TileGrid& grid, const TileGrid& other) {
            grid.for_each(chunk, [&](int column, int row, TileId id) {
                if ((id == other.at(column, row) && id != reshaped_) || grid.geometry(id).pieces.empty()) return true;
                const Aabb tile = expanded(box_of({column, row, 1, 1}, grid.geometry(id).bounds), margin);
                std::erase_if(visitors_, [&](Index visitor) {
                    return overlaps(tile, state_.broadphase.box(visitor)) && disturb(visitor, tiles_.colliders[id]);
                });
                return !visitors_.empty();
            });
        };
        if (!visitors_.empty()) disturb_by(before_, tiles_.grid);
        if (!visitors_.empty()) disturb_by(tiles_.grid, before_);
    }

    /// Returns whether the tiles of this collider can act on the visitor at all.
    bool disturb(Index visitor, Index collider) {
        const ObjectStore& objects = state_.objects;
        const ColliderDef& def = objects.colliders[collider].def;
        const Index body = objects.pieces[visitor].body;
        if (!state_.bodies.links[state_.bodies.slot_of[body]].dynamic || objects.pieces[visitor].sensor ||
            !can_meet(def.filter, objects.material(visitor).filter) ||
            (def.sensor && !state_.areas.effect_of(ColliderId{objects.colliders.id(collider)})))
            return false;
        state_.wake(body);
        state_.contacts.for_each_pair_of(state_.bodies, state_.bodies.slot_of[body], [&](Index pair, Index side) {
            const Pair& both = state_.contacts.pairs[pair];
            if (both.piece[side] == visitor && both.slot[0] == 0) state_.contacts.invalidate(state_.bodies, pair);
        });
        return true;
    }

    IeeeScope ieee_;
    State& state_;
    Index body_;
    TileRecord& tiles_;
    TileGrid before_;
    TileId reshaped_;
    bool simulated_;
    ContactTransfer transfer_{state_};
    TileMesh scratch_;
    Array<TileRect> done_{state_.memory};
    Array<Index> added_{state_.memory}, visitors_{state_.memory};
};

void add_kind_collider(State& state, Index body) {
    TileRecord& tiles = state.objects.edit_tiles(body);
    const auto id = static_cast<TileId>(tiles.colliders.size());
    tiles.colliders.push_back(
        state.objects.colliders.add({.body = body, .tile = id, .def = tiles.def_of(id), .shape = bare_tile_shape()}));
}

void change_kind_def(State& state, Index collider, const ColliderDef& def) {
    state.events.freeze(state.objects);
    keep_touches_of_collider(state, collider);
    const ColliderDef old = std::exchange(state.objects.colliders.edit(collider).def, def);
    if (old.sensor != def.sensor || old.one_way != def.one_way || old.events != def.events) {
        rebuild(state, collider);
        if (!def.sensor) state.areas.set(ColliderId{state.objects.colliders.id(collider)}, std::nullopt);
        return;
    }
    if (old.filter != def.filter) refilter(state, collider);
    if (old.friction != def.friction || old.restitution != def.restitution ||
        old.rolling_resistance != def.rolling_resistance || old.surface_speed != def.surface_speed)
        remix(state, collider);
}

}  // namespace

Index add_tile_body(State& state, const TileGrid& grid, YAxis y_axis, const ColliderDef& defaults) {
    const Index body = add_body(state, {.type = BodyType::Static});
    state.objects.bodies.edit(body).edit_extras().tiles =
        std::make_shared<TileRecord>(TileRecord{grid, y_axis, defaults});
    for (int id = 1; id < grid.kind_count(); ++id) add_kind_collider(state, body);

    Remesher remesher{state, body, grid};
    TileRecord::for_each_chunk(chunks_of(grid), grid.cells(),
                               [&](int x, int y, const TileChunk&) { remesher.remesh(x, y); });
    remesher.finish();
    return body;
}

void fill_tiles(State& state, Index body, TileRect area, TileId id) {
    const TileGrid before = state.objects.bodies[body].tiles()->grid;
    TileGrid after = before;
    after.fill(area, id);

    std::optional<Remesher> remesher;
    TileRecord::for_each_chunk(chunks_of(id == 0 ? before : after), before.clipped(area),
                               [&](int x, int y, const TileChunk&) {
                                   if (chunks_of(before).find(x, y) == chunks_of(after).find(x, y))
                                       return;  // They still share it.
                                   if (!remesher) {
                                       state.objects.edit_tiles(body).grid = after;
                                       remesher.emplace(state, body, before);
                                   }
                                   remesher->remesh(x, y);
                               });
    if (!remesher) return;
    remesher->finish();
    remesher->wake_near_changes();
}

TileId add_tile_kind(State& state, Index body, const TileKind& kind) {
    const TileId id = state.objects.edit_tiles(body).grid.add_kind(kind);
    add_kind_collider(state, body);
    return id;
}

void set_tile_kind(State& state, Index body, TileId id, const TileKind& kind) {
    TileRecord& tiles = state.objects.edit_tiles(body);
    const TileGrid before = tiles.grid;
    tiles.grid.set_kind(id, kind);
    ColliderDef def = tiles.def_of(id);
    def.density = state.objects.colliders[tiles.colliders[id]].def.density;
    change_kind_def(state, tiles.colliders[id], def);
    if (before.geometry(id).shapes == tiles.grid.geometry(id).shapes && before.kind(id).one_way == kind.one_way &&
        before.kind(id).shapes.empty() == kind.shapes.empty())
        return;

    Remesher remesher{state, body, before, id};
    TileRecord::for_each_chunk(chunks_of(before), before.cells(), [&](int x, int y, const TileChunk& chunk) {
        if (std::find(chunk.cells.begin(), chunk.cells.end(), id) != chunk.cells.end()) remesher.remesh(x, y);
    });
    remesher.finish();
    remesher.wake_near_changes();
}

}  // namespace rigid::inline v1::detail
