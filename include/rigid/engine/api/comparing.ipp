// hash() and first_difference().
#include <rigid/engine/snapshot/state_visitor.hpp>
#include <rigid/engine/world/handles.hpp>

#include <fmt/format.h>

namespace rigid::inline v1::detail {
namespace {

std::string title(std::string_view kind, std::uint64_t id, std::string_view name = {}) {
    const auto index = static_cast<Index>(id);
    return name.empty() ? fmt::format("{} {}", kind, index) : fmt::format("{} {} \"{}\"", kind, index, name);
}

/// With the message's first words.
Difference about(const State& state, Subject subject) {
    const ObjectStore& objects = state.objects;
    const auto index = static_cast<Index>(subject.id);
    const auto about_body = [&](std::uint64_t id) {
        const Index body = objects.bodies.find(id);
        return Difference{.body = BodyId{id},
                          .message = title("body", id, body == no_index ? "" : objects.bodies[body].name())};
    };
    switch (static_cast<Part>(subject.part)) {
        case Part::Input:
        case Part::Body: return about_body(subject.id);
        case Part::Collider: {
            const Difference owner = about_body(objects.bodies.id(objects.colliders[index].body));
            return {.collider = ColliderId{subject.id},
                    .message = title("collider", subject.id) + " of " + owner.message};
        }
        case Part::Joint:
            return {.joint = JointId{subject.id},
                    .message = title("joint", subject.id, objects.joints[index].def.name)};
        case Part::Contact:
            return about_body(objects.bodies.id(objects.pieces[state.contacts.pairs[index].piece[1]].body));
        case Part::World: break;
    }
    return {.message = "the world"};
}

}  // namespace
}  // namespace rigid::inline v1::detail

namespace rigid::inline v1 {

std::uint64_t World::hash() const {
    const detail::State& state = detail::WorldCall{*this, "World::hash"}.state;
    return detail::StateWalk<detail::HashVisitor>::hash(state);
}

std::optional<Difference> first_difference(const World& a, const World& b) {
    using detail::Part;
    const std::array states{&detail::WorldCall{a, "first_difference"}.state,
                            &detail::WorldCall{b, "first_difference"}.state};
    const auto mismatch = detail::first_mismatch([&](int world, detail::ListVisitor& visitor) {
        detail::StateWalk{*states[static_cast<std::size_t>(world)], visitor}.run();
    });
    if (!mismatch) return std::nullopt;

    Difference found = detail::about(*states[mismatch->in_a ? 0 : 1], mismatch->subject);
    found.field = mismatch->field;
    if (mismatch->in_a && mismatch->in_b) {
        found.message += fmt::format(": {} is {} in a and {} in b", found.field, mismatch->a, mismatch->b);
        return found;
    }
    const auto part = static_cast<Part>(mismatch->subject.part);
    if (part != Part::Input) found.field = part == Part::Contact ? "contact" : "exists";
    if (part >= Part::Contact) found.message += ": its " + found.field;
    found.message += mismatch->in_a ? " is only in a" : " is only in b";
    return found;
}

}  // namespace rigid::inline v1
