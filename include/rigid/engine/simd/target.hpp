// Between RIGID_BEGIN_TARGET and RIGID_END_TARGET, functions may use more instructions than the build allows.
#pragma once

#define RIGID_PRAGMA(text) _Pragma(#text)

#if defined(__clang__)
#define RIGID_BEGIN_TARGET(name) RIGID_PRAGMA(clang attribute push(__attribute__((target(name))), apply_to = function))
#define RIGID_END_TARGET RIGID_PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define RIGID_BEGIN_TARGET(name) RIGID_PRAGMA(GCC push_options) RIGID_PRAGMA(GCC target(name))
#define RIGID_END_TARGET RIGID_PRAGMA(GCC pop_options)
#else
#define RIGID_BEGIN_TARGET(name)
#define RIGID_END_TARGET
#endif
