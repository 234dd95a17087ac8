#include <rigid/engine/snapshot/description.hpp>
#include <rigid/engine/snapshot/memory_snapshot.hpp>
#include <rigid/engine/snapshot/proxies.hpp>

namespace rigid::inline v1::detail {
namespace {

/// Those of the last call too, as a game may read them before its next step.
template <class AnyState, class Archive>
void transfer_events(AnyState& state, Archive& archive) {
    for (auto* list : touch_lists(state)) TouchList::transfer(*list, archive);
    for_each_body_list(state, [&](auto& list) { archive.array(list); });
    archive.value(state.events.last_step);
    archive.array(state.narrowphase.began);
    archive.value(state.touches.current);
    if (state.touches.current) TouchList::transfer(state.touches.list, archive);
}

template <class AnyState, class Archive>
void transfer(AnyState& state, Archive& archive) {
    for_each_setting(state, [&](std::string_view, auto& value, const FieldOptions&) { archive.value(value); });
    archive.value(state.pairs_filtered);
    BodyArrays::transfer(state.bodies, archive);
    Contacts::transfer(state.contacts, archive);
    Joints::transfer(state.joints, archive);
    Areas::transfer(state.areas, archive);
    transfer_events(state, archive);
    for_each_input_list(state, [&](std::string_view, auto& list, const FieldOptions&) { archive.array(list); });
    archive.array(state.characters.pulls);
    archive.array(state.fresh);
    archive.array(state.reshaped);
}

/// As an assignment, for parts that hold references.
template <class Part, class... Arguments>
void renew(Part& part, Arguments&&... arguments) {
    static_assert(std::is_nothrow_move_constructible_v<Part>);
    Part blank{std::forward<Arguments>(arguments)...};
    std::destroy_at(&part);
    std::construct_at(&part, std::move(blank));
}

}  // namespace

void save(const State& state, const std::shared_ptr<MemorySnapshot>& snapshot) {
    MemorySnapshot& saved = *snapshot;
    const std::scoped_lock lock{state.touches.mutex, saved.mutex()};
    Measurer measurer;
    transfer(state, measurer);
    save_proxies(state, measurer);

    std::vector<BrokenJoint> broken(state.events.broken.begin(), state.events.broken.end());
    saved.objects.make_room_for(state.objects);
    saved.arrays.reserve(measurer.bytes);
    copy_extension(state.extension, saved.extension, pmr::new_delete_resource());
    state.listeners->note_save(snapshot);
    Packer packer{saved.arrays.data()};

    saved.broken.swap(broken);
    saved.objects.share(state.objects);
    transfer(state, packer);
    save_proxies(state, packer);
    saved.arrays.size = static_cast<std::size_t>(packer.at - saved.arrays.data());
}

void restore(State& state, const MemorySnapshot& saved) {
    BodyArrays& bodies = state.bodies;
    const float old_margin = state.tuning.contact_margin;
    const bool same_forest = !state.joints.changed && state.objects.joints.shares_all_with(saved.objects.joints) &&
                             state.objects.bodies.shares_all_with(saved.objects.bodies);
    const std::uint64_t awake_joints = state.joints.awake_digest;
    note_edited_pieces(state, saved.objects);

    // What is listed by body or by piece is as long as the level is large, so it is amended rather than copied.
    for (Index slot = BodyArrays::first; slot < bodies.end(); ++slot) bodies.slot_of[bodies.links[slot].body] = 0;
    state.contacts.forget_static_pieces();

    state.names.follow(state.objects, saved.objects);
    state.objects.share(saved.objects);
    copy_extension(saved.extension, state.extension, state.memory);
    state.events.broken.assign(saved.broken.begin(), saved.broken.end());
    Unpacker unpacker{saved.arrays.data()};
    transfer(state, unpacker);

    grow_to(bodies.slot_of, state.objects.bodies.end());
    for (Index slot = BodyArrays::first; slot < bodies.end(); ++slot) bodies.slot_of[bodies.links[slot].body] = slot;
    state.contacts.relink(state.objects.pieces.end());
    state.joints.changed = !same_forest || awake_joints != state.joints.awake_digest;
    restore_proxies(state, unpacker, old_margin != state.tuning.contact_margin);
}

void scrap_contents(State& state) {
    Memory* const memory = state.memory;
    state.objects.share(ObjectStore{memory});
    const auto renew_plain = [&](auto&... parts) { (renew(parts, memory), ...); };
    renew_plain(state.bodies, state.contacts, state.joints, state.forest, state.areas, state.characters, state.events,
                state.effects, state.islands, state.touches.list);
    const auto renew_shared = [&](auto&... parts) { (renew(parts, &state.shared_memory, state.executor), ...); };
    renew_shared(state.broadphase, state.narrowphase, state.solver, state.continuous);
    state.extension.reset();
    state.seen_bodies.clear();
    state.names.forget();
    state.guard = {};
    state.use_kernels();
}

}  // namespace rigid::inline v1::detail
