#pragma once

#include <string>

namespace rigid::bench {

/// What a rollback costs for 1,035 stacked boxes, alone and beside a large level.
[[nodiscard]] std::string snapshots_report(int repeats);

}  // namespace rigid::bench
