#pragma once

#include "testbed/ui/workbench.hpp"

namespace rigid::testbed {

/// `key` is one of GLFW's.
void press_key(Workbench& bench, int key, bool repeated);

}  // namespace rigid::testbed
