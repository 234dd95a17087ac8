#pragma once

#include <rigid/detail/inlining.hpp>
#include <rigid/error.hpp>
#include <rigid/limits.hpp>
#include <rigid/math/aabb.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace rigid::inline v1::detail {

/// A public call under way, which checks its arguments before it changes anything. Comparisons are written so that NaN
/// fails them.
struct Call {
    std::string_view name;
    /// For data from outside, where a fault is no misuse: checks then put the first here, and return.
    std::string* noted = nullptr;
    mutable bool refused = false;  ///< It has raised an Error, and so has changed nothing.

    [[noreturn]] void fail(ErrorCode code, std::string_view problem) const;
    void complain(std::string_view problem) const;
    void refuse(std::string_view field, float value, std::string_view rule) const;

    void require(bool holds, std::string_view problem) const {
        if (!holds) complain(problem);
    }
    void within(std::string_view field, float value, float lowest, float highest) const {
        if (!(value >= lowest && value <= highest)) refuse_range(field, value, lowest, highest);
    }
    void within(std::string_view field, int value, int lowest, int highest) const {
        within(field, static_cast<float>(value), static_cast<float>(lowest), static_cast<float>(highest));
    }
    void finite(std::string_view field, float value) const { within(field, value, -max_magnitude, max_magnitude); }
    RIGID_INLINE void finite(std::string_view field, Vec2 value) const { bounded(field, value, max_magnitude); }
    void position(std::string_view field, Vec2 value) const { bounded(field, value, max_coordinate); }
    void not_negative(std::string_view field, float value, float highest = max_magnitude) const {
        if (!(value >= 0 && value <= unlimited)) refuse(field, value, "finite and not negative");
        within(field, value, 0.f, highest);
    }
    void positive(std::string_view field, float value) const {
        if (!(value > 0 && value <= unlimited)) refuse(field, value, "finite and positive");
        within(field, value, 1 / max_magnitude, max_magnitude);
    }
    void box(std::string_view field, const Aabb& area) const;  ///< Of any finite size.
    void room_for(std::string_view things, std::uint64_t total, std::size_t most) const {
        if (total > most) refuse_count(things, total, most);
    }
    template <class Enum>
    void one_of(std::string_view field, Enum value, Enum last) const {
        within(field, static_cast<int>(value), 0, static_cast<int>(last));
    }

private:
    RIGID_INLINE void bounded(std::string_view field, Vec2 value, float bound) const {
        if (!(absolute(value.x) <= bound && absolute(value.y) <= bound)) refuse_vector(field, value, bound);
    }
    void refuse_range(std::string_view field, float value, float lowest, float highest) const;
    void refuse_vector(std::string_view field, Vec2 value, float bound) const;
    [[noreturn]] void refuse_count(std::string_view things, std::uint64_t total, std::size_t most) const;
};

}  // namespace rigid::inline v1::detail
