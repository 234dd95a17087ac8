// The members that give events and take listeners.
#pragma once

#include <rigid/arcade/detail/handles.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

/// Raises unless a View with these members may give that item.
[[nodiscard]] inline Engine& viewed(const Engine* engine, Listing listing, std::uint64_t stamp, std::size_t index,
                                    std::size_t size) {
    const Check check{"View"};
    if (index >= size)
        check.refuse("the index", std::to_string(index), "the list has " + std::to_string(size) + " items");
    engine->require_whole(check);
    if (engine->views.is_stale(stamp, listing == Listing::Touches))
        check.fail(ErrorCode::StaleHandle, "it is from before the last step or restore");
    return const_cast<Engine&>(*engine);  // NOLINT(*-const-cast): a handle's const is shallow.
}

[[nodiscard]] inline ArcadeContact contact_in(Engine& engine, Listing listing, std::size_t index) {
    if (listing == Listing::Touches) return Handles::touching(engine, index);
    const EventLog& log = engine.model.log;
    const auto& list = *std::array{&log.begun, &log.ended, &log.hits, &log.crushes}[static_cast<std::size_t>(listing)];
    return Handles::contact(engine, list[index]);
}

[[nodiscard]] inline ArcadeBody body_in(Engine& engine, Listing listing, std::size_t index) {
    return Handles::body(engine,
                         (listing == Listing::Moved ? engine.model.log.moved : engine.model.log.out_of_range)[index]);
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine

namespace rigid::inline v1 {

template <>
inline arcade::ArcadeContact View<arcade::ArcadeContact, detail::arcade_engine::Engine>::operator[](
    std::size_t index) const {
    using namespace detail::arcade_engine;
    const auto listing = static_cast<Listing>(list_);
    return contact_in(viewed(state_, listing, stamp_, index, size_), listing, index);
}

template <>
inline arcade::ArcadeBody View<arcade::ArcadeBody, detail::arcade_engine::Engine>::operator[](std::size_t index) const {
    using namespace detail::arcade_engine;
    const auto listing = static_cast<Listing>(list_);
    return body_in(viewed(state_, listing, stamp_, index, size_), listing, index);
}

}  // namespace rigid::inline v1

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {

inline ArcadeBody ArcadeContact::other(ArcadeBody body) const {
    detail::Check{"ArcadeContact::other"}.require(involves(body), "the body is not part of this contact");
    return body == a ? b : a;
}

inline ArcadeContact ArcadeContact::seen_from(ArcadeBody body) const {
    detail::Check{"ArcadeContact::seen_from"}.require(involves(body), "the body is not part of this contact");
    ArcadeContact seen = *this;
    if (body == a) return seen;
    std::swap(seen.a, seen.b);
    std::swap(seen.user_data_a, seen.user_data_b);
    seen.normal = -normal;
    return seen;
}

inline ArcadeEvents PhysicsWorld::events() const {
    using detail::arcade_engine::Listing;
    const auto& engine = Call{*this, "PhysicsWorld::events"}.engine;
    const auto& log = engine.model.log;
    return {engine.view<ArcadeContact>(Listing::Begun, log.begun.size()),
            engine.view<ArcadeContact>(Listing::Ended, log.ended.size()),
            engine.view<ArcadeContact>(Listing::Hits, log.hits.size()),
            engine.view<ArcadeContact>(Listing::Crushes, log.crushes.size()),
            engine.view<ArcadeBody>(Listing::Moved, log.moved.size()),
            engine.view<ArcadeBody>(Listing::OutOfRange, log.out_of_range.size())};
}

inline ArcadeView<ArcadeContact> PhysicsWorld::touches() const {
    const auto& engine = Call{*this, "PhysicsWorld::touches"}.engine;
    return engine.view<ArcadeContact>(detail::arcade_engine::Listing::Touches,
                                      engine.model.touches.size() + engine.model.passing.size());
}

// ---- A world's listeners ----

inline ListenerId PhysicsWorld::on_before_step(std::function<void(float)> listener) {
    return Edit{*this, "PhysicsWorld::on_before_step"}.on(detail::arcade_engine::Signal::BeforeStep,
                                                          std::move(listener));
}
inline ListenerId PhysicsWorld::on_contact_begin(std::function<void(const ArcadeContact&)> listener) {
    return Edit{*this, "PhysicsWorld::on_contact_begin"}.on(detail::arcade_engine::Signal::Begin, std::move(listener));
}
inline ListenerId PhysicsWorld::on_contact_stay(std::function<void(const ArcadeContact&)> listener) {
    return Edit{*this, "PhysicsWorld::on_contact_stay"}.on(detail::arcade_engine::Signal::Stay, std::move(listener));
}
inline ListenerId PhysicsWorld::on_contact_end(std::function<void(const ArcadeContact&)> listener) {
    return Edit{*this, "PhysicsWorld::on_contact_end"}.on(detail::arcade_engine::Signal::End, std::move(listener));
}
inline ListenerId PhysicsWorld::on_hit(std::function<void(const ArcadeContact&)> listener) {
    return Edit{*this, "PhysicsWorld::on_hit"}.on(detail::arcade_engine::Signal::Hit, std::move(listener));
}
inline ListenerId PhysicsWorld::on_crush(std::function<void(const ArcadeContact&)> listener) {
    return Edit{*this, "PhysicsWorld::on_crush"}.on(detail::arcade_engine::Signal::Crush, std::move(listener));
}
inline ListenerId PhysicsWorld::on_moved(std::function<void(ArcadeBody)> listener) {
    return Edit{*this, "PhysicsWorld::on_moved"}.on(detail::arcade_engine::Signal::Moved, std::move(listener));
}
inline ListenerId PhysicsWorld::on_out_of_range(std::function<void(ArcadeBody)> listener) {
    return Edit{*this, "PhysicsWorld::on_out_of_range"}.on(detail::arcade_engine::Signal::OutOfRange,
                                                           std::move(listener));
}
inline ListenerId PhysicsWorld::on_step(std::function<void()> listener) {
    return Edit{*this, "PhysicsWorld::on_step"}.on(detail::arcade_engine::Signal::Step, std::move(listener));
}

// NOLINTBEGIN(readability-make-member-function-const): they take listeners off the world.
inline void PhysicsWorld::off(ListenerId id) {
    detail::arcade_engine::Handles::engine_of(*this, {"PhysicsWorld::off"}).listeners->remove(id);
}

inline Connection PhysicsWorld::scoped(ListenerId id) {
    return detail::Subscriptions::connect(Call{*this, "PhysicsWorld::scoped"}.engine.listeners, id);
}
// NOLINTEND(readability-make-member-function-const)

// ---- A body's listeners ----

inline ListenerId ArcadeBody::on_contact_begin(std::function<void(const ArcadeContact&)> listener) const {
    return Edit{*this, "ArcadeBody::on_contact_begin"}.on(detail::arcade_engine::Signal::Begin, std::move(listener));
}
inline ListenerId ArcadeBody::on_contact_stay(std::function<void(const ArcadeContact&)> listener) const {
    return Edit{*this, "ArcadeBody::on_contact_stay"}.on(detail::arcade_engine::Signal::Stay, std::move(listener));
}
inline ListenerId ArcadeBody::on_contact_end(std::function<void(const ArcadeContact&)> listener) const {
    return Edit{*this, "ArcadeBody::on_contact_end"}.on(detail::arcade_engine::Signal::End, std::move(listener));
}
inline ListenerId ArcadeBody::on_hit(std::function<void(const ArcadeContact&)> listener) const {
    return Edit{*this, "ArcadeBody::on_hit"}.on(detail::arcade_engine::Signal::Hit, std::move(listener));
}
inline ListenerId ArcadeBody::on_crush(std::function<void(const ArcadeContact&)> listener) const {
    return Edit{*this, "ArcadeBody::on_crush"}.on(detail::arcade_engine::Signal::Crush, std::move(listener));
}
inline ListenerId ArcadeBody::on_moved(std::function<void(ArcadeBody)> listener) const {
    return Edit{*this, "ArcadeBody::on_moved"}.on(detail::arcade_engine::Signal::Moved, std::move(listener));
}
inline ListenerId ArcadeBody::on_out_of_range(std::function<void(ArcadeBody)> listener) const {
    return Edit{*this, "ArcadeBody::on_out_of_range"}.on(detail::arcade_engine::Signal::OutOfRange,
                                                         std::move(listener));
}

}  // namespace rigid::inline v1::arcade::inline RIGID_FLAVOR
