#pragma once

#include <rigid/fwd.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace rigid::inline v1::detail {

struct Access;

/// Body, Collider and Joint are small copyable handles, comparable and hashable. Moving their world keeps them. A
/// default one, a removed one and one whose world is gone are not valid(); any other call on them, bar id() and
/// comparison, throws StaleHandle. Neither a reused slot nor clear() revives one; only restore() does. Like a pointer,
/// a handle tests as a bool and its const is shallow.
template <class Id>
class Handle {
public:
    [[nodiscard]] Id id() const noexcept { return id_; }

    friend bool operator==(Handle, Handle) = default;
    /// By id, so that sorting the handles of one world gives the same order on every peer.
    friend std::strong_ordering operator<=>(Handle a, Handle b) noexcept {
        if (a.id_ != b.id_) return a.id_ <=> b.id_;
        return a.world_ <=> b.world_;
    }

private:
    friend struct Access;
    WorldKey world_{};
    Id id_{};
};

struct HandleHash {
    template <class Id>
    std::size_t operator()(Handle<Id> handle) const noexcept {
        return std::hash<Id>{}(handle.id());
    }
};

}  // namespace rigid::inline v1::detail
