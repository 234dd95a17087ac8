#pragma once

#include <rigid/collider.hpp>
#include <rigid/error.hpp>
#include <rigid/math/vec2.hpp>

#include <array>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::preset {

/// Checks a call's arguments. The bounds lie within the engine's own, so that it never refuses a preset half built.
struct Check {
    static constexpr float farthest = 5e6f;  ///< Of positions and sizes, whose sum the engine must accept.
    static constexpr float largest = 1e12f;

    std::string_view call;

    [[noreturn]] void fail(ErrorCode code, const std::string& problem) const {
        raise({code, std::string(call) + ": " + problem});
    }
    [[noreturn]] void refuse(std::string_view field, float value, const std::string& rule) const {
        fail(ErrorCode::InvalidArgument, std::string(field) + " is " + text(value) + "; it must be " + rule);
    }

    void within(std::string_view field, float value, float lowest, float highest) const {
        if (!is_finite(value) || value < lowest || value > highest)
            refuse(field, value, "from " + text(lowest) + " to " + text(highest));
    }
    void count(std::string_view field, int value, int lowest, int highest) const {
        within(field, static_cast<float>(value), static_cast<float>(lowest), static_cast<float>(highest));
    }
    template <class Enum>
    void one_of(std::string_view field, Enum value, Enum last) const {
        count(field, static_cast<int>(value), 0, static_cast<int>(last));
    }
    void not_negative(std::string_view field, float value, float highest = largest) const {
        if (!is_finite(value) || value < 0) refuse(field, value, "finite and not negative");
        within(field, value, 0, highest);
    }
    void finite(std::string_view field, float value, float bound = largest) const {
        within(field, value, -bound, bound);
    }
    void finite(std::string_view field, Vec2 value, float bound = largest) const {
        if (is_finite(value) && absolute(value.x) <= bound && absolute(value.y) <= bound) return;
        fail(ErrorCode::InvalidArgument, std::string(field) + " is (" + text(value.x) + ", " + text(value.y) +
                                             "); both must be finite and within " + text(bound) + " of zero");
    }
    void position(std::string_view field, Vec2 value) const { finite(field, value, farthest); }
    void angle(std::string_view field, float value) const { finite(field, value, 1e6f); }

    /// Returns it.
    [[nodiscard]] float size(std::string_view field, float value, float meter) const {
        within(field, value, 1e-3f * meter, minimum(1e3f * meter, farthest / 4));
        return value;
    }

    /// For parts about this large. Joints are tuned from the masses, so there must be some.
    void material(const std::string& field, const ColliderDef& def, float part_size) const {
        const float area = part_size * part_size;
        within(field + ".density", def.density, 1e-12f / area, largest / maximum(area, 1));
        not_negative(field + ".friction", def.friction);
        not_negative(field + ".restitution", def.restitution);
        not_negative(field + ".rolling_resistance", def.rolling_resistance);
        finite(field + ".surface_speed", def.surface_speed);
        finite(field + ".one_way", def.one_way);
        if (def.sensor) fail(ErrorCode::InvalidArgument, field + ".sensor is true; a sensor would have no mass");
    }

    /// For parts that overlap.
    void keeps_apart(const std::string& field, const ColliderDef& def) const {
        if (def.filter.group > 0)
            refuse(field + ".filter.group", static_cast<float>(def.filter.group), "negative, or 0 for a fresh group");
    }

    [[nodiscard]] static std::string text(float value) {
        std::array<char, 24> digits{};
        std::snprintf(digits.data(), digits.size(), "%g", static_cast<double>(value));
        return digits.data();
    }
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::preset
