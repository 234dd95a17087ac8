#pragma once

#include <rigid/engine/contacts/contacts.hpp>
#include <rigid/engine/contacts/surfaces.hpp>
#include <rigid/engine/contacts/tasks.hpp>
#include <rigid/engine/contacts/touches.hpp>
#include <rigid/engine/parallel/per_part.hpp>
#include <rigid/tuning.hpp>

namespace rigid::inline v1::detail {

/// A manifold whose points are relative to b's centre of mass.
struct Found {
    Manifold manifold;
    float gap = 0;  ///< The pieces are at least this far apart.
};

/// What a stale pair was found to be, where that changes more than its own lanes.
struct Change {
    Index position = 0;  ///< In the list of stale pairs.
    Found found;
};

/// Scratch space and results of the narrowphase.
struct Narrowphase {
    struct Part {
        Memory* memory;
        Array<CollideBatch> batches{route_count, memory};
        Array<Index> neighbors{memory};
        Array<Placed> placed_neighbors{memory};
    };

    Memory* memory;
    Executor& executor;
    ByWidth<NarrowKernels> kernels{};
    std::array<Index, near_table + 1> checked{};  ///< The lanes of each table that this step has seen.
    JoinedList<Index> stale{memory}, lost{memory};
    JoinedList<Change> changes{memory};
    Array<Index> order{memory};
    PerPart<Part> parts{memory};

    Array<Index> disturbed{memory};    ///< Sleeping bodies that something has come to touch.
    Array<Index> began{memory};        ///< Pairs that want events.
    Array<TouchRecord> ended{memory};  ///< Of pairs that owed one.
    int manifolds = 0;                 ///< Computed in this step.

    void begin_step(Contacts& contacts) {
        for (const Index pair : began) contacts.pairs[pair].began_now = false;
        began.clear();
        ended.clear();
        checked = {};
        manifolds = 0;
    }
};

struct NarrowInputs {
    const ObjectStore& objects;
    const Broadphase& broadphase;
    const Tuning& tuning;
};

/// Brings the pairs in play up to date: drops those whose boxes have parted, and collides those that moved too far.
/// Called again in the same step, it takes only those that have woken since.
void update_manifolds(Narrowphase& narrowphase, Contacts& contacts, BodyArrays& bodies, const NarrowInputs& inputs);

}  // namespace rigid::inline v1::detail
