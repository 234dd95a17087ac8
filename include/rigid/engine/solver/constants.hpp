// The constants of the contact solver. tests/solver/constants_test.cpp has a test for each, which fails without it.
#pragma once

namespace rigid::inline v1::detail::solver_constants {

// Iteration passes a load on slowly, so a large pyramid rings. Each warm start therefore leaks toward its own slow
// average. A plain decay would damp as well, but a steady load would creep for ever. Both are per second.
inline constexpr float leak_rate = 7.2f;
inline constexpr float averaging_rate = 4.2f;

// Impulses are scaled to the length of the next step. But the part of one that stopped a motion does not grow with
// time, and after a very short step it is nearly all of it.
inline constexpr float most_rescaling = 8;

// The corrections of a crowd add up, and would press a body through a wall that is held to the same limit. So a wall
// also undoes what the step has pressed into it, beyond this share of Tuning::max_correction.
inline constexpr float wall_give = 0.5f;

// A few passes carry a correction only a few bodies deep, so a squeezed pile would creep upward for a minute. While a
// body needs correction, it therefore starts from its last one: momentum in the numerical sense, which adds no
// velocity. Like Tuning::max_correction these bound an iteration, whatever time it stands for. They are in slops.
inline constexpr float drift_growth = 0.1f;  ///< Any faster, and a shallow overlap is overshot.
inline constexpr float most_drift = 2;       ///< Any more, and a deep one is.

// Tuning::restitution_threshold lets what is pressed together settle, but a billiard ball must not cling to the
// cushion. So it holds in full only from this acceleration, in m/s². Below that it fades, down to a share at which a
// crowd without gravity still comes to rest.
inline constexpr float firm_press = 1;
inline constexpr float least_threshold = 0.01f;

}  // namespace rigid::inline v1::detail::solver_constants
