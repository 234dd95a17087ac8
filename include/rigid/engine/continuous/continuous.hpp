// A body that moved far for its size is swept from its old pose to its new one, and put back to where it first met
// something solid. It keeps its velocity, so the contact that it has in the next step stops or bounces it.
#pragma once

#include <rigid/engine/contacts/contacts.hpp>
#include <rigid/engine/continuous/crossings.hpp>
#include <rigid/engine/parallel/executor.hpp>
#include <rigid/tuning.hpp>

namespace rigid::inline v1::detail {

struct TimeOfImpactHit {
    CastHit at{.fraction = 1};  ///< Its normal leads out of the obstacle.
    Index piece = no_index, obstacle = no_index;

    /// A total order, so that it cannot matter in which order hits are found.
    [[nodiscard]] bool before(const TimeOfImpactHit& other) const {
        return at.fraction != other.at.fraction ? at.fraction < other.at.fraction
                                                : std::pair{obstacle, piece} < std::pair{other.obstacle, other.piece};
    }
};

/// Scratch space.
struct Continuous {
    Memory* memory;
    Executor& executor;
    Array<TimeOfImpactHit> first_hits{memory};  ///< Of each fast body.
    Array<TimeOfImpactHit> meetings{memory};
    Array<TimeOfImpactHit> shoves{memory};  ///< Meetings in which the obstacle dominates.
    Array<Index> disturbed{memory};         ///< Sleeping bodies that were shoved. The caller wakes and clears them.
    Crossings crossings{memory};

    /// By slot, a box that holds nothing static. That is true of the place, whichever body has the slot by now.
    Array<Aabb> clearings{memory};
    std::uint64_t static_edits = 0;  ///< When they were found.
};

struct ContinuousInputs {
    const ObjectStore& objects;
    const Contacts& contacts;
    const Broadphase& broadphase;
    const Tuning& tuning;
    std::span<const Index> fast;  ///< Slots, sorted.
    float dt;
};

/// Every fast dynamic body against statics, and bullets against moving bodies too. The broadphase must still hold the
/// boxes from before the step. A body that is put somewhere off its path is added to `enlarged`, which stays sorted.
void solve_continuous(Continuous& continuous, BodyArrays& bodies, Array<Index>& enlarged,
                      const ContinuousInputs& inputs);

}  // namespace rigid::inline v1::detail
