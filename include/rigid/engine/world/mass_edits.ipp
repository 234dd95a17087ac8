#include <rigid/engine/contacts/pairing.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/reporting.hpp>

namespace rigid::inline v1::detail {
namespace {

MassData mass_of_collider(const ColliderRecord& collider) {
    return collider.def.sensor ? MassData{} : collider.shape->mass(collider.def.density);
}

/// For a body without area or density. The mass is spread over the box of its solid colliders, so that it can tip over.
MassData nominal_mass_data(const ObjectStore& objects, Index body, float mass) {
    std::optional<Aabb> box;
    objects.for_each_collider(body, [&](Index collider) {
        const ColliderRecord& record = objects.colliders[collider];
        if (!record.def.sensor) box = merged(box.value_or(record.shape->bounds()), record.shape->bounds());
    });
    return box ? MassData{mass, center(*box), mass * length_squared(size(*box)) / 12} : MassData{.mass = mass};
}

void derive_mass(State& state, Index body, Index added_collider) {
    ObjectStore& objects = state.objects;
    BodyRecord& record = objects.bodies.edit(body);
    if (record.mass_source == MassSource::Colliders && added_collider != no_index) {
        record.mass = combined(record.mass, mass_of_collider(objects.colliders[added_collider]));
        return;
    }
    MassData sum;
    objects.for_each_collider(
        body, [&](Index collider) { sum = combined(sum, mass_of_collider(objects.colliders[collider])); });
    const bool massive = sum.mass > 1e-20f;
    record.mass = massive ? sum : nominal_mass_data(objects, body, nominal_mass(state.def));
    record.mass_source = massive ? MassSource::Colliders : MassSource::Nominal;
}

void shift_center(BodyArrays& bodies, Index slot, Vec2 local_center) {
    const Vec2 shift = local_center - std::exchange(bodies.form[slot].local_center, local_center);
    if (shift == Vec2{}) return;
    // The velocity in a BodyDef is meant for the finished body, and must not change while it is being built.
    if (!bodies.links[slot].fresh) {
        bodies.velocity[slot].linear = velocity_at(bodies.velocity[slot], rotate(bodies.frame[slot].rotation, shift));
    }
    bodies.center[slot].position = transform_point(bodies.frame[slot], local_center);
    bodies.previous[slot].position += rotate(rotation(bodies.previous[slot].heading.angle), shift);
}

void measure(State& state, Index slot) {
    Form& form = state.bodies.form[slot];
    Links& links = state.bodies.links[slot];
    float thinnest = unlimited;
    form.core_reach = links.reach = 0;
    state.objects.for_each_piece_of_body(links.body, [&](Index index) {
        const Piece piece = state.objects.pieces[index].piece();
        const float core_reach = reach({piece.corners, 0}, form.local_center);
        form.core_reach = maximum(form.core_reach, core_reach);
        links.reach = maximum(links.reach, core_reach + piece.radius);
        thinnest = minimum(thinnest, inner_radius(piece));
    });
    form.safe_travel = 0.5f * thinnest;
    state.bodies.slack[slot] = 0;
}

}  // namespace

MassData effective_mass(const BodyRecord& body) {
    if (body.def.type != BodyType::Dynamic) return {};
    return {body.mass.mass, body.mass.center, body.def.fixed_rotation ? 0 : body.mass.inertia};
}

void update_mass(State& state, Index body, Index added_collider) {
    const BodyRecord& before = state.objects.bodies[body];
    if (before.def.type == BodyType::Dynamic && before.mass_source != MassSource::Hand)
        derive_mass(state, body, added_collider);

    const Index slot = state.bodies.slot_of[body];
    if (slot == 0) return;
    const Vec2 center = effective_mass(state.objects.bodies[body]).center;
    if (center != state.bodies.form[slot].local_center) keep_touches_of_body(state, body);
    shift_center(state.bodies, slot, center);
    apply_settings(state, body);
    if (!std::exchange(state.bodies.links[slot].reshaped, true)) state.reshaped.push_back(body);
    if (!state.bodies.links[slot].fresh) state.wake(body);
}

void finish_reshaping(State& state) {
    for (const Index body : state.reshaped) {
        const Index slot = state.bodies.slot_of[body];
        if (!std::exchange(state.bodies.links[slot].reshaped, false)) continue;
        measure(state, slot);
        if (state.bodies.links[slot].jointed) state.joints.changed = true;
        state.contacts.for_each_pair_of(state.bodies, slot, [&](Index index, Index side) {
            // A kinematic body has seams from its second collider on.
            Pair& pair = state.contacts.pairs[index];
            if (side == 0) pair.seamed_a = is_seamed(state.objects, state.bodies, pair.piece[0]);
            state.contacts.invalidate(state.bodies, index);
        });
        state.objects.for_each_joint(body,
                                     [&](Index joint) { state.joints.refresh(state.objects, state.bodies, joint); });
    }
    state.reshaped.clear();
}

}  // namespace rigid::inline v1::detail
