// The benchmark's table, in Markdown.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "measure.hpp"

namespace rigid::bench {

struct Row {
    std::string_view scene{};
    Measurement ours{};
    std::optional<Measurement> box2d{};
};

[[nodiscard]] std::string table_head(bool with_box2d);
[[nodiscard]] std::string table_row(const Row& row);
/// The geometric mean and the least of the ratios. Every row must have Box2D's measurement.
[[nodiscard]] std::string comparison(std::span<const Row> rows);

}  // namespace rigid::bench
