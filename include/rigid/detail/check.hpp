// How the header-only modules check their arguments. They compile under a game's flags, so NaN is found by its bits.
#pragma once

#include <rigid/detail/words.hpp>
#include <rigid/error.hpp>
#include <rigid/limits.hpp>
#include <rigid/math/aabb.hpp>

#include <string>
#include <string_view>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// A public call under way, which checks its arguments before it changes anything.
struct Check {
    std::string_view call;
    /// For data from outside, where a fault is no misuse: checks then put the first here, and return.
    std::string* noted = nullptr;

    [[noreturn]] void fail(ErrorCode code, std::string_view problem) const {
        raise({code, std::string(call) + ": " + std::string(problem)});
    }
    void require(bool holds, std::string_view problem) const {
        if (holds) return;
        if (noted == nullptr) fail(ErrorCode::InvalidArgument, problem);
        if (noted->empty()) *noted = problem;
    }
    void refuse(std::string_view field, const std::string& value, const std::string& rule) const {
        require(false, std::string(field) + " is " + value + "; " + rule);
    }

    void within(std::string_view field, float value, float lowest, float highest) const {
        if (!is_within(value, lowest, highest)) refuse(field, in_words(value), "it must be " + span(lowest, highest));
    }
    void within(std::string_view field, Vec2 value, float lowest, float highest) const {
        if (!is_within(value.x, lowest, highest) || !is_within(value.y, lowest, highest))
            refuse(field, in_words(value), "both must be " + span(lowest, highest));
    }
    void count(std::string_view field, int value, int lowest, int highest) const {
        if (value >= lowest && value <= highest) return;
        refuse(field, std::to_string(value),
               "it must be from " + std::to_string(lowest) + " to " + std::to_string(highest));
    }
    template <class Enum>
    void one_of(std::string_view field, Enum value, Enum last) const {
        count(field, static_cast<int>(value), 0, static_cast<int>(last));
    }
    void not_negative(std::string_view field, float value, float highest = max_magnitude) const {
        if (!is_within(value, 0, unlimited))
            return refuse(field, in_words(value), "it must be finite and not negative");
        within(field, value, 0, highest);
    }
    void finite(std::string_view field, float value, float bound = max_magnitude) const {
        within(field, value, -bound, bound);
    }
    void finite(std::string_view field, Vec2 value, float bound = max_magnitude) const {
        within(field, value, -bound, bound);
    }
    void position(std::string_view field, Vec2 value) const { finite(field, value, max_coordinate); }
    void angle(std::string_view field, float value) const { finite(field, value, 1e6f); }
    /// It may have no area.
    void box(std::string_view field, const Aabb& value, float bound = unlimited) const {
        const auto in_bounds = [&](Vec2 at) {
            return is_within(at.x, -bound, bound) && is_within(at.y, -bound, bound);
        };
        if (in_bounds(value.min) && in_bounds(value.max) && value.min.x <= value.max.x && value.min.y <= value.max.y)
            return;
        refuse(field, in_words(value.min) + " to " + in_words(value.max),
               "its min must not exceed its max, and all must be " + span(-bound, bound));
    }

private:
    [[nodiscard]] static bool is_within(float value, float lowest, float highest) {
        return is_finite(value) && value >= lowest && value <= highest;
    }
    [[nodiscard]] static std::string span(float lowest, float highest) {
        return "from " + in_words(lowest) + " to " + in_words(highest);
    }
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
