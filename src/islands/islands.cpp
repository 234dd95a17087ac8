#include "islands/islands.hpp"

#include "islands/sets.hpp"

#include <algorithm>
#include <numeric>

namespace rigid::inline v1::detail {
namespace {

void swap_slots(const Graph& graph, Index a, Index b) {
    if (a == b) return;
    graph.movers.swap(a, b);
    for (const Index slot : {a, b}) {
        graph.contacts.renumber(graph.movers, slot);
        if (graph.movers.links[slot].jointed) graph.joints.renumber(graph.catalog, graph.movers, slot);
    }
}

template <class Visit>
void for_each_joint_in_force(const Graph& graph, Index body, Visit visit) {
    if (!graph.movers.links[graph.movers.slot_of[body]].jointed) return;
    graph.catalog.for_each_joint(body, [&](Index joint) {
        if (graph.joints.in_force(joint)) visit(joint);
    });
}

/// Visits the slot of all that a body touches or is jointed to.
template <class Visit>
void for_each_neighbor(const Graph& graph, Index body, Visit visit) {
    graph.contacts.for_each_pair_of(graph.movers, graph.movers.slot_of[body], [&](Index pair, Index side) {
        if (graph.contacts.pairs[pair].has_manifold()) visit(graph.contacts.pairs[pair].slot[1 - side]);
    });
    for_each_joint_in_force(graph, body,
                            [&](Index joint) { visit(graph.movers.slot_of[graph.catalog.joints[joint].other(body)]); });
}

void put_to_sleep(Islands& islands, const Graph& graph) {
    Movers& movers = graph.movers;
    for (const Index body : islands.bodies) {
        const Index slot = movers.slot_of[body];
        movers.velocity[slot] = movers.drift[slot] = {};
        movers.previous[slot] = movers.center[slot];
        if (!movers.links[slot].fresh) islands.fell_asleep.push_back(movers.id[slot]);
        swap_slots(graph, slot, --movers.awake_end);
    }
    for (const Index body : islands.bodies) {
        const Index slot = movers.slot_of[body];
        graph.contacts.for_each_pair_of(movers, slot, [&](Index pair, Index) { graph.contacts.rest(movers, pair); });
        if (movers.links[slot].dynamic)
            for_each_joint_in_force(graph, body, [&](Index joint) { graph.joints.rest(movers, joint); });
    }
}

/// Union-find over the awake slots, which tells the drowsy bodies that nothing restless is tied to.
class QuietSets {
public:
    QuietSets(Islands& islands, const Movers& movers)
        : movers_(movers), parent_(islands.parent), restless_(islands.restless) {
        grow_to(parent_, movers.awake_end);
        grow_to(restless_, movers.awake_end);
        std::iota(parent_.begin(), parent_.begin() + movers.awake_end, Index{0});
        for (Index slot = Movers::first; slot < movers.awake_end; ++slot) {
            restless_[slot] = movers.quiet_time[slot] > movers.sleep_rule[slot].time ? 0 : by_itself;
        }
    }

    void tie(Index a, Index b) {
        if (!movers_.is_awake(a) || !movers_.is_awake(b)) return;
        const bool a_moves = restless_[a] == by_itself, b_moves = restless_[b] == by_itself;
        if (a_moves && b_moves) return;
        const bool a_follows = movers_.links[a].dynamic, b_follows = movers_.links[b].dynamic;
        if (a_moves && b_follows) hold(b);
        if (b_moves && a_follows) hold(a);
        if (a_moves || b_moves || !a_follows || !b_follows) return;
        const Index root_a = root(a), root_b = root(b);
        const Index kept = std::min(root_a, root_b), joined = std::max(root_a, root_b);
        parent_[joined] = kept;
        restless_[kept] |= restless_[joined];
    }

    void hold(Index slot) {
        if (restless_[slot] != by_itself) restless_[root(slot)] = by_another;
    }
    [[nodiscard]] bool is_quiet(Index slot) { return restless_[root(slot)] == 0; }

private:
    static constexpr std::uint8_t by_another = 1, by_itself = 2;

    Index root(Index slot) { return root_of_set(parent_, slot); }

