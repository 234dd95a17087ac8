#pragma once

#include <rigid/math/vec2.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace rigid::inline v1::io {

struct Property;

/// Tiled's custom properties, or LDtk's fields. A getter gives nothing if there is no such property, or if it holds
/// something else. Text that spells a number or a flag counts as one, as old files have nothing but text.
struct Properties {
    std::vector<Property> all;

    // Compiled, because a Property holds Properties and is not complete here.
    Properties();
    Properties(const Properties& other);
    Properties(Properties&& other) noexcept;
    Properties& operator=(const Properties& other);
    Properties& operator=(Properties&& other) noexcept;
    ~Properties();

    [[nodiscard]] const Property* find(std::string_view name) const;  ///< Null if there is none.
    [[nodiscard]] std::optional<bool> flag(std::string_view name) const;
    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name) const;
    [[nodiscard]] std::optional<double> number(std::string_view name) const;
    [[nodiscard]] std::optional<std::string_view> text(std::string_view name) const;
    [[nodiscard]] std::optional<Vec2> point(std::string_view name) const;
    [[nodiscard]] const Properties* members(std::string_view name) const;  ///< Of a class or a list; else null.
};

struct Property {
    std::string name{};  ///< Empty for an item of a list.
    std::string type{};  ///< The editor's word for it, such as "color", "Array<Point>" or the name of a class.
    /// Colours and most enums are text. So is a path, which is relative to the file that was loaded, and a reference,
    /// which is the id of a MapObject. A point is in the map's pixels.
    std::variant<std::monostate, bool, std::int64_t, double, std::string, Vec2, Properties> value{};
    /// What Properties::text gives for an enum that is stored as a number: its name, or its flags with commas.
    std::optional<std::string> label{};
};

}  // namespace rigid::inline v1::io
