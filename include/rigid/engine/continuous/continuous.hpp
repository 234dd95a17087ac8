// Continuous collision. A body is fast if it moves far for its size.
//
// Before the solver, a forecast finds the first impact of each jointed body and each bullet, and makes it a contact at
// a distance. So the solver takes that impact within the step, with all that shares it.
//
// After the solver, the paths that bodies took are swept, and their impacts are played in order of time. A lone body
// rebounds from what it cannot move, and goes on for the rest of the step. Any other waits at the impact with its
// velocity, and the next step stops or bounces it.
#pragma once

#include <rigid/engine/continuous/rebound.hpp>
#include <rigid/engine/continuous/search.hpp>

namespace rigid::inline v1::detail {

/// A contact that will be made within the step. Its points are relative to the piece's centre of mass at that time, and
/// their separations are as the step begins.
struct ForeseenContact : SweptContact {
    Vec2 center{}, obstacle_center{};
};

/// A body that waits with one that it is jointed to.
struct HeldBody {
    Index slot = 0;
    float share = 0;      ///< Of the rest of its path that it loses.
    Transform planned{};  ///< Where it would have ended.
};

/// Scratch space and results.
struct Continuous {
    Memory* memory;
    Executor& executor;
    SearchSpace search{memory};
    Turns turns{memory};
    Array<std::uint64_t> candidates{memory};  ///< For passes: a piece of a sensor, then its visitor.
    Array<TimeOfImpactHit> hits{memory};
    Array<Index> fast{memory}, jointed{memory};  ///< Slots.
    Array<float> first_impact{memory};           ///< By slot. Unlimited between uses.
    Array<ForeseenContact> foreseen{memory};
    Array<StruckPoint> struck{memory};  ///< In all rebounds of the step.
    Array<HeldBody> held_back{memory};
    Array<Index> diverted{memory};  ///< Bodies, sorted. The caller must wake them, and give them new boxes.
};

/// Fills `foreseen`. The caller wakes their dynamic bodies, and calls add_foreseen_contacts after the narrowphase.
void forecast_impacts(Continuous& continuous, const BodyArrays& bodies, const Contacts& contacts,
                      const ContinuousInputs& inputs, bool any_joints);
/// Adds the pairs that want events to `began`. Their boxes may not overlap yet.
void add_foreseen_contacts(const Continuous& continuous, BodyArrays& bodies, Contacts& contacts, Array<Index>& began,
                           const ContinuousInputs& inputs);
/// After the solver: those that bore no load never touched.
void drop_missed_contacts(BodyArrays& bodies, Contacts& contacts);

/// `fast` are sorted slots. The broadphase must still hold the boxes from before the step.
void solve_continuous(Continuous& continuous, BodyArrays& bodies, const Contacts& contacts,
                      const ContinuousInputs& inputs, std::span<const Index> fast, const Motion* start_velocity);

}  // namespace rigid::inline v1::detail
