#pragma once

#include <rigid/geometry/shape.hpp>

#include <vector>

namespace rigid::inline v1::io::detail {

/// The inside of any closed outline by the even-odd rule, which is how Tiled fills it.
Result<std::vector<Shape>> trapezoids_of(Points outline);

}  // namespace rigid::inline v1::io::detail
