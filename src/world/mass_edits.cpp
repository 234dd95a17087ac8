#include "contacts/pairing.hpp"
#include "world/edits.hpp"
#include "world/reporting.hpp"

namespace rigid::inline v1::detail {
namespace {

MassData mass_of_collider(const ColliderRecord& collider) {
    return collider.def.sensor ? MassData{} : collider.shape->mass(collider.def.density);
}

/// For a body without area or density: a mass of 1, spread over the box of its solid colliders so that it can tip over.
MassData nominal_mass(const Catalog& catalog, Index body) {
    std::optional<Aabb> box;
    catalog.for_each_collider(body, [&](Index collider) {
        const ColliderRecord& record = catalog.colliders[collider];
        if (!record.def.sensor) box = merged(box.value_or(record.shape->bounds()), record.shape->bounds());
    });
    return box ? MassData{1, center(*box), length_squared(size(*box)) / 12} : MassData{.mass = 1};
}

void derive_mass(Catalog& catalog, Index body, Index added_collider) {
    BodyRecord& record = catalog.bodies.edit(body);
    if (record.mass_source == MassSource::Colliders && added_collider != no_index) {
        record.mass = combined(record.mass, mass_of_collider(catalog.colliders[added_collider]));
        return;
    }
    MassData sum;
    catalog.for_each_collider(
        body, [&](Index collider) { sum = combined(sum, mass_of_collider(catalog.colliders[collider])); });
    const bool massive = sum.mass > 1e-20f;
    record.mass = massive ? sum : nominal_mass(catalog, body);
    record.mass_source = massive ? MassSource::Colliders : MassSource::Nominal;
}

void shift_center(Movers& movers, Index slot, Vec2 local_center) {
    const Vec2 shift = local_center - std::exchange(movers.form[slot].local_center, local_center);
    if (shift == Vec2{}) return;
    // The velocity in a BodyDef is meant for the finished body, and must not change while it is being built.
    if (!movers.links[slot].fresh) {
        movers.velocity[slot].linear = velocity_at(movers.velocity[slot], rotate(movers.frame[slot].rotation, shift));
    }
    movers.center[slot].position = transform_point(movers.frame[slot], local_center);
    movers.previous[slot].position += rotate(rotation(movers.previous[slot].heading.angle), shift);
}

void measure(State& state, Index slot) {
    Form& form = state.movers.form[slot];
    Links& links = state.movers.links[slot];
    float thinnest = unlimited;
    form.core_reach = links.reach = 0;
    state.catalog.for_each_piece_of_body(links.body, [&](Index index) {
        const Piece piece = state.catalog.pieces[index].piece();
        const float core_reach = reach({piece.corners, 0}, form.local_center);
        form.core_reach = maximum(form.core_reach, core_reach);
        links.reach = maximum(links.reach, core_reach + piece.radius);
        thinnest = minimum(thinnest, inner_radius(piece));
    });
    form.safe_travel = 0.5f * thinnest;
    state.movers.slack[slot] = 0;
}

}  // namespace

MassData effective_mass(const BodyRecord& body) {
    if (body.def.type != BodyType::Dynamic) return {};
    return {body.mass.mass, body.mass.center, body.def.fixed_rotation ? 0 : body.mass.inertia};
}

void update_mass(State& state, Index body, Index added_collider) {
    const BodyRecord& before = state.catalog.bodies[body];
    if (before.def.type == BodyType::Dynamic && before.mass_source != MassSource::Hand)
        derive_mass(state.catalog, body, added_collider);

    const Index slot = state.movers.slot_of[body];
    if (slot == 0) return;
    const Vec2 center = effective_mass(state.catalog.bodies[body]).center;
    if (center != state.movers.form[slot].local_center) keep_touches_of_body(state, body);
    shift_center(state.movers, slot, center);
    apply_settings(state, body);
    if (!std::exchange(state.movers.links[slot].reshaped, true)) state.reshaped.push_back(body);
    if (!state.movers.links[slot].fresh) state.wake(body);
}

void finish_reshaping(State& state) {
    for (const Index body : state.reshaped) {
        const Index slot = state.movers.slot_of[body];
        if (!std::exchange(state.movers.links[slot].reshaped, false)) continue;
        measure(state, slot);
        if (state.movers.links[slot].jointed) state.joints.changed = true;
        state.contacts.for_each_pair_of(state.movers, slot, [&](Index index, Index side) {
            // A kinematic body has seams from its second collider on.
            Pair& pair = state.contacts.pairs[index];
            if (side == 0) pair.seamed_a = is_seamed(state.catalog, state.movers, pair.piece[0]);
            state.contacts.invalidate(state.movers, index);
        });
        state.catalog.for_each_joint(body,
                                     [&](Index joint) { state.joints.refresh(state.catalog, state.movers, joint); });
    }
    state.reshaped.clear();
}

}  // namespace rigid::inline v1::detail
