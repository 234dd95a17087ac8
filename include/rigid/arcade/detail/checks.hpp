// The values that a PhysicsWorld accepts, from a game and from bytes alike.
#pragma once

#include <rigid/arcade/detail/model.hpp>
#include <rigid/detail/bit_cast.hpp>
#include <rigid/error.hpp>

#include <array>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

/// With a point, whatever the locale has.
[[nodiscard]] inline std::string text(double value, int digits = 6) {
    std::array<char, 40> buffer{};
    std::snprintf(buffer.data(), buffer.size(), "%.*g", digits, value == 0 ? 0.0 : value);
    std::string words = buffer.data();
    if (const auto comma = words.find(','); comma != std::string::npos) words[comma] = '.';
    return words;
}
[[nodiscard]] inline std::string text(Point value, int digits = 6) {
    return '(' + text(value.x, digits) + ", " + text(value.y, digits) + ')';
}

/// Keeps the first thing that is wrong with some values.
class Audit {
public:
    static constexpr float farthest = 1e7f, largest = 1e15f, smallest = 1e-6f;

    [[nodiscard]] const std::string& problem() const { return problem_; }

    /// Raises the problem, if there is one.
    void enforce(std::string_view call) const {
        if (!problem_.empty()) raise({ErrorCode::InvalidArgument, std::string(call) + ": " + problem_});
    }

    Audit& require(bool holds, std::string_view problem) {
        if (!holds && problem_.empty()) problem_ = problem;
        return *this;
    }
    Audit& range(std::string_view field, float value, float lowest, float highest) {
        if (is_finite(value) && value >= lowest && value <= highest) return *this;
        return refuse(field, shown(value), "it must be", lowest, highest);
    }
    Audit& range(std::string_view field, Vec2 value, float lowest, float highest) {
        if (is_finite(value) && minimum(value.x, value.y) >= lowest && maximum(value.x, value.y) <= highest)
            return *this;
        return refuse(field, '(' + shown(value.x) + ", " + shown(value.y) + ')', "both must be", lowest, highest);
    }
    Audit& finite(std::string_view field, Vec2 value) { return range(field, value, -largest, largest); }
    Audit& position(std::string_view field, Vec2 value) { return range(field, value, -farthest, farthest); }

    Audit& body(const arcade::ArcadeBodyDef& def) {
        range("type", static_cast<float>(static_cast<int>(def.type)), 0, 2);
        position("position", def.position)
            .range("radius", def.radius, 0, farthest)
            .range("size", def.size, 0, farthest);
        require(def.radius == 0 || def.size == Vec2{}, "it has both a size and a radius; give one of them");
        require(def.radius != 0 || def.size != Vec2{}, "size and radius are both zero; give one of them");
        def.radius == 0 ? range("size", def.size, smallest, farthest) : range("radius", def.radius, smallest, farthest);
        finite("velocity", def.velocity).finite("acceleration", def.acceleration).range("drag", def.drag, 0, unlimited);
        range("max_velocity", def.max_velocity, 0, unlimited).range("bounce", def.bounce, 0, 1);
        range("mass", def.mass, 1 / largest, largest).range("gravity_scale", def.gravity_scale, -largest, largest);
        return range("max_slope", def.max_slope, 0, 1.5f);
    }

    Audit& settings(const Settings& of) {
        finite("gravity", of.gravity).range("hz", of.hz, 0.01f, 1e6f);
        range("max_steps", static_cast<float>(of.max_steps), 1, 1e6f);
        range("hit_threshold", of.hit_threshold, 0, unlimited);
        if (!of.bounds) return *this;
        position("bounds.min", of.bounds->min).position("bounds.max", of.bounds->max);
        return range("the size of bounds", size(*of.bounds), smallest, 2 * farthest);
    }
    Audit& cell_size(float size) { return range("cell_size", size, smallest, largest); }

private:
    [[nodiscard]] static std::string shown(float value) {
        if (is_finite(value)) return text(wide(value));
        const auto bits = detail::bit_cast<std::uint32_t>(value);
        if (bits << 9U != 0) return "nan";
        return bits >> 31U != 0 ? "-inf" : "inf";
    }
    Audit& refuse(std::string_view field, const std::string& value, const char* must, float lowest, float highest) {
        return require(false, std::string(field) + " is " + value + "; " + must + " from " + text(wide(lowest)) +
                                  " to " + text(wide(highest)));
    }

    std::string problem_;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
