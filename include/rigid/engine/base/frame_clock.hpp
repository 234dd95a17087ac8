#pragma once

#include <rigid/math/scalar.hpp>

namespace rigid::inline v1::detail {

/// How one call of step() or update() lies among the steps. Shares are of one step.
struct FrameSteps {
    int count = 1;
    double first_share = 1;  ///< Of the first step; the rest of it belongs to earlier frames.
    double leftover = 0;     ///< Of the step that a later frame will complete.
};

/// Turns the time of frames into fixed steps.
struct StepClock {
    double steps_owed = 0;
    float alpha = 1;
    FrameSteps frame{};  ///< The call under way.
    int steps_left = 0;  ///< Of that call.

    [[nodiscard]] bool in_first_step() const { return steps_left == frame.count; }

    [[nodiscard]] FrameSteps take_due_steps(float frame_seconds, float hz, int max_steps) {
        // A frame of 1 / 60.f is exactly one step, and two of 1 / 120.f make one, however they were rounded.
        double length = static_cast<double>(frame_seconds) * static_cast<double>(hz);
        const auto whole = static_cast<double>(static_cast<int>(minimum(length + 0.5, 1e9)));
        if (absolute(length - whole) < 1e-6 * whole) length = whole;
        const double before = steps_owed, due = before + length;
        const int steps = static_cast<int>(minimum(due + 1e-4, static_cast<double>(max_steps)));
        steps_owed = due - steps < 1 ? due - steps : 0;
        alpha = maximum(static_cast<float>(steps_owed), 0.f);
        return {steps, 1 - before, steps > 0 ? steps_owed : steps_owed - before};
    }
};

}  // namespace rigid::inline v1::detail
