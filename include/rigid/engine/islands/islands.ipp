#include <rigid/engine/islands/islands.hpp>
#include <rigid/engine/islands/sets.hpp>

#include <algorithm>
#include <numeric>

namespace rigid::inline v1::detail {
namespace {

void swap_slots(const Graph& graph, Index a, Index b) {
    if (a == b) return;
    graph.bodies.swap(a, b);
    for (const Index slot : {a, b}) {
        graph.contacts.renumber(graph.bodies, slot);
        if (graph.bodies.links[slot].jointed) graph.joints.renumber(graph.objects, graph.bodies, slot);
    }
}

template <class Visit>
void for_each_joint_in_force(const Graph& graph, Index body, Visit visit) {
    if (!graph.bodies.links[graph.bodies.slot_of[body]].jointed) return;
    graph.objects.for_each_joint(body, [&](Index joint) {
        if (graph.joints.in_force(joint)) visit(joint);
    });
}

/// Visits the slot of all that a body touches or is jointed to.
template <class Visit>
void for_each_neighbor(const Graph& graph, Index slot, Visit visit) {
    graph.contacts.for_each_pair_of(graph.bodies, slot, [&](Index pair, Index side) {
        if (graph.contacts.pairs[pair].has_manifold()) visit(graph.contacts.pairs[pair].slot[1 - side]);
    });
    if (!graph.bodies.links[slot].jointed) return;
    const Index body = graph.bodies.links[slot].body;
    for_each_joint_in_force(graph, body,
                            [&](Index joint) { visit(graph.bodies.slot_of[graph.objects.joints[joint].other(body)]); });
}

/// Lists its slots in Islands::slots. It is a sparse set, which takes no time for the other bodies.
class SleepingIsland {
public:
    SleepingIsland(Islands& islands, const Graph& graph, Index start) : slots_(islands.slots), place_(islands.place) {
        const BodyArrays& bodies = graph.bodies;
        grow_to(place_, bodies.end());
        slots_.clear();
        add(start);
        for (Index next = 0; next < slots_.size(); ++next) {  // NOLINT(*-loop-convert): it grows.
            for_each_neighbor(graph, slots_[next], [&](Index other) {
                if (bodies.is_asleep(other) && !has(other) && bodies.links[other].dynamic) add(other);
            });
        }
    }

    [[nodiscard]] bool has(Index slot) const { return place_[slot] < slots_.size() && slots_[place_[slot]] == slot; }

private:
    void add(Index slot) {
        place_[slot] = count(slots_);
        slots_.push_back(slot);
    }

    Array<Index>& slots_;
    Array<Index>& place_;
};

void put_to_sleep(Islands& islands, const Graph& graph) {
    BodyArrays& bodies = graph.bodies;
    for (const Index body : islands.bodies) {
        const Index slot = bodies.slot_of[body];
        bodies.velocity[slot] = {};
        bodies.forget_drift(slot);
        bodies.account[slot] = {.was_demanding = bodies.account[slot].was_demanding};
        bodies.previous[slot] = bodies.center[slot];
        if (!bodies.links[slot].fresh) islands.fell_asleep.push_back(bodies.id[slot]);
        swap_slots(graph, slot, --bodies.awake_end);
    }
    for (const Index body : islands.bodies) {
        const Index slot = bodies.slot_of[body];
        graph.contacts.for_each_pair_of(bodies, slot, [&](Index pair, Index) { graph.contacts.rest(bodies, pair); });
        if (bodies.links[slot].dynamic)
            for_each_joint_in_force(graph, body, [&](Index joint) { graph.joints.rest(bodies, joint); });
    }
}

/// A body that is slow may only be turning round, like a pendulum. In Earth's gravity it would pass the speed for sleep
/// within the time, on any slope of more than a degree or so. This asks the same in weaker gravity.
bool is_in_balance(const BodyArrays& bodies, Index slot, float meter) {
    constexpr float half_earth_gravity = 5, weightless_share = 0.02f;
    const float gravity = length(bodies.acceleration[slot].linear) / (half_earth_gravity * meter);
    // Forces that the game applies are not known here, and what they hold together would never sleep.
    if (gravity == 0 && bodies.links[slot].contact_colors != 0) return true;
    const Motion& imbalance = bodies.imbalance[slot];
    const SleepRule& rule = bodies.sleep_rule[slot];
    const float tolerance = maximum(gravity, weightless_share) / balance_time;
    return !bodies.links[slot].dynamic ||
           (length_squared(imbalance.linear) <= tolerance * tolerance * rule.linear_squared &&
            absolute(imbalance.angular) <= tolerance * rule.angular);
}

/// Union-find over the awake slots, which tells the quiet bodies that nothing restless is tied to.
class QuietSets {
public:
    QuietSets(Islands& islands, const BodyArrays& bodies, float meter)
        : bodies_(bodies), parent_(islands.parent), restless_(islands.restless) {
        grow_to(parent_, bodies.awake_end);
        grow_to(restless_, bodies.awake_end);
        std::iota(parent_.begin(), parent_.begin() + bodies.awake_end, Index{0});
        for (Index slot = BodyArrays::first; slot < bodies.awake_end; ++slot) {
            restless_[slot] =
                bodies.quiet_time[slot] > bodies.sleep_rule[slot].time && is_in_balance(bodies, slot, meter)
                    ? 0
                    : by_itself;
        }
    }

