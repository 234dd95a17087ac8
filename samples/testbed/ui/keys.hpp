#pragma once

#include "testbed/ui/workbench.hpp"

namespace rigid::testbed {

/// `key` is one of GLFW's.
void press_key(Workbench& bench, int key, bool repeated);
void release_key(Workbench& bench, int key);
void press_with_control(Workbench& bench, int key, bool shift);
void answer_with_key(Workbench& bench, int key);

}  // namespace rigid::testbed
