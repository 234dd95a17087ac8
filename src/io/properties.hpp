#pragma once

#include <rigid/io/map.hpp>

#include <cstddef>

#include "io/value.hpp"

namespace rigid::inline v1::io::detail {

[[nodiscard]] std::optional<bool> flag_of(const Property& property);
[[nodiscard]] std::optional<std::int64_t> integer_of(const Property& property);
[[nodiscard]] std::optional<double> number_of(const Property& property);

/// For JSON whose type is not stated.
[[nodiscard]] Property untyped_property(std::string_view name, Value value);

/// Adds those of `base` that `own` lacks, also within classes. `place` is blamed if the copy is past the limit.
void inherit(Properties& own, const Properties& base, Value place);

/// About the bytes that a copy takes.
[[nodiscard]] std::size_t weight_of(const Properties& properties);
[[nodiscard]] std::size_t weight_of(const MapObject& object);

}  // namespace rigid::inline v1::io::detail
