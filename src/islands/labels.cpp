#include "islands/labels.hpp"

#include "islands/sets.hpp"

#include <numeric>

namespace rigid::inline v1::detail {

std::vector<Index> label_islands(const Catalog& catalog, const Movers& movers, const Contacts& contacts,
                                 const Joints& joints) {
    std::vector<Index> parent(catalog.bodies.end());
    std::iota(parent.begin(), parent.end(), Index{0});
    const auto root = [&](Index slot) { return root_of_set(parent, movers.links[slot].body); };
    const auto tie = [&](Index a, Index b, bool /*running*/ = false) {
        if (!movers.links[a].dynamic || !movers.links[b].dynamic) return;
        const Index root_a = root(a), root_b = root(b);
        parent[maximum(root_a, root_b)] = minimum(root_a, root_b);
    };
    for (const Pair& pair : contacts.pairs) {
        if (pair.table < color_count) tie(pair.slot[0], pair.slot[1]);
    }
    joints.for_each_awake(tie);

    std::vector<Index> labels(movers.awake_end);
    for (Index slot = Movers::first; slot < movers.awake_end; ++slot) labels[slot] = root(slot);
    return labels;
}

}  // namespace rigid::inline v1::detail