    const Movers& movers_;
    Array<Index>& parent_;
    Array<std::uint8_t>& restless_;
};

}  // namespace

Index add_mover(const Graph& graph, Index body) {
    const Index slot = graph.movers.push();
    graph.movers.links[slot].body = body;
    graph.movers.id[slot] = BodyId{graph.catalog.bodies.id(body)};
    graph.movers.slot_of[body] = slot;
    return slot;
}

void remove_mover(const Graph& graph, Index body) {
    Movers& movers = graph.movers;
    if (movers.is_awake(movers.slot_of[body])) swap_slots(graph, movers.slot_of[body], --movers.awake_end);
    swap_slots(graph, movers.slot_of[body], movers.end() - 1);
    movers.pop();
    movers.slot_of[body] = 0;
}

void wake_island(Islands& islands, const Graph& graph, Index body) {
    Movers& movers = graph.movers;
    movers.quiet_time[movers.slot_of[body]] = 0;
    if (!movers.is_asleep(movers.slot_of[body])) return;

    const auto rouse = [&](Index slot) {
        islands.bodies.push_back(movers.links[slot].body);
        if (!movers.links[slot].fresh) islands.woke.push_back(movers.id[slot]);
        movers.quiet_time[slot] = 0;
        swap_slots(graph, slot, movers.awake_end++);
    };
    islands.bodies.clear();
    rouse(movers.slot_of[body]);
    for (Index next = 0; next < islands.bodies.size(); ++next) {  // NOLINT(*-loop-convert): it grows.
        const Index woken = islands.bodies[next], slot = movers.slot_of[woken];
        for_each_neighbor(graph, woken, [&](Index other) {
            if (movers.is_asleep(other) && movers.links[other].dynamic) rouse(other);
        });
        graph.contacts.for_each_pair_of(movers, slot, [&](Index pair, Index) { graph.contacts.wake(movers, pair); });
        if (movers.links[slot].dynamic)
            for_each_joint_in_force(graph, woken,
                                    [&](Index joint) { graph.joints.wake(graph.catalog, movers, joint); });
    }
}

void rest_island(Islands& islands, const Graph& graph, Index body) {
    const Movers& movers = graph.movers;
    islands.restless.assign(movers.awake_end, 0);
    islands.restless[movers.slot_of[body]] = 1;  // Here it marks those that were found.
    islands.bodies.assign(1, body);
    bool may_sleep = true;
    for (Index next = 0; next < islands.bodies.size(); ++next) {  // NOLINT(*-loop-convert): it grows.
        may_sleep = may_sleep && movers.sleep_rule[movers.slot_of[islands.bodies[next]]].time < unlimited;
        for_each_neighbor(graph, islands.bodies[next], [&](Index other) {
            if (!movers.is_awake(other) || std::exchange(islands.restless[other], 1) == 1) return;
            may_sleep = may_sleep && movers.links[other].dynamic;
            islands.bodies.push_back(movers.links[other].body);
        });
    }
    if (may_sleep) put_to_sleep(islands, graph);
}

void rest_quiet_islands(Islands& islands, const Graph& graph) {
    QuietSets sets{islands, graph.movers};
    for (Index color = 0; color < color_count; ++color) {
        const LaneArray<WatchBlock>& contacts = graph.contacts.tables[color].watch;
        for (Index i = 0; i < contacts.size(); ++i) {
            sets.tie(contacts.block_of(i).slot_a[i % block_width], contacts.block_of(i).slot_b[i % block_width]);
        }
    }
    graph.joints.for_each_awake([&](Index slot_a, Index slot_b, bool running) {
        sets.tie(slot_a, slot_b);
        for (const Index slot : {slot_a, slot_b}) {
            if (running && graph.movers.links[slot].dynamic) sets.hold(slot);
        }
    });

    // From the last slot down, so that bodies that sleep together mostly stay where they are.
    islands.bodies.clear();
    for (Index slot = graph.movers.awake_end; slot-- > Movers::first;) {
        if (sets.is_quiet(slot)) islands.bodies.push_back(graph.movers.links[slot].body);
    }
    put_to_sleep(islands, graph);
}

}  // namespace rigid::inline v1::detail
