// What ties one node to a body. See Binder.
#pragma once

#include <rigid/math/vec2.hpp>

#include <cstdint>
#include <memory>
#include <utility>

namespace rigid::inline v1 {

struct BindingDef {
    Vec2 offset{};  ///< Of the node, in the body's frame.
    float angle_offset = 0;
    /// If not, the node stays at angle_offset and its offset does not turn either, as for a health bar.
    bool rotation = true;
    bool owns_body = false;  ///< Unbinding removes the body from its world.

    friend constexpr bool operator==(const BindingDef&, const BindingDef&) = default;
};

/// Zero is none. One that has been unbound is never given out again.
enum class BindingId : std::uint64_t {};

namespace detail {

class BindingOwner {
public:
    [[nodiscard]] virtual bool has(BindingId id) const noexcept = 0;
    /// If its body cannot be removed now, that is left to the next sync.
    virtual void drop(BindingId id) noexcept = 0;

    BindingOwner() = default;
    BindingOwner(const BindingOwner&) = delete;
    BindingOwner(BindingOwner&&) = delete;
    BindingOwner& operator=(const BindingOwner&) = delete;
    BindingOwner& operator=(BindingOwner&&) = delete;
    virtual ~BindingOwner() = default;
};

struct BindingAccess;

}  // namespace detail

/// Unbinds when it goes out of scope, so a node that holds one takes its body along: at once, or from a hook or a
/// query's predicate at the next sync. It may outlive its binder and its world. See Binder::scoped.
class [[nodiscard]] ScopedBinding {
public:
    ScopedBinding() = default;
    ScopedBinding(const ScopedBinding&) = delete;
    ScopedBinding(ScopedBinding&&) noexcept = default;
    ScopedBinding& operator=(const ScopedBinding&) = delete;
    ScopedBinding& operator=(ScopedBinding&& other) noexcept {
        ScopedBinding taken{std::move(other)};
        std::swap(owner_, taken.owner_);
        std::swap(id_, taken.id_);
        return *this;
    }
    ~ScopedBinding() { unbind(); }

    [[nodiscard]] bool bound() const noexcept {
        const auto owner = owner_.lock();
        return owner && owner->has(id_);
    }
    void unbind() noexcept {
        if (const auto owner = std::exchange(owner_, {}).lock()) owner->drop(id_);
    }
    /// Leaves the node bound.
    BindingId release() noexcept {
        owner_.reset();
        return std::exchange(id_, {});
    }

private:
    friend struct detail::BindingAccess;
    std::weak_ptr<detail::BindingOwner> owner_;
    BindingId id_{};
};

namespace detail {

struct BindingAccess {
    static ScopedBinding scoped(std::weak_ptr<BindingOwner> owner, BindingId id) {
        ScopedBinding binding;
        binding.owner_ = std::move(owner);
        binding.id_ = id;
        return binding;
    }
};

}  // namespace detail
}  // namespace rigid::inline v1
