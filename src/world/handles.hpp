// From handles to records and back.
#pragma once

#include "support/call.hpp"
#include "support/float_mode.hpp"
#include "world/state.hpp"

#include <exception>

namespace rigid::inline v1::detail {

struct Access {
    template <class Id>
    static State* state(const Handle<Id>& handle) {
        return handle.state_;
    }
    static State* state(const World& world) { return world.state_; }
    template <class AnySnapshot>
    static auto& image(AnySnapshot& snapshot) {
        return snapshot.image_;
    }

    template <class Kind, class Id>
    static Kind make(const State& state, Id id) {
        Kind handle;
        handle.state_ = const_cast<State*>(&state);  // NOLINT(*-const-cast): a handle's const is shallow.
        handle.id_ = id;
        return handle;
    }

    template <class T>
    static View<T> view(const State& state, int list, std::size_t size) {
        View<T> made;
        made.state_ = &state;
        made.list_ = list;
        made.size_ = size;
        made.stamp_ = state.views.now;
        return made;
    }
};

template <class Id>
auto& pool_of(State& state) {
    if constexpr (std::is_same_v<Id, BodyId>) {
        return state.catalog.bodies;
    } else if constexpr (std::is_same_v<Id, ColliderId>) {
        return state.catalog.colliders;
    } else {
        return state.catalog.joints;
    }
}

/// no_index if there is none.
template <class Id>
Index find_index(State& state, Id id) {
    return pool_of<Id>(state).find(static_cast<std::uint64_t>(id));
}

template <class Id>
bool is_valid(const Handle<Id>& handle) {
    return Access::state(handle) != nullptr && find_index(*Access::state(handle), handle.id()) != no_index;
}

inline Body body_handle(const State& state, Index body) {
    return Access::make<Body>(state, BodyId{state.catalog.bodies.id(body)});
}
inline Collider collider_handle(const State& state, Index collider) {
    return Access::make<Collider>(state, ColliderId{state.catalog.colliders.id(collider)});
}
template <class Kind = Joint>
Kind joint_handle(const State& state, Index joint) {
    return Access::make<Kind>(state, JointId{state.catalog.joints.id(joint)});
}

inline void require_whole(const Call& call, const State& state) {
    if (!state.damaged) return;
    if (state.owner == nullptr) call.fail(ErrorCode::StaleHandle, "the world is being destroyed");
    call.fail(ErrorCode::Damaged, "the world ran out of memory halfway through a change; restore or destroy it");
}

/// A call on a handle that has been found valid.
template <class Id>
struct HandleCall : Call {
    State& state;
    Index index;

    template <std::derived_from<Handle<Id>> Kind>
    HandleCall(const Kind& handle, std::string_view call_name)
        : Call{call_name}, state(state_of(handle)), index(find_index(state, handle.id())) {
        if (index == no_index) fail(ErrorCode::StaleHandle, "it has been removed from its world");
        if constexpr (requires { Kind::joint_kind; }) {
            if (record().kind != Kind::joint_kind)
                fail(ErrorCode::StaleHandle, "since a restore, its id is that of a joint of another kind");
        }
    }

    [[nodiscard]] const auto& record() const { return pool_of<Id>(state)[index]; }
    [[nodiscard]] auto& edit() const { return pool_of<Id>(state).edit(index); }

private:
    [[nodiscard]] State& state_of(const Handle<Id>& handle) const {
        if (Access::state(handle) == nullptr) fail(ErrorCode::StaleHandle, "the handle is null");
        require_whole(*this, *Access::state(handle));
        return *Access::state(handle);
    }
};

using BodyCall = HandleCall<BodyId>;
using ColliderCall = HandleCall<ColliderId>;
using JointCall = HandleCall<JointId>;

struct WorldCall : Call {
    State& state;

    WorldCall(const World& world, std::string_view call_name) : Call{call_name}, state(state_of(world)) {}

    void require_outside_hooks() const {
        if (state.in_hook)
            fail(ErrorCode::Reentrant, "a hook cannot call this, as its world is halfway through a change");
    }

    /// no_index if the handle is null or stale.
    template <class Id>
    [[nodiscard]] Index find(std::string_view field, const Handle<Id>& handle) const {
        if (Access::state(handle) == nullptr) return no_index;
        if (Access::state(handle) != &state)
            fail(ErrorCode::WrongWorld, std::string(field) + " belongs to another world");
        return find_index(state, handle.id());
    }
    template <class Id>
    [[nodiscard]] Index index_of(std::string_view field, const Handle<Id>& handle) const {
        const Index index = find(field, handle);
        if (index == no_index) fail(ErrorCode::StaleHandle, std::string(field) + " is null or has been removed");
        return index;
    }

private:
    [[nodiscard]] State& state_of(const World& world) const {
        if (Access::state(world) == nullptr) fail(ErrorCode::StaleHandle, "the world has been moved from");
        require_whole(*this, *Access::state(world));
        return *Access::state(world);
    }
};

/// A call that changes the world. Only an allocation can fail once its checks have passed, which damages the world.
template <class Reading>
struct Changing : Reading {
    template <class Target>
    Changing(const Target& target, std::string_view call_name) : Reading(target, call_name) {
        if (this->state.locks.load(std::memory_order_relaxed) != 0) {
            this->fail(ErrorCode::Reentrant,
                       "the world cannot be changed from a hook or a query's predicate, or while it is drawn");
        }
    }
    ~Changing() {
        if (std::uncaught_exceptions() > exceptions_ && !this->refused) this->state.note_damage();
    }
    Changing(const Changing&) = delete;
    Changing(Changing&&) = delete;
    Changing& operator=(const Changing&) = delete;
    Changing& operator=(Changing&&) = delete;

private:
    IeeeScope ieee_{};  ///< An edit computes too, and the game may have denormals flushed.
    int exceptions_ = std::uncaught_exceptions();
};

using BodyEdit = Changing<BodyCall>;
using ColliderEdit = Changing<ColliderCall>;
using JointEdit = Changing<JointCall>;
using WorldEdit = Changing<WorldCall>;

}  // namespace rigid::inline v1::detail
