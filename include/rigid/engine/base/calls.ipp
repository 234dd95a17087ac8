#include <rigid/engine/base/calls.hpp>

#include <fmt/format.h>

namespace rigid::inline v1::detail {

void refuse_world(const Call& call, const WorldBase* world, std::string_view if_null) {
    if (world == nullptr) call.fail(ErrorCode::StaleHandle, if_null);
    if (world->gone) call.fail(ErrorCode::StaleHandle, "the world is being destroyed");
    call.fail(ErrorCode::Damaged, "the world ran out of memory halfway through a change; restore or destroy it");
}

void refuse_key(const Call& call, WorldKey key) {
    refuse_world(call, Registry::find(key),
                 key == WorldKey{} ? "the handle is null" : "its world has been destroyed or replaced");
}

void refuse_edit(const Call& call) {
    call.fail(ErrorCode::Reentrant,
              "the world cannot be changed from a hook or a query's predicate, or while it is drawn");
}

void refuse_view(const ViewRange& range, std::size_t index) {
    if (index >= range.size)
        Call{"View"}.complain(fmt::format("the index is {}; the list has {} items", index, range.size));
    CallOn<WorldBase>{range.world, "View"}.fail(ErrorCode::StaleHandle, "it is from before the last step or restore");
}

}  // namespace rigid::inline v1::detail
