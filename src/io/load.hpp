// One load under way: its first error, and how much of its limits is left.
#pragma once

#include <rigid/io/files.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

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

[[nodiscard]] std::string past_limit(std::string_view name, std::size_t limit);

/// Readers go on after a failure, with default values, and their loops end at once. So they need neither exceptions nor
/// a test after each field.
class Load {
public:
    explicit Load(const Limits& given)
        : limits(given),
          expanded_bytes{"expanded_bytes", given.expanded_bytes},
          cells{"cells", given.cells},
          values{"values", given.values} {}

    Limits limits;
    Allowance expanded_bytes, cells, values;

    [[nodiscard]] bool failed() const { return error_.has_value(); }
    [[nodiscard]] const Error& error() const { return *error_; }
    void fail(ErrorCode code, const std::string& message) {
        if (!error_) error_.emplace(code, message);
    }
    /// Adds to the message of a failure, on the way out.
    void add_context(std::string_view context) {
        if (error_) error_ = Error(error_->code(), error_->what() + std::string(context));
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
