// Every kernel is written once, as a template over a Real of some width, and compiled for each instruction set. They
// use only operations that IEEE 754 rounds exactly, lane by lane, so all give the same bits.
#pragma once

#include <rigid/engine/broadphase/box_task.hpp>
#include <rigid/engine/broadphase/prune_task.hpp>
#include <rigid/engine/contacts/tasks.hpp>
#include <rigid/engine/simd/baseline.hpp>
#include <rigid/engine/simd/by_width.hpp>
#include <rigid/engine/solver/tasks.hpp>
#include <rigid/simd.hpp>

namespace rigid::inline v1::detail {

struct Kernels {
    PruneKernel sweep_and_prune;
    BoxKernels boxes;
    NarrowKernels narrow;
    SolverKernels solver;
};

extern const Kernels scalar_kernels;
extern const Kernels baseline_kernels;  ///< SSE2, NEON or WASM SIMD.
#ifdef RIGID_X86
extern const Kernels avx2_kernels, avx512_kernels;
#endif

/// What Auto stands for, or else `simd` itself.
[[nodiscard]] Simd resolved(Simd simd);
/// It must be supported.
[[nodiscard]] ByWidth<Kernels> kernels_for(Simd simd);

}  // namespace rigid::inline v1::detail
