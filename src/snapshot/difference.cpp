#include "snapshot/difference.hpp"

#include <fmt/format.h>

#include "snapshot/survey.hpp"

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

struct Subject {
    Part part{};
    std::uint64_t id = 0;

    friend bool operator==(Subject, Subject) = default;
    [[nodiscard]] bool comes_before(Subject other) const {
        return part != other.part ? part < other.part : static_cast<Index>(id) <= static_cast<Index>(other.id);
    }
};

/// Lists a digest of every field.
struct Lister {
    struct Item {
        Subject subject;
        std::uint64_t digest = 0;
        friend bool operator==(const Item&, const Item&) = default;
    };
    std::vector<Item> items;
    Subject current;

    void subject(Part part, std::uint64_t id) { current = {part, id}; }
    template <class... Values>
    void field(std::string_view /*name*/, const Values&... values) {
        Hasher hasher;
        hasher.add(values...);
        items.push_back({current, hasher.value()});
    }
};

/// Puts one field into words.
struct Teller {
    std::size_t wanted = 0, seen = 0;
    std::string name{}, text{};
    BodyId body{};  ///< If the field starts with one.

    void subject(Part /*part*/, std::uint64_t /*id*/) {}
    template <class... Values>
    void field(std::string_view field_name, const Values&... values) {
        if (seen++ != wanted) return;
        name = field_name;
        (tell(values), ...);
    }

private:
    void say(const std::string& words) { text += text.empty() ? words : ", " + words; }
    void tell(BodyId id) { body = id; }
    void tell(Vec2 value) { say(fmt::format("({}, {})", value.x, value.y)); }
    void tell(const std::optional<float>& value) { say(value ? fmt::format("{}", *value) : "none"); }
    template <class T>
    void tell(T value) {
        if constexpr (std::is_enum_v<T>) {
            tell(static_cast<int>(value));
        } else {
            say(fmt::format("{}", value));
        }
    }
};

Teller told(const State& state, std::size_t position) {
    Teller teller{position};
    Survey{state, teller}.run();
    return teller;
}

std::string title(std::string_view kind, std::uint64_t id, std::string_view name = {}) {
    const auto index = static_cast<Index>(id);
    return name.empty() ? fmt::format("{} {}", kind, index) : fmt::format("{} {} \"{}\"", kind, index, name);
}

/// With the message's first words.
Difference about(const State& state, Subject subject, BodyId input_body) {
    const Catalog& catalog = state.catalog;
    const auto index = static_cast<Index>(subject.id);
    const auto about_body = [&](std::uint64_t id) {
        const Index body = catalog.bodies.find(id);
        return Difference{.body = BodyId{id},
                          .message = title("body", id, body == no_index ? "" : catalog.bodies[body].def.name)};
    };
    switch (subject.part) {
        case Part::Body: return about_body(subject.id);
        case Part::Collider: {
            const Difference owner = about_body(catalog.bodies.id(catalog.colliders[index].body));
            return {.collider = ColliderId{subject.id},
                    .message = title("collider", subject.id) + " of " + owner.message};
        }
        case Part::Joint:
            return {.joint = JointId{subject.id},
                    .message = title("joint", subject.id, catalog.joints[index].def.name)};
        case Part::Contact:
            return about_body(catalog.bodies.id(catalog.pieces[state.contacts.pairs[index].piece[1]].body));
        case Part::Input: return about_body(static_cast<std::uint64_t>(input_body));
        case Part::World: break;
    }
    return {.message = "the world"};
}

}  // namespace

std::optional<Difference> first_difference(const State& a, const State& b) {
    Lister left, right;
    Survey{a, left}.run();
    Survey{b, right}.run();
    const auto [in_a, in_b] =
        std::mismatch(left.items.begin(), left.items.end(), right.items.begin(), right.items.end());
    const bool a_ended = in_a == left.items.end(), b_ended = in_b == right.items.end();
    if (a_ended && b_ended) return std::nullopt;

    const auto position = static_cast<std::size_t>(in_a - left.items.begin());
    const Teller of_a = told(a, position), of_b = told(b, position);
    if (!a_ended && !b_ended && in_a->subject == in_b->subject) {
        Difference found = about(a, in_a->subject, of_a.body);
        found.field = of_a.name;
        found.message += fmt::format(": {} is {} in a and {} in b", of_a.name, of_a.text, of_b.text);
        if (of_a.body != of_b.body) found.message += ", where it is for another body";
        return found;
    }

    const bool a_has = b_ended || (!a_ended && in_a->subject.comes_before(in_b->subject));
    const Subject subject = (a_has ? in_a : in_b)->subject;
    const Teller& first = a_has ? of_a : of_b;
    Difference found = about(a_has ? a : b, subject, first.body);
    found.field = "exists";
    if (subject.part >= Part::Contact) found.field = subject.part == Part::Contact ? "contact" : first.name;
    found.message +=
        fmt::format("{} is only in {}", subject.part >= Part::Contact ? ": its " + found.field : "", a_has ? 'a' : 'b');
    return found;
}

}  // namespace rigid::inline v1::detail
