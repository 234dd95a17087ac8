#pragma once

#include <rigid/engine/broadphase/band.hpp>

namespace rigid::inline v1::detail {

/// A band whose entries are sorted but whose columns are out of date.
struct PruneTask {
    Band& band;
    const Aabb* boxes;  ///< By proxy, as is `previous`.
    const Aabb* previous;
    BoxColumns& scratch;
    Array<ProxyPair>& pairs;
};

using PruneKernel = void (*)(const PruneTask&);

/// Looks up the boxes of a run of entries, for a gather.
struct BoxesOf {
    const Aabb* boxes;
    const Entry* entries;
    RIGID_INLINE const Aabb& operator[](Index lane) const { return boxes[proxy_of(entries[lane])]; }
};

}  // namespace rigid::inline v1::detail
