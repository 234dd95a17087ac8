// What a world's state consists of, besides its objects, bodies and constraints. Snapshots in memory, their bytes,
// hash() and first_difference() all walk these lists, and take a record's fields from its table.
#pragma once

#include <rigid/engine/world/record_fields.hpp>

#include <array>

namespace rigid::inline v1::detail {

/// visit(name, value, FieldOptions)
template <class AnyState, class Visit>
void for_each_setting(AnyState& state, const Visit& visit) {
    const auto visit_def = [&]<class Def>(Def& def) {
        for_each_field<std::remove_const_t<Def>>([&]<class AnyField>(const AnyField& field) {
            if constexpr (!std::is_pointer_v<typename AnyField::Type>) {
                if (field.options.role != FieldRole::Host) visit(field.name, def.*field.member, field.options);
            }
        });
    };
    visit_def(state.def);
    visit_def(state.tuning);
    visit("step_count", state.step_count, FieldOptions{});
    visit("time", state.time, FieldOptions{.role = FieldRole::Label});
}

/// What waits for the next step, and the characters: visit(name of an item, list, FieldOptions).
template <class AnyState, class Visit>
void for_each_input_list(AnyState& state, const Visit& visit) {
    visit("applied force", state.call_forces, FieldOptions{});
    visit("applied force", state.step_forces, FieldOptions{});
    visit("pending impulse", state.impulses, FieldOptions{.since = 2});
    visit("move_to", state.targets, FieldOptions{});
    visit("character", state.characters.all, FieldOptions{.since = 2});
}

template <class AnyState>
[[nodiscard]] auto touch_lists(AnyState& state) {
    auto& log = state.events;
    return std::array{&log.begun, &log.ended, &log.hits, &log.parted, &log.passed, &log.kept};
}

template <class AnyState, class Visit>
void for_each_body_list(AnyState& state, const Visit& visit) {
    for (auto& list : state.events.bodies) visit(list);
    for (auto* list : {&state.events.teleported, &state.islands.woke, &state.islands.fell_asleep}) visit(*list);
}

}  // namespace rigid::inline v1::detail