    void tie(Index a, Index b) {
        if (!bodies_.is_awake(a) || !bodies_.is_awake(b)) return;
        const bool a_moves = restless_[a] == by_itself, b_moves = restless_[b] == by_itself;
        if (a_moves && b_moves) return;
        const bool a_follows = bodies_.links[a].dynamic, b_follows = bodies_.links[b].dynamic;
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

    const BodyArrays& bodies_;
    Array<Index>& parent_;
    Array<std::uint8_t>& restless_;
};

}  // namespace

Index add_body_slot(const Graph& graph, Index body) {
    const Index slot = graph.bodies.push();
    graph.bodies.links[slot].body = body;
    graph.bodies.id[slot] = BodyId{graph.objects.bodies.id(body)};
    graph.bodies.slot_of[body] = slot;
    return slot;
}

void remove_body_slot(const Graph& graph, Index body) {
    BodyArrays& bodies = graph.bodies;
    bodies.list_as(body, false, false);
    if (bodies.is_awake(bodies.slot_of[body])) swap_slots(graph, bodies.slot_of[body], --bodies.awake_end);
    swap_slots(graph, bodies.slot_of[body], bodies.end() - 1);
    bodies.pop();
    bodies.slot_of[body] = 0;
}

void wake_island(Islands& islands, const Graph& graph, Index body) {
    BodyArrays& bodies = graph.bodies;
    bodies.quiet_time[bodies.slot_of[body]] = 0;
    if (!bodies.is_asleep(bodies.slot_of[body])) return;

    // Only those change places that must, and all wake in the order of their slots, which the cache likes.
    const SleepingIsland island{islands, graph, bodies.slot_of[body]};
    const Index first = bodies.awake_end, end = first + count(islands.slots);
    Index vacancy = first;
    for (const Index slot : islands.slots) {
        if (!bodies.links[slot].fresh) islands.woke.push_back(bodies.id[slot]);
        if (slot < end) continue;
        while (island.has(vacancy)) ++vacancy;
        swap_slots(graph, slot, vacancy++);
    }
    bodies.awake_end = end;
    graph.contacts.wake_slots(bodies, first, end, islands.slots);
    for (Index slot = first; slot < end; ++slot) {
        bodies.quiet_time[slot] = 0;
        if (bodies.links[slot].dynamic && bodies.links[slot].jointed)
            for_each_joint_in_force(graph, bodies.links[slot].body,
                                    [&](Index joint) { graph.joints.wake(graph.objects, bodies, joint); });
    }
}

void rest_island(Islands& islands, const Graph& graph, Index body) {
    const BodyArrays& bodies = graph.bodies;
    islands.restless.assign(bodies.awake_end, 0);
    islands.restless[bodies.slot_of[body]] = 1;  // Here it marks those that were found.
    islands.bodies.assign(1, body);
    bool may_sleep = true;
    for (Index next = 0; next < islands.bodies.size(); ++next) {  // NOLINT(*-loop-convert): it grows.
        may_sleep = may_sleep && bodies.sleep_rule[bodies.slot_of[islands.bodies[next]]].time < unlimited;
        for_each_neighbor(graph, bodies.slot_of[islands.bodies[next]], [&](Index other) {
            if (!bodies.is_awake(other) || std::exchange(islands.restless[other], 1) == 1) return;
            may_sleep = may_sleep && bodies.links[other].dynamic;
            islands.bodies.push_back(bodies.links[other].body);
        });
    }
    if (may_sleep) put_to_sleep(islands, graph);
}

void rest_quiet_islands(Islands& islands, const Graph& graph, float meter) {
    QuietSets sets{islands, graph.bodies, meter};
    for (Index color = 0; color < color_count; ++color) {
        const LaneArray<RecycleBlock>& contacts = graph.contacts.tables[color].recycle;
        for (Index i = 0; i < contacts.size(); ++i) {
            sets.tie(contacts.block_of(i).slot_a[i % block_width], contacts.block_of(i).slot_b[i % block_width]);
        }
    }
    graph.joints.for_each_awake([&](Index slot_a, Index slot_b, bool running) {
        sets.tie(slot_a, slot_b);
        for (const Index slot : {slot_a, slot_b}) {
            if (running && graph.bodies.links[slot].dynamic) sets.hold(slot);
        }
    });

    // From the last slot down, so that bodies that sleep together mostly stay where they are.
    islands.bodies.clear();
    for (Index slot = graph.bodies.awake_end; slot-- > BodyArrays::first;) {
        if (sets.is_quiet(slot)) islands.bodies.push_back(graph.bodies.links[slot].body);
    }
    put_to_sleep(islands, graph);
}

}  // namespace rigid::inline v1::detail
