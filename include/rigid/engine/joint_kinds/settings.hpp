// What follows from the list of kinds.
#pragma once

#include <rigid/engine/joint_kinds/kinds.hpp>
#include <rigid/engine/support/array.hpp>

#include <tuple>
#include <utility>

namespace rigid::inline v1::detail {

inline constexpr std::size_t joint_kind_count = std::variant_size_v<JointSettings>;
static_assert(names_of(JointKind{}).size() == joint_kind_count);

template <class Handle>
using SettingsOf = std::variant_alternative_t<static_cast<std::size_t>(Handle::joint_kind), JointSettings>;

template <class Rows>
concept Slipping = Rows::slips;

/// Joints that one kernel solves: those whose kinds have the same Rows.
enum class JointType : std::uint8_t {};

template <class List, class... Left>
struct Distinct {
    using Type = List;
};
template <class... Seen, class Next, class... Left>
struct Distinct<std::tuple<Seen...>, Next, Left...>
    : Distinct<std::conditional_t<(std::is_same_v<Seen, Next> || ...), std::tuple<Seen...>, std::tuple<Seen..., Next>>,
               Left...> {};

template <class Variant>
struct RowsOfKinds;
template <class... Kinds>
struct RowsOfKinds<std::variant<Kinds...>> : Distinct<std::tuple<>, typename Kinds::Rows...> {
    static_assert((std::is_same_v<SettingsOf<typename Kinds::Handle>, Kinds> && ...), "not in the order of JointKind");
};

using JointTypes = RowsOfKinds<JointSettings>::Type;
inline constexpr Index joint_type_count = std::tuple_size_v<JointTypes>;

template <class Rows, class... All>
constexpr JointType position_among(std::tuple<All...> /*types*/) {
    std::uint8_t position = 0;
    for (const bool same : {std::is_same_v<Rows, All>...}) {
        if (same) break;
        ++position;
    }
    return JointType{position};
}

template <class Rows>
inline constexpr JointType joint_type = position_among<Rows>(JointTypes{});

struct JointTypeTraits {
    Layout layout;
    bool slips;  ///< The poses alone do not give its coordinate, which is therefore summed from step to step.
};

template <class... All>
constexpr std::array<JointTypeTraits, joint_type_count> traits_of_all(std::tuple<All...> /*types*/) {
    return {JointTypeTraits{All::layout, Slipping<All>}...};
}

inline constexpr std::array joint_type_traits = traits_of_all(JointTypes{});

constexpr JointTypeTraits traits_of(JointType type) { return joint_type_traits[static_cast<std::size_t>(type)]; }
constexpr Layout layout_of(JointType type) { return traits_of(type).layout; }

/// Calls visit(Rows{}).
template <std::size_t First = 0, class Visit>
void visit_rows(JointType type, const Visit& visit) {
    if (static_cast<std::size_t>(type) == First) return visit(std::tuple_element_t<First, JointTypes>{});
    if constexpr (First + 1 < joint_type_count) visit_rows<First + 1>(type, visit);
}

/// The numbers of a Rows, which is a struct of floats.
inline constexpr std::size_t most_row_parameters = 6;
using RowParameters = std::array<float, most_row_parameters>;

struct JointKindTraits {
    JointType type;
    Anchors anchors;
    bool has_angle;  ///< Its reference angle has a meaning.
};

template <class Variant>
struct TraitsOfKinds;
template <class... Kinds>
struct TraitsOfKinds<std::variant<Kinds...>> {
    static constexpr std::array all{
        JointKindTraits{joint_type<typename Kinds::Rows>, Kinds::anchors, Kinds::has_angle}...};
};

[[nodiscard]] inline JointKind kind_of(const JointSettings& settings) {
    return static_cast<JointKind>(settings.index());
}
[[nodiscard]] inline JointKindTraits traits_of(JointKind kind) {
    return TraitsOfKinds<JointSettings>::all[static_cast<std::size_t>(kind)];
}
[[nodiscard]] inline JointType joint_type_of(JointKind kind) { return traits_of(kind).type; }
[[nodiscard]] JointSettings default_settings(JointKind kind);

[[nodiscard]] JointModel model_of(const JointSettings& settings);
[[nodiscard]] RowParameters row_parameters_of(const JointSettings& settings);
[[nodiscard]] float gap_of(const JointSettings& settings, Vec2 span);
void check_settings(const Call& call, const JointSettings& settings);
void complete_settings(JointSettings& settings, const JointSite& site);

template <class AnySettings, class Visit>
void for_each_world_point(AnySettings& settings, const Visit& visit) {
    std::visit(
        [&](auto& kind) {
            if constexpr (requires { kind.world_points; }) {
                for (const auto member : kind.world_points) visit(kind.*member);
            }
        },
        settings);
}

}  // namespace rigid::inline v1::detail
