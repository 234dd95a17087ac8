#include <rigid/engine/contacts/contacts.hpp>

#include <numeric>

namespace rigid::inline v1::detail {
namespace {

Table take_contact_color(BodyArrays& bodies, const Pair& pair) {
    return static_cast<Table>(take_color(bodies, &Links::contact_colors, pair.slot[0], pair.slot[1]));
}

bool is_awake(const BodyArrays& bodies, const Pair& pair) {
    return bodies.is_awake(pair.slot[0]) || bodies.is_awake(pair.slot[1]);
}

template <class Visit>
RIGID_INLINE void for_each_impulse(RowBlock& rows, DetailBlock& details, const Visit& visit) {
    for (Floats* impulse : {&rows.normal_impulse.front(), &rows.normal_impulse.back(), &rows.tangent_impulse,
                            &details.normal_average.front(), &details.normal_average.back(), &details.tangent_average,
                            &details.rolling_impulse}) {
        visit(*impulse);
    }
}

}  // namespace

Contacts::Contacts(Memory* memory) : pairs(memory), tables(memory), foreseen(memory), static_edges_(memory) {
    tables.reserve(near_table + 1);
    for (Table table = 0; table <= near_table; ++table) tables.push_back({memory});
}

// A pair is in the lists of both sides, so the search ends with the shorter.
Index Contacts::find(const ObjectStore& objects, const BodyArrays& bodies, Index piece_a, Index piece_b) const {
    const auto first_edge_of = [&](Index piece) {
        const Index slot = bodies.slot_of[objects.pieces[piece].body];
        return slot != 0 ? bodies.links[slot].first_edge : static_edges_[piece];
    };
    std::array edges{first_edge_of(piece_a), first_edge_of(piece_b)};
    for (Index turn = 0; edges[0] != no_index && edges[1] != no_index; turn = 1 - turn) {
        const Index pair = edges[turn] / 2;
        const auto [a, b] = pairs[pair].piece;
        if ((a == piece_a && b == piece_b) || (a == piece_b && b == piece_a)) return pair;
        edges[turn] = pairs[pair].next[edges[turn] % 2];
    }
    return no_index;
}

Index Contacts::add(BodyArrays& bodies, const Pair& pair) {
    const Index index = add_dormant(bodies, pair);
    enter(index, near_table);
    return index;
}

Index Contacts::add_dormant(BodyArrays& bodies, const Pair& pair) {
    if (first_free_ == no_index) {
        append(pairs, {.lane = no_index});
        first_free_ = count(pairs) - 1;
    }
    const Index index = std::exchange(first_free_, pairs[first_free_].lane);
    Pair& added = pairs[index] = pair;
    for (Index side = 0; side < 2; ++side) {
        const Edge next = std::exchange(first_edge(bodies, added, side), edge_of(index, side));
        added.next[side] = next;
        added.previous[side] = no_index;
        if (next != no_index) pairs[next / 2].previous[next % 2] = edge_of(index, side);
    }
    ++pair_count_;
    added.table = dormant_table;
    return index;
}

void Contacts::remove(BodyArrays& bodies, Index pair) {
    leave(bodies, pair);
    Pair& removed = pairs[pair];
    for (Index side = 0; side < 2; ++side) {
        const Edge next = removed.next[side], previous = removed.previous[side];
        (previous == no_index ? first_edge(bodies, removed, side) : pairs[previous / 2].next[previous % 2]) = next;
        if (next != no_index) pairs[next / 2].previous[next % 2] = previous;
    }
    removed = {.lane = std::exchange(first_free_, pair)};
    --pair_count_;
}

void Contacts::start_touching(BodyArrays& bodies, Index pair) {
    leave(bodies, pair);
    enter(pair, is_awake(bodies, pairs[pair]) ? take_contact_color(bodies, pairs[pair]) : parked_table);
}

void Contacts::stop_touching(BodyArrays& bodies, Index pair) {
    leave(bodies, pair);
    enter(pair, near_table);
}

void Contacts::wake(BodyArrays& bodies, Index pair) {
    if (pairs[pair].table == parked_table) move_to(bodies, pair, take_contact_color(bodies, pairs[pair]), substep);
    if (pairs[pair].table == dormant_table) enter(pair, near_table);
}

void Contacts::rest(BodyArrays& bodies, Index pair) {
    Pair& resting = pairs[pair];
    if (is_awake(bodies, resting)) return;
    if (resting.table < color_count) move_to(bodies, pair, parked_table, substep > 0 ? 1 / substep : 0);
    // One that waits to be collided stays in play until it has been.
    if (resting.table == near_table &&
        tables[near_table].recycle.block_of(resting.lane).allowance[resting.lane % block_width] > 0) {
        leave(bodies, pair);
        resting.table = dormant_table;
    }
}

void Contacts::invalidate(BodyArrays& bodies, Index pair) {
    const Pair& stale = pairs[pair];
    if (stale.table == dormant_table) wake(bodies, pair);
    tables[stale.table].recycle.block_of(stale.lane).allowance[stale.lane % block_width] = 0;
}

void Contacts::renumber(const BodyArrays& bodies, Index slot) {
    for_each_pair_of(bodies, slot, [&](Index index, Index side) {
        Pair& pair = pairs[index];
        pair.slot[side] = slot;
        if (pair.table == dormant_table) return;
        RecycleBlock& recycle = tables[pair.table].recycle.block_of(pair.lane);
        (side == 0 ? recycle.slot_a : recycle.slot_b)[pair.lane % block_width] = slot;
    });
}

void Contacts::tidy(const BodyArrays& bodies, std::uint64_t step, Array<Index>& order, Array<Index>& scratch) {
    const auto turn = static_cast<Index>(step % 40);
    constexpr Index few = 2048;  // Their bodies stay in the cache in any order.
    if (pair_count_ < few || turn > near_table || turn == overflow_color || turn == parked_table) return;
    ContactTable& table = tables[turn];
    if (table.size() < few) return;

    const auto slot_at = [&](Index lane) { return table.recycle.block_of(lane).slot_b[lane % block_width]; };
    Index jumps = 0;
    for (Index lane = 1; lane < table.size(); ++lane) jumps += slot_at(lane) + 64 < slot_at(lane - 1) ? 1u : 0u;
    // Beyond the cache the solver takes a lane that is out of place by itself; see Wavefront.
    if (jumps < table.size() / (bodies.awake_end >= bodies_in_cache ? 512 : 32)) return;

    // A counting sort, by runs of 16 slots.
    scratch.clear();
    for (Index lane = 0; lane < table.size(); ++lane) {
        if (scratch.size() < slot_at(lane) / 16 + 2) scratch.resize(slot_at(lane) / 16 + 2);
        ++scratch[slot_at(lane) / 16 + 1];
    }
    std::partial_sum(scratch.begin(), scratch.end(), scratch.begin());
    order.resize(table.size());
    for (Index lane = 0; lane < table.size(); ++lane) order[scratch[slot_at(lane) / 16]++] = lane;

    table.recycle.reorder(order, scratch);
    if (turn != near_table) {
        table.rows.reorder(order, scratch);
        table.details.reorder(order, scratch);
    }
    for (Index lane = 0; lane < table.size(); ++lane)
        pairs[table.recycle.block_of(lane).pair[lane % block_width]].lane = lane;
}

void Contacts::set_free_order(std::span<const Index> order) {
    pairs.resize(order.size());
    for (std::size_t i = order.size(); i-- > 0;) pairs[order[i]].lane = std::exchange(first_free_, order[i]);
}

bool Contacts::try_enter(BodyArrays& bodies, Index pair, Table table) {
    const Pair& entering = pairs[pair];
    if (entering.table != dormant_table || (entering.sensor && table != near_table)) return false;
    if (table < color_count &&
        !try_take_color(bodies, &Links::contact_colors, entering.slot[0], entering.slot[1], table))
        return false;
    enter(pair, table);
    return true;
}

void Contacts::forget_static_pieces() {
    for (const Pair& pair : pairs) {
        if (pair.slot[0] == 0 && pair.table != free_table) static_edges_[pair.piece[0]] = no_index;
    }
}

void Contacts::relink(Index pieces_end) {
    reserve_pieces(pieces_end);
    for (Index index = 0; index < pairs.size(); ++index) {
        const Pair& pair = pairs[index];
        if (pair.slot[0] == 0 && pair.previous[0] == no_index && pair.table != free_table)
            static_edges_[pair.piece[0]] = edge_of(index, 0);
    }
}

Edge& Contacts::first_edge(BodyArrays& bodies, const Pair& pair, Index side) {
    if (pair.slot[side] != 0) return bodies.links[pair.slot[side]].first_edge;
    return static_edges_[pair.piece[side]];
}

void Contacts::enter(Index pair, Table table) {
    Pair& entering = pairs[pair];
    ContactTable& lanes = tables[table];
    used_tables_ |= std::uint64_t{1} << table;
    entering.table = table;
    entering.lane = lanes.recycle.push();
    if (table != near_table) {
        lanes.rows.push();
        lanes.details.push();
    }
    RecycleBlock& recycle = lanes.recycle.block_of(entering.lane);
    const Index at = entering.lane % block_width;
    recycle.pair[at] = pair;
    recycle.piece_a[at] = entering.piece[0];
    recycle.piece_b[at] = entering.piece[1];
    recycle.slot_a[at] = entering.slot[0];
    recycle.slot_b[at] = entering.slot[1];
}

void Contacts::leave(BodyArrays& bodies, Index pair) {
    const Pair& leaving = pairs[pair];
    if (leaving.table == dormant_table) return;
    if (leaving.table < color_count) {
        release_color(bodies, &Links::contact_colors, leaving.slot[0], leaving.slot[1], leaving.table);
    }
    ContactTable& lanes = tables[leaving.table];
    const Index lane = leaving.lane, last = lanes.size() - 1;
    pairs[lanes.recycle.block_of(last).pair[last % block_width]].lane = lane;
    lanes.recycle.remove(lane);
    if (leaving.table != near_table) {
        lanes.rows.remove(lane);
        lanes.details.remove(lane);
    }
}

void Contacts::move_to(BodyArrays& bodies, Index pair, Table table, float impulse_scale) {
    const Index lane = copy_to(pairs[pair].table, pairs[pair].lane, table, impulse_scale);
    leave(bodies, pair);
    pairs[pair].table = table;
    pairs[pair].lane = lane;
}

// Lanes are copied a block at a time where they can be, and the gaps in the parked table are filled afterwards. Most of
// the lanes that would fill them one by one leave as well.
void Contacts::wake_slots(BodyArrays& bodies, Index first, Index end, Array<Index>& scratch) {
    Array<Index>& gaps = scratch;
    gaps.clear();
    std::array<std::array<Index, block_width>, color_count> waiting;  // NOLINT(*-member-init): parked lanes.
    std::array<std::uint8_t, color_count> counts{};
    std::uint32_t colors = 0;
    for (Index slot = first; slot < end; ++slot) {
        for_each_pair_of(bodies, slot, [&](Index index, Index) {
            Pair& pair = pairs[index];
            if (pair.table == dormant_table) enter(index, near_table);
            if (pair.table != parked_table) return;
            const Table color = pair.table = take_contact_color(bodies, pair);
            const Index lane = std::exchange(pair.lane, tables[color].size() + counts[color]);
            gaps.push_back(lane);
            colors |= 1U << color;
            waiting[color][counts[color]++] = lane;
            if ((pair.lane + 1) % block_width == 0) unpark(color, waiting[color], std::exchange(counts[color], 0));
        });
    }
    for (; colors != 0; colors &= colors - 1) {
        const auto color = static_cast<Table>(std::countr_zero(colors));
        unpark(color, waiting[color], counts[color]);
    }
    if (!gaps.empty()) close_parked_gaps(gaps);
}

void Contacts::unpark(Table color, const std::array<Index, block_width>& lanes, Index lane_count) {
    if (lane_count < block_width) {
        for (Index i = 0; i < lane_count; ++i) copy_to(parked_table, lanes[i], color, substep);
        return;
    }
    const ContactTable& from = tables[parked_table];
    ContactTable& to = tables[color];
    used_tables_ |= std::uint64_t{1} << color;
    to.recycle.push_block_from(from.recycle, lanes);
    RowBlock& rows = to.rows.push_block_from(from.rows, lanes);
    for_each_impulse(rows, to.details.push_block_from(from.details, lanes), [scale = substep](Floats& impulses) {
        for (float& impulse : impulses) impulse *= scale;
    });
}

void Contacts::close_parked_gaps(std::span<const Index> gaps) {
    ContactTable& parked = tables[parked_table];
    const auto pair_at = [&](Index lane) -> Pair& {
        return pairs[parked.recycle.block_of(lane).pair[lane % block_width]];
    };
    const Index kept = parked.size() - count(gaps);
    Index filler = kept;
    for (const Index gap : gaps) {
        if (gap >= kept) continue;
        while (pair_at(filler).table != parked_table) ++filler;
        pair_at(filler).lane = gap;
        parked.for_each_array([&](auto& lanes) { lanes.overwrite(gap, filler); });
        ++filler;
    }
    parked.for_each_array([&](auto& lanes) { lanes.truncate(kept); });
}

RIGID_INLINE Index Contacts::copy_to(Table source, Index source_lane, Table target, float impulse_scale) {
    const ContactTable& from = tables[source];
    ContactTable& to = tables[target];
    used_tables_ |= std::uint64_t{1} << target;
    const Index lane = to.recycle.push_from(from.recycle, source_lane);
    to.rows.push_from(from.rows, source_lane);
    to.details.push_from(from.details, source_lane);

    for_each_impulse(to.rows.block_of(lane), to.details.block_of(lane),
                     [&](Floats& impulse) { impulse[lane % block_width] *= impulse_scale; });
    return lane;
}

}  // namespace rigid::inline v1::detail
