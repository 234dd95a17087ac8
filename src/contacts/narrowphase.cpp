#include "contacts/narrowphase.hpp"

#include <rigid/collision/collide.hpp>

#include "contacts/materials.hpp"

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
          margin_(inputs.tuning.contact_margin) {}

    void run() {
        narrow_.stale.clear();
        narrow_.lost.clear();
        for (Table table = 0; table <= near_table; ++table) {
            if (table != parked_table) watch(table);
        }
        for (const Index pair : narrow_.lost) contacts_.remove(movers_, pair);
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
                           movers_.center.data(), in_.boxes, narrow_.stale, narrow_.lost});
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
        const PieceRecord &a = in_.catalog.pieces[pair.piece[0]], &b = in_.catalog.pieces[pair.piece[1]];
        Transform frame_a = frame(pair, a, 0), frame_b = frame(pair, b, 1);
        frame_a.position -= movers_.center[pair.slot[1]].position;
        frame_b.position -= movers_.center[pair.slot[1]].position;
        settle(index, {collide(a.piece(), frame_a, b.piece(), frame_b, margin_)});
    }

    void settle(Index index, const Found& found) {
        const Pair& pair = contacts_.pairs[index];
        if (found.manifold.count == 0) {
            if (pair.has_manifold()) contacts_.stop_touching(movers_, index);
            // Corners that pass close by each other would otherwise be collided in every step.
            remember(pair, maximum(found.gap - margin_, 0.25f * margin_), movers_.form[pair.slot[1]].core_reach);
            if (!movers_.is_awake(pair.slot[1])) contacts_.rest(movers_, index);
            return;
        }
        if (!pair.has_manifold()) begin_contact(index);
        const float reach = movers_.links[pair.slot[1]].reach;
        const Vec2 offset = remember(pair, minimum(margin_, 0.25f * reach), reach);
        store(pair, found.manifold, offset);
    }

    void begin_contact(Index index) {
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

    /// Returns the offset between the centres.
    Vec2 remember(const Pair& pair, float allowance, float reach) {
        WatchBlock& watch = contacts_.tables[pair.table].watch.block_of(pair.lane);
        const Index at = pair.lane % block_width;
        const Center &a = movers_.center[pair.slot[0]], &b = movers_.center[pair.slot[1]];
        const Vec2 offset = b.position - a.position;
        watch.offset.x[at] = offset.x;
        watch.offset.y[at] = offset.y;
        watch.angle_a[at] = a.heading.angle;
        watch.angle_b[at] = b.heading.angle;
        watch.reach[at] = reach;
        watch.allowance[at] = allowance;
        return offset;
    }

    void store(const Pair& pair, const Manifold& manifold, Vec2 offset) {
        RowBlock& rows = contacts_.tables[pair.table].rows.block_of(pair.lane);
        DetailBlock& details = contacts_.tables[pair.table].details.block_of(pair.lane);
        const Index at = pair.lane % block_width;
        const Vec2 normal = manifold.normal;
        const std::array points{manifold.points[0], manifold.points[manifold.count == 2 ? 1 : 0]};

        rows.normal.x[at] = normal.x;
        rows.normal.y[at] = normal.y;
        for (std::size_t p = 0; p < 2; ++p) {
            rows.arm_a[p][at] = cross(points[p].point + offset, normal);
            rows.arm_b[p][at] = cross(points[p].point, normal);
            rows.separation[p][at] = details.found_separation[p][at] = points[p].separation;
        }
        const Vec2 middle = 0.5f * (points[0].point + points[1].point);
        rows.tangent_arm_a[at] = dot(middle + offset, normal);
        rows.tangent_arm_b[at] = dot(middle, normal);

        const Index ids = points[0].id | (manifold.count == 2 ? points[1].id : no_point_id) << 16;
        if (ids != details.ids[at]) carry_impulses(rows, details, at, ids);
        details.points[at] = static_cast<float>(manifold.count);
    }

    /// A point that persists keeps its impulse, wherever it now stands in the manifold.
    static void carry_impulses(RowBlock& rows, DetailBlock& details, Index at, Index ids) {
        const Index old_ids = std::exchange(details.ids[at], ids);
        const std::array impulses{rows.normal_impulse[0][at], rows.normal_impulse[1][at], 0.f};
        const std::array averages{details.normal_average[0][at], details.normal_average[1][at], 0.f};
        for (std::size_t p = 0; p < 2; ++p) {
            const Index id = ids >> 16 * p & no_point_id;
            const std::size_t old = id == (old_ids & no_point_id) ? 0 : (id == old_ids >> 16 ? 1 : 2);
            rows.normal_impulse[p][at] = impulses[old];
            details.normal_average[p][at] = averages[old];
        }
    }

    Narrowphase& narrow_;
    Contacts& contacts_;
    Movers& movers_;
    const NarrowInputs& in_;
    float margin_;
};

}  // namespace

void update_manifolds(Narrowphase& narrowphase, Contacts& contacts, Movers& movers, const NarrowInputs& inputs) {
    Updater{narrowphase, contacts, movers, inputs}.run();
}

}  // namespace rigid::inline v1::detail
