#pragma once

#include "cli/showing.hpp"
#include "display/renderer.hpp"
#include "display/window.hpp"
#include "testbed/app/input.hpp"

namespace rigid::testbed {

class App {
public:
    explicit App(const cli::Showing& showing);

    /// Returns false if the user quit before the last frame.
    bool run(Workbench& bench, const cli::Showing& showing);

private:
    void handle_input(Workbench& bench);
    void paint(Workbench& bench);

    display::Window window_;
    display::Renderer renderer_;
    display::Canvas canvas_;
    Input input_;
};

}  // namespace rigid::testbed
