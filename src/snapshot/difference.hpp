#pragma once

#include <rigid/snapshot.hpp>

#include "world/state.hpp"

namespace rigid::inline v1::detail {

[[nodiscard]] std::optional<Difference> first_difference(const State& a, const State& b);

}  // namespace rigid::inline v1::detail
