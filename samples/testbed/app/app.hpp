#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "testbed/app/input.hpp"
#include "testbed/app/window.hpp"
#include "testbed/render/renderer.hpp"

namespace rigid::testbed {

struct Showing {
    std::optional<int> frames{};              ///< Each is then one step, whatever the clock says.
    std::optional<std::string> screenshot{};  ///< Of the last of those.
    std::ostream* trace = nullptr;
};

class App {
public:
    App(int width, int height, bool vertical_sync) : window_(width, height, vertical_sync) {}

    /// Returns false if the user quit before the last frame.
    bool run(Workbench& bench, const Showing& showing);

private:
    void handle_input(Workbench& bench);
    void paint(Workbench& bench);

    Window window_;
    Renderer renderer_;
    Canvas canvas_;
    Input input_;
};

}  // namespace rigid::testbed
