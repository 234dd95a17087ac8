// All of rigid but rigid::io, for a game that does not link the CMake target. Include it in one source file of its own,
// before any other header of rigid. It needs fmt's headers. Like the target, it gives the same bits everywhere.
// Define RIGID_WITH_CUTTING or RIGID_WITH_PARTICLES before it to have those modules too.
#pragma once

#ifdef RIGID_VERSION_STRING
#error "rigid: include <rigid/implementation.hpp> before any other header of rigid, best in a source file of its own"
#endif

// These change the meaning of the standard headers too, so no pragma can undo them.
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "rigid: compile this file without -ffast-math, -Ofast or /fp:fast; add -fno-fast-math or /fp:precise after them"
#endif
#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "rigid: the x87 rounds floats to 80 bits; compile this file with -msse2 -mfpmath=sse"
#endif

// What cmake/float_math.cmake does with flags. It holds to the end of the file, where templates are instantiated.
#if defined(__clang__)
#pragma clang fp contract(off) reassociate(off)
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#if defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__)
#pragma GCC optimize("no-tree-vectorize", "no-tree-slp-vectorize", "no-tree-loop-vectorize")
#endif
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#undef RIGID_FLAVOR
#define RIGID_FLAVOR core

#ifndef FMT_HEADER_ONLY
#define FMT_HEADER_ONLY
#endif

#include <rigid/engine/support/float_probe.ipp>
#include <rigid/engine/units/api.ipp>
#include <rigid/engine/units/arcade.ipp>
#include <rigid/engine/units/exact.ipp>
#include <rigid/engine/units/stages.ipp>
#include <rigid/engine/units/state.ipp>
#include <rigid/engine/units/toolkit.ipp>
#ifdef RIGID_WITH_CUTTING
#include <rigid/engine/units/cutting.ipp>
#endif
#ifdef RIGID_WITH_PARTICLES
#include <rigid/engine/units/particles.ipp>
#endif

#include <rigid/engine/units/kernels.ipp>
