// What the loaders and writers of files ask of a world, beyond the public API.
#pragma once

#include <rigid/fwd.hpp>

#include <cstdint>
#include <string_view>

namespace rigid::inline v1::detail {

struct Additions {
    std::uint64_t bodies = 0, joints = 0, pieces = 0;
};

/// For what adds many things through the public API, and must not be refused halfway. Raises what one of those calls
/// would, if the world cannot be changed now or has no room for them all.
void check_room(World& world, std::string_view call_name, const Additions& more);

/// Without linking rigid::particles.
[[nodiscard]] bool has_particles(const World& world, std::string_view call_name);

}  // namespace rigid::inline v1::detail
