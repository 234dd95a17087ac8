#include <rigid/engine/base/field_checks.hpp>
#include <rigid/engine/joint_kinds/settings.hpp>
#include <rigid/fields.hpp>

#include <cstring>

namespace rigid::inline v1::detail {
namespace {

template <std::size_t First = 0>
JointSettings defaults_from(std::size_t index) {
    if constexpr (First + 1 < joint_kind_count) {
        if (index != First) return defaults_from<First + 1>(index);
    }
    return JointSettings{std::in_place_index<First>};
}

}  // namespace

JointSettings default_settings(JointKind kind) { return defaults_from(static_cast<std::size_t>(kind)); }

JointModel model_of(const JointSettings& settings) {
    return std::visit([](const auto& kind) { return kind.model(); }, settings);
}

RowParameters row_parameters_of(const JointSettings& settings) {
    RowParameters numbers{};
    std::visit(
        [&]<class Kind>(const Kind& kind) {
            if constexpr (!std::is_empty_v<typename Kind::Rows>) {
                const typename Kind::Rows rows = kind.rows();
                static_assert(sizeof rows <= sizeof numbers, "raise most_row_parameters");
                std::memcpy(numbers.data(), &rows, sizeof rows);
            }
        },
        settings);
    return numbers;
}

float gap_of(const JointSettings& settings, Vec2 span) {
    float gap = 0;
    std::visit(
        [&](const auto& kind) {
            if constexpr (requires { kind.gap(span); }) gap = kind.gap(span);
        },
        settings);
    return gap;
}

void check_settings(const Call& call, const JointSettings& settings) {
    std::visit(
        [&](const auto& kind) {
            check_fields(call, kind);
            if constexpr (requires { kind.check(call); }) kind.check(call);
            if constexpr (requires { kind.limits; }) {
                if (kind.limits.lower > kind.limits.upper)
                    call.refuse("limits.lower", kind.limits.lower, "at most limits.upper");
            }
        },
        settings);
}

void complete_settings(JointSettings& settings, const JointSite& site) {
    std::visit(
        [&](auto& kind) {
            if constexpr (requires { kind.complete(site); }) kind.complete(site);
        },
        settings);
}

}  // namespace rigid::inline v1::detail
