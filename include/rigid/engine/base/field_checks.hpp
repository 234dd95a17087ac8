// Checks a def by its table of fields.
#pragma once

#include <rigid/engine/support/call.hpp>
#include <rigid/field_table.hpp>

#include <optional>

namespace rigid::inline v1::detail {

/// Names a field of a def that is itself a field, as in `sleep_thresholds.linear`. Only an error spells it out.
struct FieldPath {
    std::string_view name{};
    const FieldPath* outer = nullptr;
};

void refuse_field(const Call& call, const FieldPath& path, float value, FieldRange range);
void refuse_field(const Call& call, const FieldPath& path, Vec2 value, FieldRange range);

template <HasFields Def>
void check_fields(const Call& call, const Def& def, const FieldPath* outer = nullptr);

/// Values of other types have no wrong ones.
template <class T>
void check_value(const Call& call, const FieldPath& path, const T& value, FieldRange range = {}) {
    const auto holds = [&](float number) { return number >= range.lowest && number <= range.highest; };
    if constexpr (std::is_floating_point_v<T> || std::is_same_v<T, int>) {
        if (!holds(static_cast<float>(value))) refuse_field(call, path, static_cast<float>(value), range);
    } else if constexpr (std::is_same_v<T, Vec2>) {
        if (!holds(value.x) || !holds(value.y)) refuse_field(call, path, value, range);
    } else if constexpr (HasNames<T>) {
        check_value(call, path, static_cast<int>(value), {0, static_cast<float>(names_of(value).size() - 1)});
    } else if constexpr (HasFields<T>) {
        check_fields(call, value, &path);
    } else if constexpr (requires { value.has_value(); }) {
        if (value) check_value(call, path, *value, range);
    }
}

template <HasFields Def>
void check_fields(const Call& call, const Def& def, const FieldPath* outer) {
    for_each_field<Def>(
        [&](const auto& field) { check_value(call, {field.name, outer}, def.*field.member, field.options.range); });
}

/// For a setter.
template <HasFields Def, class T>
void check_field(const Call& call, T Def::* member, const T& value) {
    for_each_field<Def>([&]<class AnyField>(const AnyField& field) {
        if constexpr (std::is_same_v<typename AnyField::Type, T>) {
            if (field.member == member) check_value(call, {field.name}, value, field.options.range);
        }
    });
}

}  // namespace rigid::inline v1::detail
