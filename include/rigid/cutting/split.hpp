#pragma once

#include <rigid/body.hpp>
#include <rigid/cutting/booleans.hpp>

#include <vector>

namespace rigid::inline v1 {

/// Those of its colliders that have an area and are not sensors, in its own frame.
[[nodiscard]] std::vector<Shape> solid_shapes(Body body);

/// Replaces a body by one for each of the pieces, which are in its own frame. Returns them in that order.
///
/// They keep its settings, name and user data, and move as those parts of it did. A piece of a body with several solid
/// colliders gets its share of each, with that one's material. A joint goes to the piece nearest to its anchor, and
/// keeps its handle. A sensor or a line goes whole to the nearest piece. A mass that was set by hand is shared out.
///
/// A piece that is thinner than the world's Tuning::slop gets no body, but joins the nearest one that is thicker.
std::vector<Body> split(Body body, ShapeList pieces);

}  // namespace rigid::inline v1
