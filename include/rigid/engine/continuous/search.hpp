// Finds where paths meet. A dynamic body is swept against static and kinematic ones, and against dynamic ones if either
// is a bullet. At least one of the two must be fast.
#pragma once

#include <rigid/collision/manifold.hpp>
#include <rigid/collision/placed.hpp>
#include <rigid/engine/continuous/clearings.hpp>
#include <rigid/engine/continuous/crossings.hpp>
#include <rigid/engine/continuous/impact.hpp>
#include <rigid/engine/parallel/executor.hpp>

namespace rigid::inline v1::detail {

struct TimeOfImpactHit {
    CastHit at{.fraction = 1};  ///< Its fraction is of the step, and its normal leads out of the obstacle.
    Index piece = no_index;     ///< Of a dynamic body.
    Index obstacle = no_index;
    std::array<Index, 2> versions{no_index, no_index};  ///< Of the paths of those two.

    [[nodiscard]] TimeOfImpactHit reversed() const {
        return {{at.point, -at.normal, at.fraction}, obstacle, piece, {versions[1], versions[0]}};
    }
    /// A total order, so that it cannot matter in which order hits are found.
    [[nodiscard]] bool before(const TimeOfImpactHit& other) const {
        return at.fraction != other.at.fraction ? at.fraction < other.at.fraction
                                                : std::pair{obstacle, piece} < std::pair{other.obstacle, other.piece};
    }
};

/// Two pieces that touch at some time within the step.
struct SweptContact {
    Index piece = no_index, obstacle = no_index;
    Manifold manifold{};  ///< In world space, from the obstacle.
};

/// Scratch space.
struct SearchSpace {
    Memory* memory;
    Crossings crossings{memory};
    Array<TimeOfImpactHit> first_hits{memory};
    Array<Index> near{memory};
    Array<Placed> neighbors{memory};
    Array<SweptContact> contacts{memory};
    Clearings clearings{memory};
};

struct ContinuousInputs {
    const ObjectStore& objects;
    const Broadphase& broadphase;
    const Tuning& tuning;
    float dt;

    [[nodiscard]] float short_travel() const { return 10 * tuning.contact_margin; }
};

/// The broadphase must hold the boxes from the start of the step. Hits are appended to the list that is given.
class HitSearch {
public:
    /// `fast` are sorted slots.
    HitSearch(SearchSpace& space, const Paths& paths, const Contacts& contacts, const ContinuousInputs& inputs,
              std::span<const Index> fast, Executor& executor);

    /// The first of each of these slots.
    void against_statics(std::span<const Index> slots, Array<TimeOfImpactHit>& hits) const;
    [[nodiscard]] TimeOfImpactHit against_statics(Index slot, Index part = 0) const;
    /// All that are between moving bodies, some twice.
    void among_movers(Array<TimeOfImpactHit>& hits) const;
    /// The hits of a body that has taken a new leg.
    void follow(Index slot, Array<TimeOfImpactHit>& hits) const;

    /// What a body touches at this time, of all that it is swept against. It lasts until the next call.
    [[nodiscard]] std::span<const SweptContact> contacts_at(Index slot, float time) const;

    [[nodiscard]] Index body_of(Index piece) const { return objects_.pieces[piece].body; }
    [[nodiscard]] Index slot_of(Index piece) const { return bodies_.slot_of[body_of(piece)]; }

private:
    [[nodiscard]] bool are_swept(Index slot, Index other) const;
    [[nodiscard]] bool can_block(Index piece, Index other) const;
    [[nodiscard]] bool is_in_the_clear(Index slot, Index part) const;
    [[nodiscard]] bool is_alone(Index slot) const;
    [[nodiscard]] Aabb path_box(Index piece, const Leg& leg) const;
    [[nodiscard]] TimeOfImpactHit impact(Index piece, const Leg& leg, Index obstacle, const Leg& obstacle_leg) const;
    [[nodiscard]] float safe_travel(Index slot) const {
        return bodies_.links[slot].dynamic ? bodies_.form[slot].safe_travel : unlimited;
    }
    template <class Skip>
    void against_movers(Index slot, Array<TimeOfImpactHit>& hits, const Skip& skip) const;
    void add_contacts(Index piece, float time) const;

    SearchSpace& space_;
    const Paths& paths_;
    const Contacts& contacts_;
    const ContinuousInputs& in_;
    const ObjectStore& objects_;
    const BodyArrays& bodies_;
    std::span<const Index> fast_;
    Executor& executor_;
    bool any_movers_;
};

}  // namespace rigid::inline v1::detail
