#include <rigid/snapshot.hpp>
#include <rigid/world.hpp>

#include "snapshot/bytes.hpp"
#include "snapshot/difference.hpp"
#include "snapshot/image.hpp"
#include "world/handles.hpp"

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
    if (call.state.in_hook)
        call.fail(ErrorCode::Reentrant, "a hook cannot save its world, which is halfway through a change");
    std::unique_ptr<Image>& image = Access::image(snapshot);
    if (image) return detail::save(call.state, *image);
    auto first = std::make_unique<Image>();
    detail::save(call.state, *first);
    image = std::move(first);
}

void World::restore(const Snapshot& snapshot) {
    const detail::WorldEdit call{*this, "World::restore"};
    if (call.state.stepping) call.fail(ErrorCode::Reentrant, "a listener cannot restore its own world");
    detail::restore(call.state, image_of(call, snapshot));
}

}  // namespace rigid::inline v1
