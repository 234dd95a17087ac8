#include <rigid/engine/snapshot/bytes.hpp>
#include <rigid/engine/snapshot/memory_snapshot.hpp>
#include <rigid/engine/validation/validation.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/snapshot.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1 {

using detail::Access;
using detail::MemorySnapshot;

namespace {

void require_filled(const detail::Call& call, const Snapshot& snapshot) {
    call.require(!snapshot.empty(), "the snapshot is empty; World::save fills it");
}

}  // namespace

std::size_t Snapshot::size() const noexcept {
    if (!memory_) return 0;
    return memory_->arrays.size + (memory_->extension ? memory_->extension->size_in_bytes() : 0);
}

std::vector<std::byte> Snapshot::to_bytes(Caches caches) const {
    require_filled({"Snapshot::to_bytes"}, *this);
    World world;
    world.restore(*this);
    return encode(*Access::state(world), caches == Caches::Keep);
}

Result<Snapshot> Snapshot::from_bytes(std::span<const std::byte> bytes, Caches caches) {
    const World world;
    if (auto problem = decode(bytes, *Access::state(world), caches == Caches::Keep))
        return Error{ErrorCode::BadData, "Snapshot::from_bytes: " + *problem};
    const detail::IeeeScope ieee;
    detail::Findings findings;
    validate_state(*Access::state(world), findings);
    if (!findings.empty()) return Error{ErrorCode::BadData, "Snapshot::from_bytes: " + findings.take()[0]};
    Snapshot snapshot;
    world.save(snapshot);
    return snapshot;
}

void World::save(Snapshot& snapshot) const {
    const detail::WorldCall call{*this, "World::save"};
    call.require_outside_hooks();
    std::shared_ptr<MemorySnapshot>& saved = Access::memory(snapshot);
    const auto own = saved.use_count() == 1 ? saved : std::make_shared<MemorySnapshot>();
    detail::save(call.state, own);
    saved = own;
}

void World::restore(const Snapshot& snapshot) {
    const detail::Call early{"World::restore"};
    require_filled(early, snapshot);
    const std::shared_ptr<const MemorySnapshot> saved = Access::memory(snapshot);  // What a listener owns may own it.
    if (state_ != nullptr && state_->stepping)
        early.fail(ErrorCode::Reentrant, "a listener or a hook cannot restore its own world");
    if (damaged() && !state_->gone) {
        scrap_contents(*state_);
        state_->damaged = false;
    }
    const detail::WorldEdit call{*this, early.name};
    call.state.views.begin_call();
    detail::restore(call.state, *saved);
    call.state.listeners->note_restore(saved);
}

}  // namespace rigid::inline v1
