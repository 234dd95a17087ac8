#pragma once

#include <rigid/detail/check.hpp>
#include <rigid/detail/on_failure.hpp>
#include <rigid/presets/detail/parts.hpp>

#include <cstddef>
#include <vector>

namespace rigid::inline v1::presets::inline RIGID_FLAVOR {

/// What every preset is: handles to some bodies, usable while their world lives. Dropping it removes nothing. A handle
/// keeps its place, no longer valid(), once it is broken or removed, and the methods pass over it.
class Assembly {
public:
    [[nodiscard]] const std::vector<Body>& bodies() const { return bodies_; }

    [[nodiscard]] float mass() const { return detail::preset::total_mass(bodies_); }
    [[nodiscard]] Vec2 center_of_mass() const { return detail::preset::mean_by_mass(bodies_, &Body::center_of_mass); }
    [[nodiscard]] Vec2 velocity() const { return detail::preset::mean_by_mass(bodies_, &Body::velocity); }

    /// Adds to the velocity of the whole, as for a jump.
    void kick(Vec2 velocity_change) const {
        const detail::Check check{"Assembly::kick"};
        check.finite("velocity_change", velocity_change);
        for (const Body body : bodies_) {
            if (body) check.finite("the resulting velocity", body.velocity() + velocity_change);
        }
        for (const Body body : bodies_) {
            if (body) body.kick(velocity_change);
        }
    }

    /// With their joints. Removing twice does nothing.
    void remove(World& world) const {
        for (const Body body : bodies_) world.remove(body);
    }

protected:
    /// Null if there is none, as in a default or moved-from preset.
    [[nodiscard]] Body body_at(std::size_t index) const { return index < bodies_.size() ? bodies_[index] : Body{}; }

    /// Within build().
    template <class... ShapeAndMaterial>
    Body add_body(World& world, const BodyDef& def, const ShapeAndMaterial&... collider) {
        return bodies_.emplace_back(world.add(def, collider...));
    }

    /// Runs code that adds this many bodies. If the engine refuses anything, none of them stays.
    template <class Add>
    void build(World& world, std::size_t count, Add add) {
        bodies_.reserve(count);
        detail::on_failure(add, [&] { remove(world); });
    }

private:
    std::vector<Body> bodies_;
};

}  // namespace rigid::inline v1::presets::inline RIGID_FLAVOR
