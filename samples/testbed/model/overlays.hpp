// What the testbed draws over a world.
#pragma once

#include "display/canvas.hpp"
#include "testbed/model/session.hpp"

namespace rigid::testbed {

inline constexpr Color highlight{255, 255, 255, 150};
inline constexpr Color tension_color{245, 85, 75}, compression_color{80, 150, 255}, breaking_color{255, 230, 70};

/// The size of a small mark, in the world.
[[nodiscard]] float mark_size(const display::Canvas& canvas);
void draw_outline(display::Canvas& canvas, const Aabb& box, Color color);
void draw_selection(display::Canvas& canvas, const Run& run, Selection selection);
/// A rod's colour grows with its share of the greatest load. A ring grows as a joint nears breaking.
void draw_joint_loads(display::Canvas& canvas, const World& world);
/// Marks the bodies that the other world lacks, or has elsewhere or moving otherwise.
void draw_differences(display::Canvas& canvas, const World& world, const World& other);

}  // namespace rigid::testbed
