#include "contacts/narrowphase.hpp"

#include <rigid/collision/collide.hpp>

#include "contacts/materials.hpp"
#include "contacts/storing.hpp"

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

/// A manifold whose points are relative to b's centre of mass.
struct Found {
    Manifold manifold;
    float gap = 0;  ///< The pieces are at least this far apart.
};

class Updater {
public:
    Updater(Narrowphase& narrowphase, Contacts& contacts, Movers& movers, const NarrowInputs& inputs)
        : narrow_(narrowphase),
          contacts_(contacts),
          movers_(movers),
          in_(inputs),
          margin_(inputs.tuning.contact_margin),
          surfaces_{inputs.catalog,
                    movers,
                    inputs.broadphase,
                    margin_,
                    contacts.substep * static_cast<float>(inputs.tuning.substeps),
                    narrowphase.neighbors,
                    narrowphase.placed_neighbors} {}

    void run() {
        narrow_.stale.clear();
        narrow_.lost.clear();
        for (Table table = 0; table <= near_table; ++table) {
            if (table != parked_table) watch(table);
        }
        for (const Index pair : narrow_.lost) {
            note_end(contacts_.pairs[pair]);
            contacts_.remove(movers_, pair);
        }
        for (const Index pair : narrow_.stale) queue(pair);
        for (std::size_t route = 0; route < route_count; ++route) flush(static_cast<Route>(route));

        narrow_.manifolds += static_cast<int>(narrow_.stale.size());
        for (Table table = 0; table <= near_table; ++table) narrow_.watched[table] = contacts_.tables[table].size();
    }

private:
    void watch(Table index) {
        ContactTable& table = contacts_.tables[index];
        if (narrow_.watched[index] == table.size()) return;
        const bool touching = index != near_table;
        in_.kernels.watch({table.watch.data(), touching ? table.rows.data() : nullptr,
                           touching ? table.details.data() : nullptr, narrow_.watched[index], table.size(), margin_,
                           movers_.center.data(), in_.broadphase.boxes(), narrow_.stale, narrow_.lost});
    }

    [[nodiscard]] const Transform& frame(const Pair& pair, const PieceRecord& piece, Index side) const {
        return pair.slot[side] == 0 ? in_.catalog.bodies[piece.body].frame : movers_.frame[pair.slot[side]];
    }

    void queue(Index index) {
        const Pair& pair = contacts_.pairs[index];
        if (pair.route == Route::General) return collide_alone(index);

        CollideBatch& batch = narrow_.batches[static_cast<std::size_t>(pair.route)];
        const Index lane = batch.size++;
        const auto load = [&](PieceLanes& lanes, Index side) {
            const PieceRecord& piece = in_.catalog.pieces[pair.piece[side]];
            lanes.corners[lane] = piece.corners;
            lanes.frame[lane] = &frame(pair, piece, side);
            lanes.radius[lane] = piece.radius;
            lanes.most_corners = std::max<Index>(lanes.most_corners, piece.count);
        };
        load(batch.leading, pair.b_leads ? 1 : 0);
        load(batch.trailing, pair.b_leads ? 0 : 1);
        batch.pair[lane] = index;
        batch.origin.x[lane] = movers_.center[pair.slot[1]].position.x;
        batch.origin.y[lane] = movers_.center[pair.slot[1]].position.y;
        if (batch.size == block_width) flush(pair.route);
    }

    void flush(Route route) {
        CollideBatch& batch = narrow_.batches[static_cast<std::size_t>(route)];
        if (batch.size == 0) return;
        for (PieceLanes* lanes : {&batch.leading, &batch.trailing}) {
            std::fill(lanes->corners.begin() + batch.size, lanes->corners.end(), lanes->corners[0]);
            std::fill(lanes->frame.begin() + batch.size, lanes->frame.end(), lanes->frame[0]);
        }
        batch.margin = margin_;
        in_.kernels.collide(batch);
        for (Index lane = 0; lane < batch.size; ++lane) {
            const Index pair = batch.pair[lane];
            settle(pair, {batch.manifold(lane, contacts_.pairs[pair].b_leads), batch.gap[lane]});
        }
        batch.size = batch.leading.most_corners = batch.trailing.most_corners = 0;
    }

    void collide_alone(Index index) {
        const Pair& pair = contacts_.pairs[index];
        const Placed a = surfaces_.placed(pair, pair.piece[0]), b = surfaces_.placed(pair, pair.piece[1]);
        settle(index, {collide(a.piece, a.transform, b.piece, b.transform, margin_)});
    }

