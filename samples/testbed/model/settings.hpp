#pragma once

#include <rigid/world.hpp>

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <variant>

namespace rigid::testbed {

/// All that can be tuned on a live world.
struct Settings : Tuning {
    explicit Settings(const WorldDef& def);  ///< With the default Tuning.
    explicit Settings(const World& world);

    void apply_to(World& world) const;  ///< Wakes nothing unless gravity or the Tuning changes.

    Vec2 gravity{};
    float hz = 0;
    int threads = 1;
    bool allow_sleep = true, continuous = true;

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// One setting, for the panel, the command line and the generated code alike.
struct Field {
    enum class Unit { Plain, Meters };  ///< Meters: the range is scaled by units_per_meter.

    std::string_view group{};
    const char* name = "";  ///< As in C++.
    std::variant<int Settings::*, float Settings::*, bool Settings::*, Vec2 Settings::*, Combine Settings::*> member{};
    float lower = 0, upper = 0;  ///< The useful range, not the legal one.
    Unit unit = Unit::Plain;
    const char* advice = "";

    [[nodiscard]] bool differs(const Settings& a, const Settings& b) const;
    void copy(const Settings& from, Settings& to) const;
    [[nodiscard]] std::string literal(const Settings& settings) const;  ///< Its value as C++, to the last bit.
};

inline constexpr std::array combine_names{"GeometricMean", "Average", "Min", "Max", "Multiply"};

[[nodiscard]] std::span<const Field> fields();

/// Statements that take a rigid::World named `world` from `baseline` to `settings`.
[[nodiscard]] std::string as_cpp(const Settings& settings, const Settings& baseline);

/// Reads NAME=VALUE, as in substeps=8, gravity=0,-20 or friction_combine=Min. Throws std::invalid_argument.
void assign(Settings& settings, std::string_view assignment);

}  // namespace rigid::testbed
