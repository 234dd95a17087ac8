// A world's state, set aside. The object store is shared with the world page by page, so a save or a restore costs time
// for what moves and for what was edited, and none for the rest of a level.
#pragma once

#include <rigid/engine/snapshot/packing.hpp>
#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

struct MemorySnapshot final : SavedWorld {
    ObjectStore objects{pmr::new_delete_resource()};  ///< Without hooks.
    std::vector<BrokenJoint> broken{};
    Bytes arrays{};
    std::unique_ptr<Extension> extension{};

    [[nodiscard]] bool has_body(ListenedBody body) const override { return objects.bodies.find(body) != no_index; }
};

/// If it fails, the snapshot is as it was.
void save(const State& state, const std::shared_ptr<MemorySnapshot>& snapshot);
void restore(State& state, const MemorySnapshot& saved);
/// For a damaged world: empties all that a snapshot fills or that follows from it. If that fails, it can be tried
/// again.
void scrap_contents(State& state);

}  // namespace rigid::inline v1::detail
