// Collides the stale pairs, on all threads. Most only need new numbers in their own lanes, which they get at once. The
// rest begin or end, which moves lanes about, so they are listed for one thread to see to.
#pragma once

#include <rigid/engine/contacts/narrowphase.hpp>

namespace rigid::inline v1::detail {

[[nodiscard]] Surfaces surfaces_of(Narrowphase::Part& part, const Contacts& contacts, const BodyArrays& bodies,
                                   const NarrowInputs& inputs);

/// As a step would. The kernels name their points in another way than collide() does, and a point keeps its impulse by
/// its name.
[[nodiscard]] Manifold collide_alone(const Surfaces& surfaces, const ByWidth<NarrowKernels>& kernels, const Pair& pair);

void collide_stale(Narrowphase& narrowphase, Contacts& contacts, const BodyArrays& bodies, const NarrowInputs& inputs);

/// Calls visit(pair, found) in the order of the stale pairs, which the order of the batches would not be.
/// prepare(pair) comes a few calls earlier, to prefetch.
template <class Prepare, class Visit>
void for_each_change(Narrowphase& narrowphase, Prepare prepare, Visit visit) {
    const Array<Change>& changes = narrowphase.changes.items;
    if (changes.empty()) return;
    Array<Index>& order = narrowphase.order;
    order.assign(narrowphase.stale.size(), no_index);
    for (Index i = 0; i < changes.size(); ++i) order[changes[i].position] = i;
    Index end = 0;
    for (const Index i : order) {
        order[end] = i;
        end += i != no_index ? 1u : 0u;
    }
    const auto pair_at = [&](Index i) { return narrowphase.stale.items[changes[order[minimum(i, end - 1)]].position]; };
    for (Index i = 0; i < end; ++i) {
        prepare(pair_at(i + 4));
        visit(pair_at(i), changes[order[i]].found);
    }
}

}  // namespace rigid::inline v1::detail
