// The keys of a scene file, for both reading and writing. `fields(value, visit)` calls visit(key, member) for each.
// Most come from the tables of rigid/fields.hpp. A key must never change its meaning.
#pragma once

#include <rigid/fields.hpp>

#include <string_view>
#include <type_traits>

#include "io/scene_content.hpp"

namespace rigid::inline v1::io::detail {

/// As ShapeKind, and then shorthands.
inline constexpr EnumNames<9> shape_keys{"circle", "capsule", "segment", "hull",   "polygon",
                                         "chain",  "loop",    "box",     "ellipse"};
inline constexpr EnumNames<std::variant_size_v<AreaEffect>> effect_keys{"wind", "radial_gravity", "water",
                                                                        "directional_gravity", "damping"};
/// For arcade's four, and then for as many kinds as there are characters. A backslash would need two.
inline constexpr std::string_view tile_symbols = "#-LRabcdefghijklmnopqrstuvwxyzABCDEFGHIJKMNOPQSTUVWXYZ0123456789";

struct InHex {};

/// What belongs to the process is left out, and a kind's shapes are read and written apart.
template <class T>
concept Plain = !std::is_pointer_v<T> && !std::same_as<T, Simd> && !std::same_as<T, std::vector<Shape>>;

template <HasFields Def, class Visit>
void fields(const Def& /*def*/, Visit visit) {
    if constexpr (requires { &Def::name; }) visit("name", &Def::name);  // First, for the reader's eye.
    for_each_field<Def>([&]<class AnyField>(const AnyField& field) {
        if constexpr (std::same_as<typename AnyField::Type, std::uint64_t>) {
            field.options.is_bit_mask ? visit(field.name, field.member, InHex{}) : visit(field.name, field.member);
        } else if constexpr (Plain<typename AnyField::Type>) {
            if (field.name != "name") visit(field.name, field.member);
        }
    });
}

template <class Visit>
void fields(const SavedWorld& world, Visit visit) {
    fields<WorldDef>(world, visit);
    visit("paused", &SavedWorld::paused);
}

struct IgnoreField {
    template <class... Anything>
    void operator()(const Anything&... /*field*/) const {}
};

template <class T>
concept Record = requires(const T& value) { fields(value, IgnoreField{}); };

}  // namespace rigid::inline v1::io::detail
