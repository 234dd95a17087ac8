#include "contacts/narrowphase.hpp"

#include "contacts/colliding.hpp"
#include "contacts/materials.hpp"
#include "contacts/storing.hpp"

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

/// Applies what changes the tables, or other pairs.
class Changer {
public:
    Changer(Narrowphase& narrowphase, Contacts& contacts, Movers& movers, const NarrowInputs& inputs)
        : narrow_(narrowphase),
          contacts_(contacts),
          movers_(movers),
          in_(inputs),
          margin_(inputs.tuning.contact_margin),
          surfaces_(surfaces_of(narrowphase.parts[0], contacts, movers, inputs)) {}

    void drop(Index index) {
        note_end(contacts_.pairs[index]);
        contacts_.remove(movers_, index);
    }

    void settle(Index index, Found found) {
        Pair& pair = contacts_.pairs[index];
        if (pair.sensor) return sense(index, found);
        if (pair.one_way && found.manifold.count > 0) {
            if (!pair.has_manifold() && pair.dropping == 0) inherit_drop(pair);
            if (!surfaces_.holds(pair, found.manifold)) found.manifold.count = 0;
        }
        if (found.manifold.count == 0) return keep_apart(index, found.gap);

        if (!pair.has_manifold()) {
            if (surfaces_.passes_by(pair, found.manifold)) return watch_from_afar(index, 0);
            begin_contact(index, found.manifold);
        }
        store_contact(contacts_, movers_, pair, found.manifold, margin_);
    }

private:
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
        watch_from_afar(index, pair.dropping > 0 ? 0 : clearance(gap - margin_, margin_));
    }

    void sense(Index index, const Found& found) {
        Pair& pair = contacts_.pairs[index];
        const bool overlapping = found.manifold.count > 0 || found.gap < -margin_;
        if (overlapping && !pair.sensing) note_begin(index, found.manifold);
        if (!overlapping) note_end(pair);
        pair.sensing = overlapping;
        watch_from_afar(index, clearance(overlapping ? -found.gap : found.gap - margin_, margin_));
    }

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

void find_stale(Narrowphase& narrow, Contacts& contacts, const Movers& movers, const NarrowInputs& in) {
    narrow.stale.reset(narrow.crew);
    narrow.lost.reset(narrow.crew);
    for (Table index = 0; index <= near_table; ++index) {
        ContactTable& table = contacts.tables[index];
        const Index first = narrow.watched[index], first_block = first / block_width;
        if (index == parked_table || first == table.size()) continue;
        const bool touching = index != near_table;
        narrow.crew.split(blocks_for(table.size()) - first_block, 24, [&](Share share) {
            in.kernels.watch(
                {table.watch.data(), touching ? table.rows.data() : nullptr, touching ? table.details.data() : nullptr,
                 std::max(first, (first_block + share.begin) * block_width),
                 std::min(table.size(), (first_block + share.end) * block_width), in.tuning.contact_margin,
                 movers.center.data(), in.broadphase.boxes(), narrow.stale.of(share.part), narrow.lost.of(share.part)});
        });
        narrow.stale.join();
        narrow.lost.join();
    }
}

}  // namespace

void update_manifolds(Narrowphase& narrowphase, Contacts& contacts, Movers& movers, const NarrowInputs& inputs) {
    narrowphase.parts.reserve(narrowphase.crew);
    find_stale(narrowphase, contacts, movers, inputs);
    collide_stale(narrowphase, contacts, movers, inputs);

    Changer changer{narrowphase, contacts, movers, inputs};
    for (const Index pair : narrowphase.lost.items) changer.drop(pair);
    for_each_change(narrowphase, [&](Index pair, const Found& found) { changer.settle(pair, found); });

    narrowphase.manifolds += static_cast<int>(narrowphase.stale.size());
    for (Table table = 0; table <= near_table; ++table) narrowphase.watched[table] = contacts.tables[table].size();
}

}  // namespace rigid::inline v1::detail
