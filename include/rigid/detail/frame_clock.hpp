#pragma once

#include <rigid/math/scalar.hpp>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// Turns the time of frames into fixed steps.
struct FrameClock {
    double steps_owed = 0;
    float alpha = 1;

    [[nodiscard]] constexpr int take_due_steps(float frame_seconds, float hz, int max_steps) {
        // The allowance lets a frame of 1 / 60.f be exactly one step, however it was rounded.
        const double due = steps_owed + static_cast<double>(frame_seconds) * static_cast<double>(hz);
        const int steps = static_cast<int>(minimum(due + 1e-4, static_cast<double>(max_steps)));
        steps_owed = due - steps < 1 ? due - steps : 0;
        alpha = maximum(static_cast<float>(steps_owed), 0.f);
        return steps;
    }
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
