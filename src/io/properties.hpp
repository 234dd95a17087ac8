#pragma once

#include <rigid/io/map.hpp>

#include <cstddef>

#include "io/value.hpp"

namespace rigid::inline v1::io::detail {

// As the getters of Properties. Null holds nothing.
[[nodiscard]] std::optional<std::string_view> text_of(const Property* property);
[[nodiscard]] std::optional<bool> flag_of(const Property* property);
[[nodiscard]] std::optional<std::int64_t> integer_of(const Property* property);
[[nodiscard]] std::optional<double> number_of(const Property* property);

/// For JSON whose type is not stated.
[[nodiscard]] Property untyped_property(std::string_view name, Value value);

// `place` is blamed if the properties then take too much memory.
void append(Properties& properties, Property property, Value place);
/// Adds those of `base` that `own` lacks, also within classes.
void inherit(Properties& own, const Properties& base, Value place);

/// About the bytes that a copy takes.
[[nodiscard]] std::size_t weight_of(const Properties& properties);
[[nodiscard]] std::size_t weight_of(const std::vector<std::string>& tags);
[[nodiscard]] std::size_t weight_of(const MapObject& object);

}  // namespace rigid::inline v1::io::detail
