// hash() and first_difference() for any kind of world, from one description of its state.
//
// That description is a function walk(visitor). It calls visitor.subject(Subject) as each thing begins, and
// visitor.field(name, values...) for each of its fields.
#pragma once

#include <rigid/detail/bit_cast.hpp>
#include <rigid/engine/base/field_text.hpp>
#include <rigid/math/aabb.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace rigid::inline v1::detail {

class Hasher {
public:
    template <class... Values>
    void add(const Values&... values) {
        (mix(values), ...);
    }
    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    void mix(T value) {
        state_ = (state_ ^ static_cast<std::uint64_t>(value)) * 0x9e3779b97f4a7c15u;
        state_ ^= state_ >> 29;
    }
    // The sign of a zero can differ between SIMD widths, and nothing depends on it.
    void mix(float value) { mix(value == 0 ? 0u : detail::bit_cast<std::uint32_t>(value)); }
    void mix(double value) { mix(value == 0 ? 0u : detail::bit_cast<std::uint64_t>(value)); }
    void mix(Vec2 value) { add(value.x, value.y); }
    void mix(const Aabb& value) { add(value.min, value.max); }
    template <class T>
    void mix(const std::optional<T>& value) {
        add(value.has_value(), value.value_or(T{}));
    }
    template <HasFields Def>
    void mix(const Def& def) {
        for_each_field<Def>([&](const auto& field) { this->mix(def.*field.member); });
    }

    std::uint64_t state_ = 0x6a09e667f3bcc908u;
};

/// A thing in a world. Parts are walked in the order of their numbers.
struct Subject {
    int part = 0;
    std::uint64_t id = 0;

    friend bool operator==(Subject, Subject) = default;
};

/// Those fields of a def that decide the simulation.
template <HasFields Def, class Visitor>
void visit_simulated_fields(Visitor& visitor, const Def& def) {
    for_each_field<Def>([&]<class AnyField>(const AnyField& field) {
        using T = typename AnyField::Type;
        if constexpr (!std::is_pointer_v<T> && !std::is_same_v<T, std::string>) {
            if (field.options.role == FieldRole::Setting || field.options.role == FieldRole::Motion)
                visitor.field(field.name, def.*field.member);
        }
    });
}

struct HashVisitor {
    Hasher hasher{};

    void subject(Subject thing) { hasher.add(thing.part, thing.id); }
    template <class... Values>
    void field(std::string_view /*name*/, const Values&... values) {
        hasher.add(values...);
    }
};

template <class Walk>
[[nodiscard]] std::uint64_t hash_of(const Walk& walk) {
    HashVisitor visitor;
    walk(visitor);
    return visitor.hasher.value();
}

/// Lists a digest of every field, and puts the one at `wanted` into words.
struct ListVisitor {
    struct Item {
        Subject subject;
        std::uint64_t digest = 0;
        friend bool operator==(const Item&, const Item&) = default;
    };

    std::size_t wanted = ~std::size_t{0};
    std::vector<Item> items{};
    Subject current{};
    std::string name{}, text{};

    void subject(Subject thing) { current = thing; }
    template <class... Values>
    void field(std::string_view field_name, const Values&... values) {
        Hasher hasher;
        hasher.add(values...);
        if (add(field_name, hasher.value())) (say(text_of(values)), ...);
    }

private:
    bool add(std::string_view field_name, std::uint64_t digest);  ///< Returns whether it is the wanted one.
    void say(const std::string& words);
};

/// The first field in which two worlds differ, or the first thing that only one of them has.
struct Mismatch {
    Subject subject{};
    bool in_a = true, in_b = true;
    std::string field{};
    std::string a{}, b{};  ///< Its values, where both have it.
};

/// walk(0, visitor) walks world a, and walk(1, visitor) world b.
[[nodiscard]] std::optional<Mismatch> first_mismatch(const std::function<void(int, ListVisitor&)>& walk);

}  // namespace rigid::inline v1::detail
