// One load under way: its first error, and how much of its limits is left.
#pragma once

#include <rigid/io/files.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "io/text.hpp"

namespace rigid::inline v1::io::detail {

/// What is left of one of the Limits.
struct Allowance {
    std::string_view name;
    std::size_t limit = 0;
    std::size_t used = 0;

    [[nodiscard]] std::size_t left() const { return limit - used; }
    [[nodiscard]] bool take(std::size_t amount) {
        if (amount > left()) return false;
        used += amount;
        return true;
    }
};

[[nodiscard]] inline std::string past_limit(std::string_view name, std::size_t limit) {
    return "goes past Limits::" + std::string(name) + ", which is " + std::to_string(limit);
}

/// Beyond these a Tree's 32-bit offsets, or the stack, would not do.
[[nodiscard]] inline Limits capped(Limits limits) {
    limits.bytes = std::min(limits.bytes, std::size_t{1} << 30U);
    limits.cells = std::min(limits.cells, std::size_t{1} << 28U);
    limits.nesting = std::min<std::size_t>(limits.nesting, 256);
    limits.reference_depth = std::min<std::size_t>(limits.reference_depth, 32);
    return limits;
}

/// Readers go on after a failure, with default values, and their loops end at once. So they need neither exceptions nor
/// a test after each field.
class Load {
public:
    explicit Load(const Limits& given)
        : limits(capped(given)),
          bytes{"bytes", limits.bytes},
          expanded_bytes{"expanded_bytes", limits.expanded_bytes},
          cells{"cells", limits.cells},
          values{"values", limits.values} {}

    Limits limits;
    Allowance bytes, expanded_bytes, cells, values;

    [[nodiscard]] bool failed() const { return error_.has_value(); }
    [[nodiscard]] const Error& error() const { return *error_; }
    void fail(ErrorCode code, const std::string& message) {
        if (!error_) error_.emplace(code, without_controls(message));
    }
    /// Adds to the message of a failure, on the way out.
    void add_context(std::string_view context) {
        if (error_) error_ = Error(error_->code(), error_->what() + without_controls(context));
    }

    template <class T>
    Result<T> finish(T value) const {
        if (error_) return *error_;
        return Result<T>(std::move(value));
    }

private:
    std::optional<Error> error_;
};

}  // namespace rigid::inline v1::io::detail
