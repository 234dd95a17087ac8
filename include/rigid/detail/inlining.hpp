#pragma once

// Keeps a rare path out of its caller, which is then small enough to be inlined.
#if defined(__GNUC__) || defined(__clang__)
#define RIGID_COLD [[gnu::noinline]]
#else
#define RIGID_COLD __declspec(noinline)
#endif

// Under the sanitizers, forced inlining makes the kernels five times as slow to compile.
#if defined(RIGID_NO_FORCED_INLINING)
#define RIGID_INLINE inline
#elif defined(_MSC_VER) && !defined(__clang__)
#define RIGID_INLINE __forceinline
#else
#define RIGID_INLINE [[gnu::always_inline]] inline
#endif
