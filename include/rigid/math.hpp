#pragma once

#include <rigid/math/aabb.hpp>
#include <rigid/math/angle.hpp>
#include <rigid/math/rng.hpp>
#include <rigid/math/rot.hpp>
#include <rigid/math/scalar.hpp>
#include <rigid/math/transform.hpp>
#include <rigid/math/vec2.hpp>
