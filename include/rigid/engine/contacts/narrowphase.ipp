#include <rigid/engine/contacts/colliding.hpp>
#include <rigid/engine/contacts/materials.hpp>
#include <rigid/engine/contacts/narrowphase.hpp>
#include <rigid/engine/contacts/storing.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

/// Applies what changes the tables, or other pairs.
class Changer {
public:
    Changer(Narrowphase& narrowphase, Contacts& contacts, BodyArrays& bodies, const NarrowInputs& inputs)
        : narrow_(narrowphase),
          contacts_(contacts),
          bodies_(bodies),
          in_(inputs),
          margin_(inputs.tuning.contact_margin),
          surfaces_(surfaces_of(narrowphase.parts[0], contacts, bodies, inputs)) {}

    void drop(Index index) {
        note_end(contacts_.pairs[index]);
        contacts_.remove(bodies_, index);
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
            if (surfaces_.passes_by(pair, found.manifold)) return keep_near(index, 0);
            begin_contact(index, found.manifold);
        }
        store_contact(contacts_, bodies_, pair, found.manifold, margin_);
    }

private:
    /// A body that drops through a row of tiles on the run must not be caught by the next one.
    void inherit_drop(Pair& pair) const {
        for (Index side = 0; side < 2; ++side) {
            if (!bodies_.links[pair.slot[side]].dynamic || in_.objects.material(pair.piece[1 - side]).one_way == Vec2{})
                continue;
            const Aabb tile = expanded(in_.broadphase.box(pair.piece[1 - side]), margin_);
            contacts_.for_each_pair_of(bodies_, pair.slot[side], [&](Index index, Index own_side) {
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
            contacts_.stop_touching(bodies_, index);
        }
        // A drop is over once the body is well into the collider: from there on it is partway through.
        if (pair.dropping > 0) pair.dropping = gap < -2 * margin_ ? 0 : static_cast<std::uint8_t>(pair.dropping - 1);
        keep_near(index, pair.dropping > 0 ? 0 : clearance(gap - margin_, margin_));
    }

    void sense(Index index, const Found& found) {
        Pair& pair = contacts_.pairs[index];
        const bool passes = pair.unsolved && pair.one_way && !surfaces_.rests_on_solid_side(pair, found.manifold);
        const bool overlapping = !passes && (found.manifold.count > 0 || found.gap < -margin_);
        if (overlapping && !pair.sensing) note_begin(index, found.manifold);
        if (!overlapping) note_end(pair);
        pair.sensing = overlapping;
        keep_near(index, clearance(overlapping && !pair.unsolved ? -found.gap : found.gap - margin_, margin_));
    }

    void keep_near(Index index, float allowance) {
        const Pair& pair = contacts_.pairs[index];
        store_recycling(contacts_, bodies_, pair, allowance, bodies_.form[pair.slot[1]].core_reach);
        if (!bodies_.is_awake(pair.slot[1])) contacts_.rest(bodies_, index);
    }

    void begin_contact(Index index, const Manifold& manifold) {
        note_begin(index, manifold);
        contacts_.start_touching(bodies_, index);
        mix_materials(contacts_, in_.objects, in_.tuning, index);
        const Pair& pair = contacts_.pairs[index];
        for (const Index slot : pair.slot) {
            const Links& links = bodies_.links[slot];
            // What was added asleep, onto what does not move, was meant to lie there.
            const bool placed = links.fresh && pair.table == parked_table;
            if (bodies_.is_asleep(slot) && links.dynamic && !placed) narrow_.disturbed.push_back(links.body);
        }
    }

    void note_begin(Index index, const Manifold& manifold) {
        Pair& pair = contacts_.pairs[index];
        pair.approach_speed = surfaces_.approach_speed(pair, manifold);
        if (pair.events) narrow_.began.push_back(index);
    }

    void note_end(Pair& pair) {
        if (pair.reported) narrow_.ended.push_back(TouchReader{in_.objects, bodies_, contacts_}.face(pair));
        pair.reported = false;
    }

    Narrowphase& narrow_;
    Contacts& contacts_;
    BodyArrays& bodies_;
    const NarrowInputs& in_;
    float margin_;
    Surfaces surfaces_;
};

void find_stale(Narrowphase& narrow, Contacts& contacts, const BodyArrays& bodies, const NarrowInputs& in) {
    narrow.stale.reset(narrow.executor);
    narrow.lost.reset(narrow.executor);
    contacts.for_each_table([&](Table index) {
        ContactTable& table = contacts.tables[index];
        const Index first = narrow.checked[index], first_block = first / block_width;
        if (index == parked_table || first == table.size()) return;
        const bool touching = index != near_table;
        narrow.executor.split(blocks_for(table.size()) - first_block, 12, [&](Share share) {
            narrow.kernels.for_lanes(table.size())
                .recycle({table.recycle.data(), touching ? table.rows.data() : nullptr,
                          touching ? table.details.data() : nullptr,
                          std::max(first, (first_block + share.begin) * block_width),
                          std::min(table.size(), (first_block + share.end) * block_width), in.tuning.contact_margin,
                          bodies.center.data(), in.broadphase.boxes(), narrow.stale.of(share.part),
                          narrow.lost.of(share.part)});
        });
        narrow.stale.join();
        narrow.lost.join();
    });
}

}  // namespace

void update_manifolds(Narrowphase& narrowphase, Contacts& contacts, BodyArrays& bodies, const NarrowInputs& inputs) {
    narrowphase.parts.reserve(narrowphase.executor);
    find_stale(narrowphase, contacts, bodies, inputs);
    collide_stale(narrowphase, contacts, bodies, inputs);

    Changer changer{narrowphase, contacts, bodies, inputs};
    for (const Index pair : narrowphase.lost.items) changer.drop(pair);
    const auto fetch_materials = [&](Index pair) {
        if (contacts.pairs[pair].table != near_table) return;
        for (const Index piece : contacts.pairs[pair].piece) prefetch(inputs.objects.material(piece).friction);
    };
    for_each_change(narrowphase, fetch_materials, [&](Index pair, const Found& found) { changer.settle(pair, found); });

    narrowphase.manifolds += static_cast<int>(narrowphase.stale.size());
    contacts.for_each_table([&](Table table) { narrowphase.checked[table] = contacts.tables[table].size(); });
}

}  // namespace rigid::inline v1::detail
