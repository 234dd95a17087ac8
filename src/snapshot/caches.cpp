#include "snapshot/caches.hpp"

#include "snapshot/constraints.hpp"
#include "snapshot/event_lists.hpp"
#include "snapshot/lasting.hpp"
#include "snapshot/proxies.hpp"
#include "world/edits.hpp"

namespace rigid::inline v1::detail {
namespace {

template <class Archive, class AnyMovers>
void transfer_mover(Archive& archive, AnyMovers& movers, Index slot) {
    for (auto* center : {&movers.center[slot], &movers.previous[slot]})
        archive(center->position, center->heading.angle, center->heading.turns);
    auto& frame = movers.frame[slot];
    archive(frame.position, frame.rotation.cos, frame.rotation.sin, movers.velocity[slot].linear,
            movers.velocity[slot].angular);
    archive(movers.quiet_time[slot], movers.slack[slot], movers.links[slot].fresh, movers.links[slot].reshaped);
    archive.unless_repeated(movers.drift[slot], movers.drift[slot - 1],
                            [](auto& to, auto& drift) { to(drift.linear, drift.spare); });
    archive.unless_repeated(movers.form[slot], movers.form[slot - 1],
                            [](auto& to, auto& form) { to(form.local_center, form.core_reach, form.safe_travel); });
    archive(movers.links[slot].reach);
}

void check_mover(const Call& call, const Movers& movers, Index slot) {
    constexpr float longest = 10 * max_coordinate;
    for (const Center& center : {movers.center[slot], movers.previous[slot]}) {
        call.finite("position", center.position);
        call.within("angle", center.heading.angle, -4.f, 4.f);
        call.finite("turns", center.heading.turns);
    }
    const auto [position, rotation] = movers.frame[slot];
    call.finite("position", position);
    call.within("rotation", length(Vec2{rotation.cos, rotation.sin}), 0.99f, 1.01f);
    call.finite("velocity", movers.velocity[slot].linear);
    call.finite("angular_velocity", movers.velocity[slot].angular);
    call.within("drift", length(movers.drift[slot].linear), 0.f, longest);
    call.within("center", length(movers.form[slot].local_center), 0.f, longest);
    call.within("reach", movers.form[slot].core_reach, 0.f, longest);
    call.within("reach", movers.links[slot].reach, 0.f, longest);
}

bool moves(const BodyRecord& body) { return body.def.enabled && body.def.type != BodyType::Static; }

bool read_movers(Reader& reader, State& state) {
    Movers& movers = state.movers;
    const auto& bodies = state.catalog.bodies;
    Index moving = 0;
    bodies.for_each([&](Index body) { moving += moves(bodies[body]) ? 1u : 0u; });
    for (; moving > 0; --moving) {
        const auto body = reader.next<Index>();
        if (!reader.require(bodies.has(body) && moves(bodies[body]) && movers.slot_of[body] == 0, "a mover is wrong"))
            return false;
        const Index slot = add_mover(state.graph(), body);
        transfer_mover(reader, movers, slot);
        reader.check("a mover", [&](const Call& call) { check_mover(call, movers, slot); });
        apply_settings(state, body);
    }
    reader(movers.awake_end);
    for (Array<Index>* list : {&state.fresh, &state.reshaped}) {
        reader.list(*list, as_it_is);
        reader.require(std::all_of(list->begin(), list->end(), [&](Index body) { return body < bodies.end(); }),
                       "a new body is wrong");
    }
    return reader.require(movers.awake_end >= Movers::first && movers.awake_end <= movers.end(),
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
    const Catalog& catalog = state.catalog;
    const auto is_simulated = [&](Index piece) {
        return catalog.pieces.has(piece) && catalog.bodies[catalog.pieces[piece].body].def.enabled;
    };
    catalog.pieces.for_each([&](Index piece) {
        if (is_simulated(piece) && state.movers.slot_of[catalog.pieces[piece].body] == 0) insert_proxy(state, piece);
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
    if (reader.require(are_distinct_indices(edited, catalog.pieces.end()), "a box is listed twice"))
        state.broadphase.file_all_but(edits, state.kernels->sweep_band);
}

template <class Archive, class AnyState>
void transfer_other_events(Archive& archive, AnyState& state) {
    for (auto* list : body_lists(state)) archive.list(*list, as_it_is);
    archive.list(state.events.broken, [](auto& to, auto& broken) {
        to(broken.joint, broken.body[0], broken.body[1], broken.point, broken.force, broken.torque, broken.name,
           broken.user_data);
    });
    archive(state.touches.current);
}

}  // namespace

void write_caches(Writer& writer, const State& state) {
    for (Index slot = Movers::first; slot < state.movers.end(); ++slot) {
        writer(state.movers.links[slot].body);
        transfer_mover(writer, state.movers, slot);
    }
    writer(state.movers.awake_end);
    writer.list(state.fresh, as_it_is);
    writer.list(state.reshaped, as_it_is);
    write_constraints(writer, state);
    write_proxies(writer, state);

    for (const TouchList* list : touch_lists(state)) write_touches(writer, state.catalog, *list);
    transfer_other_events(writer, state);
    if (state.touches.current) write_touches(writer, state.catalog, state.touches.list);
}

void read_caches(Reader& reader, State& state) {
    if (read_movers(reader, state)) read_constraints(reader, state);
    if (reader.ok()) read_proxies(reader, state);

    const auto read_into = [&](TouchList& list) {
        for (const auto& [touch, parties] : read_touches(reader)) list.push(state.catalog, touch, parties);
    };
    for (TouchList* list : touch_lists(state)) read_into(*list);
    transfer_other_events(reader, state);
    if (state.touches.current) read_into(state.touches.list);
}

}  // namespace rigid::inline v1::detail
