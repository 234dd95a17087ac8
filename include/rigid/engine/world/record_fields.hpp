// Tables of fields for the engine's own records, as rigid/fields.hpp has for defs. Snapshot bytes follow their order.
#pragma once

#include <rigid/character/fields.hpp>
#include <rigid/engine/world/state.hpp>
#include <rigid/fields.hpp>

namespace rigid::inline v1::detail {

template <class Visit>
constexpr void list_fields(FieldsOf<AppliedForce> /*def*/, Visit&& visit) {
    visit(Field{"body", &AppliedForce::body});
    visit(Field{"force", &AppliedForce::force, {.range = {-unlimited, unlimited}}});
    visit(Field{"torque", &AppliedForce::torque, {.range = {-unlimited, unlimited}}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<PendingImpulse> /*def*/, Visit&& visit) {
    visit(Field{"applied", &PendingImpulse::applied});
    visit(Field{"seconds", &PendingImpulse::seconds, {.range = {-1e6f, 1e6f}}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<PendingMove> /*def*/, Visit&& visit) {
    visit(Field{"body", &PendingMove::body});
    visit(Field{"pose", &PendingMove::pose});
    visit(Field{"one_step", &PendingMove::one_step});
}

}  // namespace rigid::inline v1::detail
