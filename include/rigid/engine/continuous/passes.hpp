#pragma once

#include <rigid/engine/continuous/continuous.hpp>
#include <rigid/engine/events/event_log.hpp>

namespace rigid::inline v1::detail {

/// Reports the sensors that fast bodies went through, and what fast sensors went through. It follows the paths that
/// sweeps have left, and the broadphase must be up to date. Pairs that it marks as begun are added to `began`.
void report_passes(Continuous& continuous, BodyArrays& bodies, Array<Index>& began, const Reporter& reporter,
                   const ContinuousInputs& inputs);

}  // namespace rigid::inline v1::detail
