#include <rigid/snapshot.hpp>
#include <rigid/world.hpp>

#include "snapshot/bytes.hpp"
#include "snapshot/difference.hpp"
#include "snapshot/image.hpp"
#include "validation/validation.hpp"
#include "world/handles.hpp"
#include "world/lifetime.hpp"

namespace rigid::inline v1 {

using detail::Access;
using detail::Image;

namespace {

const Image& image_of(const detail::Call& call, const Snapshot& snapshot) {
    call.require(!snapshot.empty(), "the snapshot is empty; World::save fills it");
    return *Access::image(snapshot);
}

}  // namespace

Snapshot::Snapshot() noexcept = default;
Snapshot::Snapshot(const Snapshot& other) : image_(other.image_ ? std::make_unique<Image>(*other.image_) : nullptr) {}
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(const Snapshot& other) {
    if (this != &other) *this = Snapshot{other};
    return *this;
}
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

std::size_t Snapshot::size() const noexcept { return image_ ? image_->arrays.size : 0; }

std::vector<std::byte> Snapshot::to_bytes(Caches caches) const {
    static_cast<void>(image_of({"Snapshot::to_bytes"}, *this));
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

std::optional<Difference> first_difference(const World& a, const World& b) {
    return detail::first_difference(detail::WorldCall{a, "first_difference"}.state,
                                    detail::WorldCall{b, "first_difference"}.state);
}

void World::save(Snapshot& snapshot) const {
    const detail::WorldCall call{*this, "World::save"};
    call.require_outside_hooks();
    std::unique_ptr<Image>& image = Access::image(snapshot);
    if (image) return detail::save(call.state, *image);
    auto first = std::make_unique<Image>();
    detail::save(call.state, *first);
    image = std::move(first);
}

void World::restore(const Snapshot& snapshot) {
    const detail::Call early{"World::restore"};
    const Image& image = image_of(early, snapshot);
    if (state_ != nullptr && state_->stepping)
        early.fail(ErrorCode::Reentrant, "a listener or a hook cannot restore its own world");
    if (damaged()) {
        scrap_contents(*state_);
        state_->damaged = false;
    }
    const detail::WorldEdit call{*this, early.name};
    call.state.views.begin_call();
    detail::restore(call.state, image);
}

}  // namespace rigid::inline v1
