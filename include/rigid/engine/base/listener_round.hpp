// From a step's events to listeners, for any kind of world.
#pragma once

#include <rigid/engine/base/world_base.hpp>
#include <rigid/engine/support/call.hpp>

namespace rigid::inline v1::detail {

/// The same contact with that body as a.
template <class AnyContact, class AnyBody>
[[nodiscard]] AnyContact contact_seen_from(const Call& call, AnyContact contact, AnyBody body) {
    call.require(contact.involves(body), "the body is not part of this contact");
    if (body == contact.a) return contact;
    std::swap(contact.a, contact.b);
    std::swap(contact.user_data_a, contact.user_data_b);
    if constexpr (requires { contact.collider_a; }) {
        std::swap(contact.collider_a, contact.collider_b);
        std::swap(contact.collider_data_a, contact.collider_data_b);
    }
    contact.normal = -contact.normal;
    return contact;
}

/// The calls after one step. Any listener may edit the world, damage it or destroy it.
class ListenerRound {
public:
    explicit ListenerRound(WorldBase& world) : world_(world) { world.listeners->begin_round(); }

    [[nodiscard]] bool wants(EventKind kind) const { return !world_.damaged && world_.listeners->wants(kind); }

    template <class Signature, class Id, class... Arguments>
    void call(EventKind kind, Id body, const Arguments&... arguments) {
        world_.listeners->call<Signature>(world_.guard, kind, static_cast<ListenedBody>(body), arguments...);
    }

    /// To the world's listeners, then to those of each body. A crush is only its victim's.
    template <class AnyContact>
    void contact(EventKind kind, const AnyContact& event) {
        call<void(const AnyContact&)>(kind, ListenedBody{}, event);
        call<void(const AnyContact&)>(kind, event.a.id(), event);
        if (event.involves(event.b) && kind != EventKind::Crush)
            call<void(const AnyContact&)>(kind, event.b.id(), event.seen_from(event.b));
    }

    /// Unlike an end, these are of no use once the body has gone.
    template <class AnyBody>
    void body(EventKind kind, AnyBody subject) {
        if (subject.valid()) call<void(AnyBody)>(kind, ListenedBody{}, subject);
        if (subject.valid()) call<void(AnyBody)>(kind, subject.id(), subject);
    }

    void finish() {
        call<void()>(EventKind::Step, ListenedBody{});
        if (!world_.damaged) world_.listeners->end_step_round();
    }

private:
    WorldBase& world_;
};

}  // namespace rigid::inline v1::detail
