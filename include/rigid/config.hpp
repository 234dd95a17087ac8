#pragma once

#define RIGID_VERSION_STRING "0.2.0"

// Inline functions that compute with floats live in an inline namespace of this name, and the library is compiled with
// another. The linker therefore cannot hand the engine a copy that was compiled with a game's -ffast-math.
#ifndef RIGID_FLAVOR
#define RIGID_FLAVOR game
#endif
