#pragma once

#include <vector>

#include "testbed/ui/workbench.hpp"

namespace rigid::testbed {

/// Where the world is shown: one area of the window, or two of equal size.
[[nodiscard]] std::vector<Aabb> panes(const Workbench& bench);
void show_panels(Workbench& bench);
/// The text over a pane: its title, the canvas's labels and any notice.
void show_captions(const Workbench& bench, std::size_t side, const Aabb& pane, const display::Canvas& canvas);

}  // namespace rigid::testbed