    void settle(Index index, Found found) {
        Pair& pair = contacts_.pairs[index];
        if (!pair.is_plain()) {
            if (pair.sensor) return sense(index, found);
            if (found.manifold.count > 0) found.manifold = surfaces_.without_seams(pair, found.manifold);
            if (pair.one_way && found.manifold.count > 0) {
                if (!pair.has_manifold() && pair.dropping == 0) inherit_drop(pair);
                if (!surfaces_.holds(pair, found.manifold)) found.manifold.count = 0;
            }
        }
        if (found.manifold.count == 0) return keep_apart(index, found.gap);

        if (!pair.has_manifold()) {
            if (surfaces_.passes_by(pair, found.manifold)) return watch_from_afar(index, 0);
            begin_contact(index, found.manifold);
        }
        const float reach = movers_.links[pair.slot[1]].reach;
        store_manifold(contacts_, pair, found.manifold,
                       store_watch(contacts_, movers_, pair, minimum(margin_, 0.25f * reach), reach));
    }

    /// A body that drops through a row of tiles on the run must not be caught by the next one.
    void inherit_drop(Pair& pair) const {
        for (Index side = 0; side < 2; ++side) {
            if (!movers_.links[pair.slot[side]].dynamic) continue;
            const Aabb tile = expanded(in_.broadphase.box(pair.piece[1 - side]), margin_);
            contacts_.for_each_pair_of(movers_, pair.slot[side], [&](Index index, Index own_side) {
                const Pair& other = contacts_.pairs[index];
                if (other.dropping > pair.dropping && overlaps(tile, in_.broadphase.box(other.piece[1 - own_side])))
                    pair.dropping = other.dropping;
            });
        }
    }

    void keep_apart(Index index, float gap) {
        Pair& pair = contacts_.pairs[index];
        if (pair.has_manifold()) {
            note_end(pair);
            contacts_.stop_touching(movers_, index);
        }
        // A drop is over once the body is well into the collider: from there on it is partway through.
        if (pair.dropping > 0) pair.dropping = gap < -2 * margin_ ? 0 : static_cast<std::uint8_t>(pair.dropping - 1);
        watch_from_afar(index, pair.dropping > 0 ? 0 : clearance(gap - margin_));
    }

    void sense(Index index, const Found& found) {
        Pair& pair = contacts_.pairs[index];
        const bool overlapping = found.manifold.count > 0 || found.gap < -margin_;
        if (overlapping && !pair.sensing) note_begin(index, found.manifold);
        if (!overlapping) note_end(pair);
        pair.sensing = overlapping;
        watch_from_afar(index, clearance(overlapping ? -found.gap : found.gap - margin_));
    }

    /// Corners that pass close by each other would otherwise be collided in every step.
    [[nodiscard]] float clearance(float distance) const { return maximum(distance, 0.25f * margin_); }

    void watch_from_afar(Index index, float allowance) {
        const Pair& pair = contacts_.pairs[index];
        store_watch(contacts_, movers_, pair, allowance, movers_.form[pair.slot[1]].core_reach);
        if (!movers_.is_awake(pair.slot[1])) contacts_.rest(movers_, index);
    }

    void begin_contact(Index index, const Manifold& manifold) {
        note_begin(index, manifold);
        contacts_.start_touching(movers_, index);
        mix_materials(contacts_, in_.catalog, in_.tuning, index);
        const Pair& pair = contacts_.pairs[index];
        for (const Index slot : pair.slot) {
            const Links& links = movers_.links[slot];
            // What was added asleep, onto what does not move, was meant to lie there.
            const bool placed = links.fresh && pair.table == parked_table;
            if (movers_.is_asleep(slot) && links.dynamic && !placed) narrow_.disturbed.push_back(links.body);
        }
    }

    void note_begin(Index index, const Manifold& manifold) {
        Pair& pair = contacts_.pairs[index];
        pair.approach_speed = surfaces_.approach_speed(pair, manifold);
        if (pair.events) narrow_.began.push_back(index);
    }

    void note_end(Pair& pair) {
        if (pair.reported) narrow_.ended.push_back(TouchReader{in_.catalog, movers_, contacts_}.face(pair));
        pair.reported = false;
    }

    Narrowphase& narrow_;
    Contacts& contacts_;
    Movers& movers_;
    const NarrowInputs& in_;
    float margin_;
    Surfaces surfaces_;
};

}  // namespace

void update_manifolds(Narrowphase& narrowphase, Contacts& contacts, Movers& movers, const NarrowInputs& inputs) {
    Updater{narrowphase, contacts, movers, inputs}.run();
}

}  // namespace rigid::inline v1::detail
