// What ties one node to a body. See Binder.
#pragma once

#include <rigid/connection.hpp>
#include <rigid/math/vec2.hpp>

#include <cstdint>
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

/// Unbinds when it goes out of scope, so a node that holds one takes its body along: at once, or from a hook or a
/// query's predicate at the next sync. It may outlive its binder and its world. See Binder::scoped.
class [[nodiscard]] ScopedBinding {
public:
    ScopedBinding() = default;
    explicit ScopedBinding(Connection connection) noexcept : connection_(std::move(connection)) {}
    ScopedBinding(ScopedBinding&&) noexcept = default;
    ScopedBinding& operator=(ScopedBinding other) noexcept {
        std::swap(connection_, other.connection_);  // Unbinding may destroy this, so it comes last.
        return *this;
    }

    [[nodiscard]] bool bound() const noexcept { return connection_.connected(); }
    void unbind() noexcept { connection_.disconnect(); }
    /// Leaves the node bound.
    BindingId release() noexcept { return static_cast<BindingId>(connection_.release()); }

private:
    Connection connection_;
};

}  // namespace rigid::inline v1
