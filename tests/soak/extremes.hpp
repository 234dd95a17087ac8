// Scenes that are legal but far from sensible.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace soak {

struct Extreme {
    std::string_view name;
    /// Throws Mismatch. Its counts are divided by `thinning`: the soak plays it in full, and the tests at a tenth.
    std::function<void(int thinning)> play;
};

[[nodiscard]] std::vector<Extreme> extremes();

}  // namespace soak
