#include <rigid/engine/islands/labels.hpp>
#include <rigid/engine/islands/sets.hpp>

#include <numeric>

namespace rigid::inline v1::detail {

std::vector<Index> label_islands(const ObjectStore& objects, const BodyArrays& bodies, const Contacts& contacts,
                                 const Joints& joints) {
    std::vector<Index> parent(objects.bodies.end());
    std::iota(parent.begin(), parent.end(), Index{0});
    const auto root = [&](Index slot) { return root_of_set(parent, bodies.links[slot].body); };
    const auto tie = [&](Index a, Index b, bool /*running*/ = false) {
        if (!bodies.links[a].dynamic || !bodies.links[b].dynamic) return;
        const Index root_a = root(a), root_b = root(b);
        parent[maximum(root_a, root_b)] = minimum(root_a, root_b);
    };
    for (const Pair& pair : contacts.pairs) {
        if (pair.table < color_count) tie(pair.slot[0], pair.slot[1]);
    }
    joints.for_each_awake(tie);

    std::vector<Index> labels(bodies.awake_end);
    for (Index slot = BodyArrays::first; slot < bodies.awake_end; ++slot) labels[slot] = root(slot);
    return labels;
}

}  // namespace rigid::inline v1::detail
