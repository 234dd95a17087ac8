// Shapes that change: booleans, slicing and shattering, tracing pictures, and terrain. Link rigid::cutting.
#pragma once

#include <rigid/cutting/booleans.hpp>
#include <rigid/cutting/split.hpp>
#include <rigid/cutting/terrain.hpp>
#include <rigid/cutting/trace.hpp>
