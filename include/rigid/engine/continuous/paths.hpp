// The paths of bodies over one step. Time runs from 0 to 1.
#pragma once

#include <rigid/collision/time_of_impact.hpp>
#include <rigid/engine/model/body_arrays.hpp>

namespace rigid::inline v1::detail {

/// A moving body's path over the last step, taken as straight.
[[nodiscard]] RIGID_INLINE Sweep sweep_of(const BodyArrays& bodies, Index slot) {
    const Center &from = bodies.previous[slot], &to = bodies.center[slot];
    return {bodies.form[slot].local_center, from.position, from.heading.angle, to.position - from.position,
            (to.heading.angle - from.heading.angle) + (to.heading.turns - from.heading.turns) * (2 * pi)};
}

/// A steady motion from `start` to the end of the step. Its centre is the centre of mass, or for a body that swings
/// about a joint, that joint.
struct Leg {
    Sweep sweep{};
    float start = 0;
    float offset = 0;  ///< Of its centre from the centre of mass.

    [[nodiscard]] float share_at(float time) const { return start < 1 ? (time - start) / (1 - start) : 0; }
    [[nodiscard]] Transform frame_at(float time) const { return transform_at(sweep, share_at(time)); }
    [[nodiscard]] Sweep between(float from, float to) const {
        const float first = share_at(from), share = to < 1 ? share_at(to) - first : 1 - first;
        return {sweep.local_center, sweep.center + first * sweep.translation, sweep.angle + first * sweep.turn,
                share * sweep.translation, share * sweep.turn};
    }
    /// How far the body would carry a point over a whole step, at the rate that it has at this time.
    [[nodiscard]] Vec2 motion_of(Vec2 point, float time) const {
        const Vec2 arm = point - (sweep.center + share_at(time) * sweep.translation);
        return start < 1 ? (sweep.translation + sweep.turn * perp(arm)) / (1 - start) : Vec2{};
    }
    /// The most that a point of a body moves.
    [[nodiscard]] float travel(const Form& form) const {
        return length(sweep.translation) + absolute(sweep.turn) * (form.core_reach + offset);
    }
};

/// What has happened to a body in this step.
struct Detours {
    int impacts = 0, waits = 0;
    Index carrier = no_index;  ///< The body that it rides with.
    Vec2 blocked{};            ///< The normal of the static surface at which it waited last.
};

/// The legs that impacts have added to paths. Scratch space.
struct Turns {
    struct Turn {
        Leg leg{};
        Index body = no_index, previous = no_index;
        Detours detours{};
    };

    Memory* memory;
    Array<Turn> turns{memory};
    Array<Index> last{memory};  ///< By body; no_index if its path is straight.

    void clear() {
        for (const Turn& turn : turns) last[turn.body] = no_index;
        turns.clear();
    }
};

struct Paths {
    const ObjectStore& objects;
    const BodyArrays& bodies;
    const Turns& turns;
    float ahead = 0;  ///< The length of the coming step, for a forecast. If zero, they are the paths of the last step.

    /// Changes whenever the body's path does.
    [[nodiscard]] Index version(Index body) const { return turns.turns.empty() ? no_index : turns.last[body]; }
    [[nodiscard]] Detours detours(Index body) const {
        return version(body) == no_index ? Detours{} : turns.turns[version(body)].detours;
    }
    /// The last one.
    [[nodiscard]] RIGID_INLINE Leg leg(Index body) const {
        return version(body) == no_index ? first_leg(body) : turns.turns[version(body)].leg;
    }
    /// visit(leg, the time at which it was left), from the last to the first.
    template <class Visit>
    void for_each_leg(Index body, Visit visit) const {
        if (version(body) == no_index) return visit(first_leg(body), 1.f);
        float end = 1;
        for (Index turn = version(body); turn != no_index; turn = turns.turns[turn].previous)
            visit(turns.turns[turn].leg, std::exchange(end, turns.turns[turn].leg.start));
    }

    /// Holds a moving body all along its last leg, and costs much less than that leg.
    [[nodiscard]] Aabb rough_box(Index slot, Vec2& translation) const;
    /// Holds a piece of a moving body all along a leg. `start` must hold it at the beginning.
    [[nodiscard]] Aabb swept_box(Index piece, const Leg& leg, const Aabb& start) const;
    [[nodiscard]] Aabb swept_box(Index piece, const Leg& leg) const {
        return swept_box(piece, leg, bounds(objects.pieces[piece].piece(), transform_at(leg.sweep, 0)));
    }

private:
    [[nodiscard]] RIGID_INLINE Leg first_leg(Index body) const {
        const Index slot = bodies.slot_of[body];
        return slot == 0 || ahead > 0 || bodies.links[slot].jointed ? any_first_leg(body) : Leg{sweep_of(bodies, slot)};
    }
    [[nodiscard]] Leg any_first_leg(Index body) const;
};

/// Adds a leg to a moving body's path, and puts the body at its end.
void add_leg(Turns& turns, const ObjectStore& objects, BodyArrays& bodies, Index body, Leg leg, const Detours& detours);

}  // namespace rigid::inline v1::detail
