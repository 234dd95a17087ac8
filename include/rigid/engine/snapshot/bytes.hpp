// A world as portable bytes. docs/determinism.md describes the format.
#pragma once

#include <rigid/engine/world/state.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rigid::inline v1::detail {

[[nodiscard]] std::vector<std::byte> encode(const State& state, bool with_caches);
/// Into a new world. Returns what is wrong with the bytes, if anything is; the world is then only fit to be destroyed.
[[nodiscard]] std::optional<std::string> decode(std::span<const std::byte> bytes, State& state, bool with_caches);

}  // namespace rigid::inline v1::detail
