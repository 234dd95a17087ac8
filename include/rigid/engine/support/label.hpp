#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rigid::inline v1::detail {

/// An id's index, then how often that has been reused if it has, then the name: `7`, `7.2 "crate"`.
[[nodiscard]] std::string label(std::uint64_t id, std::string_view name = {});

template <class Id>
[[nodiscard]] std::string label(Id id, std::string_view name = {}) {
    return label(static_cast<std::uint64_t>(id), name);
}

}  // namespace rigid::inline v1::detail
