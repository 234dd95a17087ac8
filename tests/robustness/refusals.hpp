// Tables of calls that must be refused.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "robustness/careless.hpp"
#include "support/catch.hpp"
#include "support/function_ref.hpp"

namespace testing {

/// As in "invalid_argument World::add: density is -1".
inline std::string complaint_of(FunctionRef<void()> call) {
    const std::optional<rigid::Error> error = error_from(call);
    return error ? std::string(to_string(error->code())) + ' ' + error->what() : "no error";
}

/// Checks that each call is refused with a message that starts so, and leaves a fingerprint as it was.
class Refusals {
public:
    explicit Refusals(std::function<std::uint64_t()> fingerprint) : fingerprint_(std::move(fingerprint)) {}

    void call(const std::string& start, FunctionRef<void()> attempt,
              rigid::ErrorCode code = rigid::ErrorCode::InvalidArgument) const {
        const std::uint64_t before = fingerprint_();
        INFO(start);
        CHECK_THAT(complaint_of(attempt), StartsWith(std::string(to_string(code)) + ' ' + start));
        CHECK(fingerprint_() == before);
    }
    void number(const std::string& start, const std::vector<float>& values, FunctionRef<void(float)> attempt) const {
        for (std::size_t i = 0; i < values.size(); ++i) {
            CAPTURE(i);
            call(start, [&] { attempt(values[i]); });
        }
    }
    /// With each value as x, and as y.
    void vector(const std::string& start, const std::vector<float>& values,
                FunctionRef<void(rigid::Vec2)> attempt) const {
        number(start, values, [&](float x) { attempt({x, 1}); });
        number(start, values, [&](float y) { attempt({1, y}); });
    }

    /// For a field of a def that `use` takes.
    template <class Def, class Field>
    void field(const std::string& start, const std::vector<float>& values, const Def& good, Field Def::* member,
               std::type_identity_t<FunctionRef<void(const Def&)>> use) const {
        const auto attempt = [&](auto value) {
            Def def = good;
            def.*member = value;
            use(def);
        };
        if constexpr (std::is_assignable_v<Field&, float>) {
            number(start, values, attempt);
        } else {
            vector(start, values, attempt);
        }
    }

private:
    std::function<std::uint64_t()> fingerprint_;
};

/// Not one of its names, though a game can make it with a cast.
template <class Enum>
Enum bad_enum(int value = 9) {
    return static_cast<Enum>(value);
}

}  // namespace testing
