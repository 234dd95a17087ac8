#pragma once

#include <rigid/body.hpp>
#include <rigid/collider.hpp>
#include <rigid/detail/immovable.hpp>
#include <rigid/math/vec2.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <type_traits>

namespace rigid::inline v1 {

struct QueryFilter {
    std::uint64_t mask = ~std::uint64_t{0};  ///< The categories to find.
    bool sensors = false;
    Body ignore{};
    /// Has the last word. It may be asked about any collider, in any order and more than once, and may not change the
    /// world.
    std::function<bool(Collider)> accept{};
};

struct RayHit {
    Body body{};
    Collider collider{};
    Vec2 point{}, normal{};
    float fraction = 0, distance = 0;

    friend bool operator==(const RayHit&, const RayHit&) = default;
};

struct NearestHit {
    Body body{};
    Collider collider{};
    Vec2 point{};        ///< On the surface; the query's own point if that is inside.
    Vec2 normal{};       ///< Out of the collider.
    float distance = 0;  ///< Zero inside.

    friend bool operator==(const NearestHit&, const NearestHit&) = default;
};

/// Takes each result of a query. It returns nothing, or false to stop. It may change the world: a collider that it
/// removes is not visited after that.
template <class F, class T>
concept VisitorOf = std::invocable<F&, const T&> && (std::is_void_v<std::invoke_result_t<F&, const T&>> ||
                                                     std::convertible_to<std::invoke_result_t<F&, const T&>, bool>);

namespace detail {

/// A visitor, as the compiled core sees it. Unlike std::function it never allocates.
template <class T>
class Sink : Immovable {
public:
    virtual bool take(const T& item) = 0;

    virtual ~Sink() = default;
};

template <class T, class F>
class SinkOf final : public Sink<T> {
public:
    explicit SinkOf(F& visit) : visit_(visit) {}
    bool take(const T& item) override {
        if constexpr (std::is_void_v<std::invoke_result_t<F&, const T&>>) {
            visit_(item);
            return true;
        } else {
            return static_cast<bool>(visit_(item));
        }
    }

private:
    F& visit_;
};

}  // namespace detail
}  // namespace rigid::inline v1
