// Catch2 2 is a single header, and this is the one file that compiles its runner. Catch2 3 brings its own.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
