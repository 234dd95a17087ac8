// From handles to records and back.
#pragma once

#include <rigid/engine/base/calls.hpp>
#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

template <class Id>
auto& pool_of(State& state) {
    if constexpr (std::is_same_v<Id, BodyId>) {
        return state.objects.bodies;
    } else if constexpr (std::is_same_v<Id, ColliderId>) {
        return state.objects.colliders;
    } else {
        return state.objects.joints;
    }
}

/// no_index if there is none.
template <class Id>
RIGID_INLINE Index find_index(State& state, Id id) {
    if constexpr (std::is_same_v<Id, BodyId>) {
        // Records are large and cold, and most calls on a moving body need no more than its slot.
        const auto body = static_cast<Index>(id);
        const Index slot = body < state.bodies.slot_of.size() ? state.bodies.slot_of[body] : 0;
        if (slot != 0 && state.bodies.id[slot] == id) return body;
    }
    return pool_of<Id>(state).find(static_cast<std::uint64_t>(id));
}

template <class Id>
bool is_valid(const Handle<Id>& handle) {
    auto* state = world_of<State>(handle);
    return state != nullptr && pool_of<Id>(*state).find(static_cast<std::uint64_t>(handle.id())) != no_index;
}

inline Body body_handle(const State& state, Index body) {
    return Access::make<Body>(state, BodyId{state.objects.bodies.id(body)});
}
inline Collider collider_handle(const State& state, Index collider) {
    return Access::make<Collider>(state, ColliderId{state.objects.colliders.id(collider)});
}
template <class Kind = Joint>
Kind joint_handle(const State& state, Index joint) {
    return Access::make<Kind>(state, JointId{state.objects.joints.id(joint)});
}

/// A call on a handle that has been found valid.
template <class Id>
struct HandleCall : CallOn<State> {
    Index index;

    template <std::derived_from<Handle<Id>> Kind>
    RIGID_INLINE HandleCall(const Kind& handle, std::string_view call_name)
        : CallOn(Access::key(handle), call_name), index(find_index(state, handle.id())) {
        if (index == no_index) fail(ErrorCode::StaleHandle, "it has been removed from its world");
        if constexpr (requires { Kind::joint_kind; }) {
            if (record().kind() != Kind::joint_kind)
                fail(ErrorCode::StaleHandle, "since a restore, its id is that of a joint of another kind");
        }
    }

    [[nodiscard]] const auto& record() const { return pool_of<Id>(state)[index]; }
    [[nodiscard]] auto& edit() const { return pool_of<Id>(state).edit(index); }
};

using BodyCall = HandleCall<BodyId>;
using ColliderCall = HandleCall<ColliderId>;
using JointCall = HandleCall<JointId>;

struct WorldCall : CallOn<State> {
    WorldCall(const World& world, std::string_view call_name) : CallOn(Access::state(world), call_name) {}

    void require_outside_hooks() const {
        if (state.in_hook)
            fail(ErrorCode::Reentrant, "a hook cannot call this, as its world is halfway through a change");
    }

    /// no_index if the handle is null or stale.
    template <class Id>
    [[nodiscard]] Index find(std::string_view field, const Handle<Id>& handle) const {
        return owns(field, handle) ? find_index(state, handle.id()) : no_index;
    }
    template <class Id>
    [[nodiscard]] Index index_of(std::string_view field, const Handle<Id>& handle) const {
        const Index index = find(field, handle);
        if (index == no_index) fail(ErrorCode::StaleHandle, std::string(field) + " is null or has been removed");
        return index;
    }
};

using BodyEdit = Changing<BodyCall>;
using ColliderEdit = Changing<ColliderCall>;
using JointEdit = Changing<JointCall>;
using WorldEdit = Changing<WorldCall>;

}  // namespace rigid::inline v1::detail
