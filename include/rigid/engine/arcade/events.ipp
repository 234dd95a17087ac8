// The calls that give events and take listeners.
#include <rigid/engine/arcade/handles.hpp>
#include <rigid/engine/base/listener_round.hpp>

namespace rigid::inline v1 {

template <>
arcade::ArcadeContact View<arcade::ArcadeContact>::operator[](std::size_t index) const {
    return contact_of(static_cast<const arcade::Engine&>(world_of_view(range_, index)), range_.kind, index);
}

template <>
arcade::ArcadeBody View<arcade::ArcadeBody>::operator[](std::size_t index) const {
    const auto& engine = static_cast<const arcade::Engine&>(world_of_view(range_, index));
    return body_handle(engine, engine.model.log.bodies[range_.kind][index]);
}

namespace arcade {

using detail::EventKind;

ArcadeBody ArcadeContact::other(ArcadeBody body) const {
    return detail::contact_seen_from({"ArcadeContact::other"}, *this, body).b;
}

ArcadeContact ArcadeContact::seen_from(ArcadeBody body) const {
    return detail::contact_seen_from({"ArcadeContact::seen_from"}, *this, body);
}

ArcadeEvents PhysicsWorld::events() const {
    const WorldCall call{*this, "PhysicsWorld::events"};
    ArcadeEvents events;
    detail::for_each_event_list(events, [&]<class T>(EventKind kind, View<T>& view) {
        view =
            detail::Access::view<T>(call.state, kind, detail::arcade_engine::list_of<T>(call.model.log, kind).size());
    });
    return events;
}

View<ArcadeContact> PhysicsWorld::touches() const {
    const WorldCall call{*this, "PhysicsWorld::touches"};
    return detail::Access::view<ArcadeContact>(call.state, EventKind::ContactStay,
                                               call.model.touches.size() + call.model.passing.size());
}

template <class Signature>
ListenerId PhysicsWorld::listen(std::string_view call_name, EventKind kind, std::function<Signature>& listener) {
    return WorldEdit{*this, call_name}.listen(kind, {}, std::move(listener));
}

template ListenerId PhysicsWorld::listen(std::string_view, EventKind, std::function<void()>&);
template ListenerId PhysicsWorld::listen(std::string_view, EventKind, std::function<void(float)>&);
template ListenerId PhysicsWorld::listen(std::string_view, EventKind, std::function<void(ArcadeBody)>&);
template ListenerId PhysicsWorld::listen(std::string_view, EventKind, std::function<void(const ArcadeContact&)>&);

template <class Signature>
ListenerId ArcadeBody::listen(std::string_view call_name, EventKind kind, std::function<Signature>& listener) const {
    return BodyEdit{*this, call_name}.listen(kind, static_cast<detail::ListenedBody>(id()), std::move(listener));
}

template ListenerId ArcadeBody::listen(std::string_view, EventKind, std::function<void(ArcadeBody)>&) const;
template ListenerId ArcadeBody::listen(std::string_view, EventKind, std::function<void(const ArcadeContact&)>&) const;

void PhysicsWorld::off(ListenerId id) {
    (damaged() ? *state_ : WorldCall{*this, "PhysicsWorld::off"}.state).listeners->remove(id);
}

// NOLINTNEXTLINE(*-make-member-function-const): it takes a listener off the world.
Connection PhysicsWorld::scoped(ListenerId id) {
    return detail::Subscriptions::connect(WorldCall{*this, "PhysicsWorld::scoped"}.state.listeners, id);
}

}  // namespace arcade
}  // namespace rigid::inline v1
