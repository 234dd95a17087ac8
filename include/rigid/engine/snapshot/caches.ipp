#include <rigid/engine/snapshot/caches.hpp>
#include <rigid/engine/snapshot/constraints.hpp>
#include <rigid/engine/snapshot/description.hpp>
#include <rigid/engine/snapshot/persistent.hpp>
#include <rigid/engine/snapshot/proxies.hpp>
#include <rigid/engine/world/edits.hpp>

namespace rigid::inline v1::detail {
namespace {

struct LastSlot {
    LastRecord<Motion> drift, imbalance;
    LastRecord<Account> account;
    LastRecord<Form> form;
};

template <class Archive, class AnyBodies>
void transfer_body_slot(Archive& archive, AnyBodies& bodies, Index slot, LastSlot& last) {
    for (auto* center : {&bodies.center[slot], &bodies.previous[slot]})
        archive(center->position, center->heading.angle, center->heading.turns);
    auto& frame = bodies.frame[slot];
    archive(frame.position, frame.rotation.cos, frame.rotation.sin, bodies.velocity[slot].linear,
            bodies.velocity[slot].angular);
    archive(bodies.quiet_time[slot], bodies.slack[slot], bodies.links[slot].fresh, bodies.links[slot].reshaped);
    archive.unless_repeated(bodies.drift[slot], last.drift, [](auto& to, auto& drift) { to(drift.linear); });
    archive.unless_repeated(bodies.account[slot], last.account, [](auto& to, auto& account) {
        to(account.debt, account.velocity_mark, account.standing, account.steps, account.was_demanding,
           account.new_joint);
    });
    archive.unless_repeated(bodies.form[slot], last.form,
                            [](auto& to, auto& form) { to(form.local_center, form.core_reach, form.safe_travel); });
    archive.unless_repeated(bodies.imbalance[slot], last.imbalance,
                            [](auto& to, auto& imbalance) { to(imbalance.linear, imbalance.angular); });
    archive(bodies.links[slot].reach);
}

void check_body_slot(const Call& call, const BodyArrays& bodies, Index slot) {
    constexpr float longest = 10 * max_coordinate;
    for (const Center& center : {bodies.center[slot], bodies.previous[slot]}) {
        call.finite("position", center.position);
        call.within("angle", center.heading.angle, -4.f, 4.f);
        call.finite("turns", center.heading.turns);
    }
    const auto [position, rotation] = bodies.frame[slot];
    call.finite("position", position);
    call.within("rotation", length(Vec2{rotation.cos, rotation.sin}), 0.99f, 1.01f);
    call.finite("velocity", bodies.velocity[slot].linear);
    call.finite("angular_velocity", bodies.velocity[slot].angular);
    call.within("drift", length(bodies.drift[slot].linear), 0.f, longest);
    call.finite("imbalance", bodies.imbalance[slot].linear);
    call.finite("imbalance", bodies.imbalance[slot].angular);
    call.within("center", length(bodies.form[slot].local_center), 0.f, longest);
    call.within("reach", bodies.form[slot].core_reach, 0.f, longest);
    call.within("reach", bodies.links[slot].reach, 0.f, longest);
}

bool moves(const BodyRecord& body) { return body.def.enabled && body.def.type != BodyType::Static; }

bool read_body_arrays(Reader& reader, State& state) {
    BodyArrays& bodies = state.bodies;
    const auto& records = state.objects.bodies;
    Index moving = 0;
    records.for_each([&](Index body) { moving += moves(records[body]) ? 1u : 0u; });
    for (LastSlot last; moving > 0; --moving) {
        const auto body = reader.next<Index>();
        if (!reader.require(records.has(body) && moves(records[body]) && bodies.slot_of[body] == 0,
                            "a moving body is wrong"))
            return false;
        const Index slot = add_body_slot(state.graph(), body);
        transfer_body_slot(reader, bodies, slot, last);
        reader.check("a moving body", [&](const Call& call) { check_body_slot(call, bodies, slot); });
        apply_settings(state, body);
    }
    reader(bodies.awake_end);
    for (Array<Index>* list : {&state.fresh, &state.reshaped}) {
        reader.list(*list, as_it_is);
        reader.require(std::all_of(list->begin(), list->end(), [&](Index body) { return body < records.end(); }),
                       "a new body is wrong");
    }
    return reader.require(bodies.awake_end >= BodyArrays::first && bodies.awake_end <= bodies.end(),
                          "the number awake is wrong");
}

bool is_sound(const Aabb& box) {
    return box.min.x <= box.max.x && box.min.y <= box.max.y && contains(expanded({}, 2 * max_magnitude), box) &&
           maximum(size(box).x, size(box).y) <= 100 * max_coordinate;
}

constexpr auto edit_fields = [](auto& archive, auto& edit) { archive(edit.proxy, edit.filed); };

void write_proxies(Writer& writer, const State& state) {
    for_each_moving_piece(state, [&](Index piece) { writer(state.broadphase.box(piece)); });
    writer.list(state.broadphase.pending_proxies(),
                [&](Writer&, Index piece) { writer(piece, state.broadphase.filed_box(piece)); });
}

void read_proxies(Reader& reader, State& state) {
    const ObjectStore& objects = state.objects;
    const auto is_simulated = [&](Index piece) {
        return objects.pieces.has(piece) && objects.bodies[objects.pieces[piece].body].def.enabled;
    };
    objects.pieces.for_each([&](Index piece) {
        if (is_simulated(piece) && state.bodies.slot_of[objects.pieces[piece].body] == 0) insert_proxy(state, piece);
    });
    for_each_moving_piece(state, [&](Index piece) {
        const auto box = reader.next<Aabb>();
        if (reader.require(is_sound(box), "a box is wrong")) state.broadphase.insert(piece, box, false);
    });

    std::vector<Broadphase::Edit> edits;
    std::vector<Index> edited;
    reader.list(edits, edit_fields);
    for (const auto& [piece, filed] : edits)
        reader.require(is_simulated(edited.emplace_back(piece)) && (filed == empty_box || is_sound(filed)),
                       "a box is wrong");
    if (reader.require(are_distinct_indices(edited, objects.pieces.end()), "a box is listed twice"))
        state.broadphase.file_all_but(edits, state.kernels->sweep_and_prune);
}

template <class Archive, class AnyState>
void transfer_other_events(Archive& archive, AnyState& state) {
    for_each_body_list(state, [&](auto& list) { archive.list(list, as_it_is); });
    archive.list(state.events.broken, [](auto& to, auto& broken) {
        to(broken.joint, broken.body[0], broken.body[1], broken.point, broken.force, broken.torque, broken.name,
           broken.user_data);
    });
    archive(state.touches.current, state.pairs_filtered);
}

constexpr auto pull_fields = [](auto& archive, auto& pull) { archive(pull.joint, pull.force, pull.along); };

}  // namespace

void write_caches(Writer& writer, const State& state) {
    LastSlot last;
    for (Index slot = BodyArrays::first; slot < state.bodies.end(); ++slot) {
        writer(state.bodies.links[slot].body);
        transfer_body_slot(writer, state.bodies, slot, last);
    }
    writer(state.bodies.awake_end);
    writer.list(state.fresh, as_it_is);
    writer.list(state.reshaped, as_it_is);
    write_constraints(writer, state);
    write_proxies(writer, state);

    for (const TouchList* list : touch_lists(state)) write_touches(writer, state.objects, *list);
    transfer_other_events(writer, state);
    if (state.touches.current) write_touches(writer, state.objects, state.touches.list);
    writer.list(state.characters.pulls, pull_fields);
}

void read_caches(Reader& reader, State& state) {
    if (read_body_arrays(reader, state)) read_constraints(reader, state);
    if (reader.ok()) read_proxies(reader, state);

    const auto read_into = [&](TouchList& list) {
        for (const auto& [touch, parties] : read_touches(reader)) list.push(state.objects, touch, parties);
    };
    for (TouchList* list : touch_lists(state)) read_into(*list);
    transfer_other_events(reader, state);
    if (state.touches.current) read_into(state.touches.list);
    Array<character::Pull>& pulls = state.characters.pulls;
    reader.list(pulls, pull_fields);
    reader.require(
        std::is_sorted(pulls.begin(), pulls.end(), [](const auto& a, const auto& b) { return a.joint < b.joint; }),
        "the pulls of characters are out of order");
}

}  // namespace rigid::inline v1::detail
