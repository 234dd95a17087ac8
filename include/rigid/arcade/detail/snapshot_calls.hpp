// The members of ArcadeSnapshot, and saving and restoring.
#pragma once

#include <rigid/arcade/detail/bytes.hpp>
#include <rigid/arcade/detail/handles.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {

// NOLINTBEGIN(readability-redundant-inline-specifier): outside the class it is needed.
inline ArcadeSnapshot::ArcadeSnapshot() noexcept = default;
inline ArcadeSnapshot::ArcadeSnapshot(ArcadeSnapshot&& other) noexcept = default;
inline ArcadeSnapshot& ArcadeSnapshot::operator=(ArcadeSnapshot&& other) noexcept = default;
inline ArcadeSnapshot::~ArcadeSnapshot() = default;
// NOLINTEND(readability-redundant-inline-specifier)

inline ArcadeSnapshot::ArcadeSnapshot(const ArcadeSnapshot& other)
    : model_(other.model_ ? std::make_unique<detail::arcade_engine::Model>(*other.model_) : nullptr) {}

inline ArcadeSnapshot& ArcadeSnapshot::operator=(const ArcadeSnapshot& other) {
    if (this != &other) *this = ArcadeSnapshot{other};
    return *this;
}

inline std::size_t ArcadeSnapshot::size() const noexcept {
    if (empty()) return 0;
    std::size_t bytes = sizeof(*model_);
    detail::arcade_engine::Model::for_each_list([&](const auto& list) { bytes += std::span(list).size_bytes(); },
                                                *model_);
    return bytes;
}

inline std::vector<std::byte> ArcadeSnapshot::to_bytes(Caches caches) const {
    using namespace detail::arcade_engine;
    const detail::Check check{"ArcadeSnapshot::to_bytes"};
    check.require(!empty(), "the snapshot is empty; PhysicsWorld::save fills it");
    check.one_of("caches", caches, Caches::Drop);
    detail::ByteWriter lasting, cached;
    write_lasting(lasting, *model_);
    if (caches == Caches::Keep) write_caches(cached, *model_);
    return detail::Envelope{snapshot_version, lasting.bytes, cached.bytes}.seal(snapshot_signature);
}

inline Result<ArcadeSnapshot> ArcadeSnapshot::from_bytes(std::span<const std::byte> bytes, Caches caches) {
    using namespace detail::arcade_engine;
    detail::Check{"ArcadeSnapshot::from_bytes"}.one_of("caches", caches, Caches::Drop);
    const auto refusal = [](const std::string& why) {
        return Error{ErrorCode::BadData, "ArcadeSnapshot::from_bytes: " + why};
    };
    const Result<detail::Envelope> parts = detail::Envelope::open(bytes, snapshot_signature, snapshot_version);
    if (!parts) return refusal(parts.error().what());

    ArcadeSnapshot snapshot;
    snapshot.model_ = std::make_unique<Model>();
    detail::ByteReader lasting{parts->lasting}, cached{parts->caches};
    read_lasting(lasting, *snapshot.model_);
    if (!lasting.ok()) return refusal(lasting.problem());
    if (caches == Caches::Keep && !parts->caches.empty()) read_caches(cached, *snapshot.model_);
    if (!cached.ok()) return refusal(cached.problem());
    return snapshot;
}

inline void PhysicsWorld::save(ArcadeSnapshot& snapshot) const {
    const auto& model = Call{*this, "PhysicsWorld::save"}.engine.model;
    if (snapshot.model_) return snapshot.model_->assign(model);
    snapshot.model_ = std::make_unique<detail::arcade_engine::Model>(model);
}

// NOLINTNEXTLINE(readability-make-member-function-const)
inline void PhysicsWorld::restore(const ArcadeSnapshot& snapshot) {
    const detail::Check check{"PhysicsWorld::restore"};
    auto& engine = detail::arcade_engine::Handles::engine_of(*this, check);
    engine.require_unlocked(check);
    if (engine.stepping) check.fail(ErrorCode::Reentrant, "a listener cannot restore its own world");
    check.require(!snapshot.empty(), "the snapshot is empty; PhysicsWorld::save fills it");
    engine.restore(*snapshot.model_);
}

}  // namespace rigid::inline v1::arcade::inline RIGID_FLAVOR
