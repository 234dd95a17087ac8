// Every kernel is written once, as a template over a Real of some width, and compiled for each instruction set. They
// use only operations that IEEE 754 rounds exactly, lane by lane, so all give the same bits.
#pragma once

#include <rigid/simd.hpp>

#include "broadphase/sweep_task.hpp"
#include "contacts/tasks.hpp"
#include "simd/baseline.hpp"
#include "solver/tasks.hpp"

namespace rigid::inline v1::detail {

struct Kernels {
    SweepKernel sweep_band;
    NarrowKernels narrow;
    SolverKernels solver;
};

extern const Kernels scalar_kernels;
extern const Kernels baseline_kernels;  ///< SSE2, NEON or WASM SIMD.
#ifdef RIGID_X86
extern const Kernels avx2_kernels;
#endif

/// What Auto stands for, or else `simd` itself.
[[nodiscard]] Simd resolved(Simd simd);
/// It must be supported.
[[nodiscard]] const Kernels& kernels_for(Simd simd);

}  // namespace rigid::inline v1::detail
