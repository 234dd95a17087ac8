#pragma once

#include "cli/console.hpp"

namespace rigid::cli {

/// All of rigid-sim. Returns its exit status.
[[nodiscard]] int run_sim(Arguments arguments, const Console& console);

}  // namespace rigid::cli
