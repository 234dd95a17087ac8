// How a def describes its fields. rigid/fields.hpp has the tables.
#pragma once

#include <rigid/limits.hpp>
#include <rigid/math/scalar.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace rigid::inline v1 {

/// What a number, or each part of a vector, may be.
struct FieldRange {
    float lowest = -max_magnitude, highest = max_magnitude;
};

namespace field_range {
inline constexpr FieldRange finite{};
inline constexpr FieldRange coordinate{-max_coordinate, max_coordinate};
inline constexpr FieldRange size{0, max_coordinate};
inline constexpr FieldRange not_negative{0, max_magnitude};
inline constexpr FieldRange positive{1 / max_magnitude, max_magnitude};
inline constexpr FieldRange bound{0, unlimited};  ///< May be `unlimited`.
}  // namespace field_range

enum class FieldRole : std::uint8_t {
    Setting,
    Motion,  ///< A step changes it.
    Label,   ///< It is saved, but no step depends on it, so hash() leaves it out.
    Host,    ///< Belongs to this machine or process. Snapshots and hash() leave it out.
};

struct FieldOptions {
    FieldRange range{};
    FieldRole role = FieldRole::Setting;
    bool is_bit_mask = false;
    std::uint32_t since = 1;  ///< The first version of snapshot bytes that has it.
};

/// One row of a table. Its default is the member's own. `setter` changes it on a handle, where there is such a call.
template <class Def, class T, class Setter = std::nullptr_t>
struct Field {
    using Type = T;

    std::string_view name;
    T Def::* member;
    FieldOptions options{};
    Setter setter{};
};
template <class Def, class T>
Field(std::string_view, T Def::*, FieldOptions = {}) -> Field<Def, T>;
template <class Def, class T, class Setter>
Field(std::string_view, T Def::*, FieldOptions, Setter) -> Field<Def, T, Setter>;

/// A def's table is an overload `list_fields(FieldsOf<Def>, visit)` that calls visit(Field) for each member in order.
template <class Def>
struct FieldsOf {};

namespace detail {

struct IgnoreField {
    template <class AnyField>
    constexpr void operator()(const AnyField& /*field*/) const {}
};

struct AnyMember {
    template <class T>
    operator T() const;
};

template <class Def, class... Members>
consteval std::size_t count_members() {
    if constexpr (requires { Def{Members{}..., AnyMember{}}; }) {
        return count_members<Def, Members..., AnyMember>();
    } else {
        return sizeof...(Members);
    }
}

template <class Def>
consteval bool lists_every_member() {
    std::size_t count = 0, size = 0;
    const auto padded = [](std::size_t offset, std::size_t step) { return (offset + step - 1) / step * step; };
    list_fields(FieldsOf<Def>{}, [&]<class AnyField>(const AnyField& /*field*/) {
        ++count;
        size = padded(size, alignof(typename AnyField::Type)) + sizeof(typename AnyField::Type);  // NOLINT(*-sizeof-*)
    });
    // The members of a class with a constructor cannot be counted, so its size has to do.
    if constexpr (std::is_aggregate_v<Def>) return count == count_members<Def>();
    return padded(size, alignof(Def)) == sizeof(Def);
}

}  // namespace detail

template <class Def>
concept HasFields = requires { list_fields(FieldsOf<Def>{}, detail::IgnoreField{}); };

/// Calls visit(Field) for each member. A member that is missing from its table does not compile.
template <HasFields Def, class Visit>
constexpr void for_each_field(Visit&& visit) {
    static_assert(detail::lists_every_member<Def>(), "a member of this def is missing from its table of fields");
    list_fields(FieldsOf<Def>{}, visit);
}

/// An enum's table is an overload `names_of(Enum)` that returns the name of each value, in order.
template <std::size_t Count>
using EnumNames = std::array<std::string_view, Count>;

template <class Enum>
concept HasNames = requires(Enum value) { names_of(value); };

template <HasNames Enum>
[[nodiscard]] constexpr std::string_view name_of(Enum value) noexcept {
    const auto names = names_of(value);
    return static_cast<std::size_t>(value) < names.size() ? names[static_cast<std::size_t>(value)] : "invalid";
}

}  // namespace rigid::inline v1
