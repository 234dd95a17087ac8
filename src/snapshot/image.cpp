#include "snapshot/image.hpp"

#include "snapshot/event_lists.hpp"
#include "snapshot/proxies.hpp"

namespace rigid::inline v1::detail {
namespace {

template <class AnyState, class Archive>
void transfer_settings(AnyState& state, Archive& archive) {
    archive.value(state.def.gravity);
    archive.value(state.def.units_per_meter);
    archive.value(state.def.hz);
    archive.value(state.def.max_steps);
    archive.value(state.def.allow_sleep);
    archive.value(state.def.continuous);
    archive.value(state.tuning);
    archive.value(state.step_count);
    archive.value(state.time);
}

template <class AnyMovers, class Archive>
void transfer_movers(AnyMovers& movers, Archive& archive) {
    archive.value(movers.awake_end);
    const auto varied = [&](auto&... arrays) { (archive.array(arrays), ...); };
    const auto repetitive = [&](auto&... arrays) { (archive.repetitive(arrays), ...); };
    varied(movers.center, movers.previous, movers.frame, movers.quiet_time, movers.slack, movers.links, movers.id);
    repetitive(movers.velocity, movers.acceleration, movers.damping, movers.drift, movers.mass, movers.form,
               movers.sleep_rule);
}

/// Those of the last call too, as a game may read them before its next step.
template <class AnyState, class Archive>
void transfer_events(AnyState& state, Archive& archive) {
    for (auto* list : touch_lists(state)) TouchList::transfer(*list, archive);
    for (auto* list : body_lists(state)) archive.array(*list);
    archive.value(state.events.last_step);
    archive.array(state.narrowphase.began);
    archive.value(state.touches.current);
    if (state.touches.current) TouchList::transfer(state.touches.list, archive);
}

template <class AnyState, class Archive>
void transfer(AnyState& state, Archive& archive) {
    transfer_settings(state, archive);
    transfer_movers(state.movers, archive);
    Contacts::transfer(state.contacts, archive);
    Joints::transfer(state.joints, archive);
    Areas::transfer(state.areas, archive);
    transfer_events(state, archive);
    const auto arrays = [&](auto&... each) { (archive.array(each), ...); };
    arrays(state.call_forces, state.step_forces, state.targets, state.fresh, state.reshaped);
}

}  // namespace

void save(const State& state, Image& image) {
    const std::scoped_lock lock{state.touches.mutex};
    Measurer measurer;
    transfer(state, measurer);
    save_proxies(state, measurer);

    std::vector<BrokenJoint> broken(state.events.broken.begin(), state.events.broken.end());
    image.catalog.make_room_for(state.catalog);
    Packer packer{image.arrays.make_room(measurer.bytes)};

    image.broken.swap(broken);
    image.catalog.share(state.catalog);
    transfer(state, packer);
    save_proxies(state, packer);
    image.arrays.size = static_cast<std::size_t>(packer.at - image.arrays.data());
}

void restore(State& state, const Image& image) {
    Movers& movers = state.movers;
    const float old_margin = state.tuning.contact_margin;
    const bool same_forest = !state.joints.changed && state.catalog.joints.shares_all_with(image.catalog.joints) &&
                             state.catalog.bodies.shares_all_with(image.catalog.bodies);
    note_edited_pieces(state, image.catalog);

    // What is listed by body or by piece is as long as the level is large, so it is amended rather than copied.
    for (Index slot = Movers::first; slot < movers.end(); ++slot) movers.slot_of[movers.links[slot].body] = 0;
    state.contacts.forget_static_pieces();

    state.catalog.share(image.catalog);
    state.events.broken.assign(image.broken.begin(), image.broken.end());
    Unpacker unpacker{image.arrays.data()};
    transfer(state, unpacker);

    grow_to(movers.slot_of, state.catalog.bodies.end());
    for (Index slot = Movers::first; slot < movers.end(); ++slot) movers.slot_of[movers.links[slot].body] = slot;
    state.contacts.relink(state.catalog.pieces.end());
    state.joints.changed = !same_forest;
    restore_proxies(state, unpacker, old_margin != state.tuning.contact_margin);

    state.listeners->keep_bodies(
        [&](BodyId body) { return state.catalog.bodies.find(static_cast<std::uint64_t>(body)) != no_index; });
}

}  // namespace rigid::inline v1::detail
