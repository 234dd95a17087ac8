// A body that moved far for its size is swept from its old pose to its new one, and put back to where it first met
// something solid. It keeps its velocity, so the contact that it has in the next step stops or bounces it.
#pragma once

#include <rigid/tuning.hpp>

#include "broadphase/broadphase.hpp"
#include "model/movers.hpp"

#include <span>

namespace rigid::inline v1::detail {

/// The broadphase must still hold the boxes from before the step.
void sweep_fast_bodies(Movers& movers, std::span<const Index> fast, const Catalog& catalog,
                       const Broadphase& broadphase, const Tuning& tuning, float dt);

}  // namespace rigid::inline v1::detail
