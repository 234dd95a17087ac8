// Events of touches that came about within the step. The broadphase must be up to date. Pairs that are marked as begun
// are added to `began`.
#pragma once

#include <rigid/engine/continuous/continuous.hpp>
#include <rigid/engine/events/event_log.hpp>

namespace rigid::inline v1::detail {

void report_rebounds(Continuous& continuous, BodyArrays& bodies, Array<Index>& began, const Reporter& reporter,
                     const ContinuousInputs& inputs);

/// The sensors that fast bodies went through, and what fast sensors went through.
void report_passes(Continuous& continuous, BodyArrays& bodies, Array<Index>& began, const Reporter& reporter,
                   const ContinuousInputs& inputs, std::span<const Index> fast);

}  // namespace rigid::inline v1::detail
