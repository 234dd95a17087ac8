#include <rigid/engine/presets/builder.hpp>

#include <algorithm>

namespace rigid::inline v1::presets {

bool Assembly::valid() const noexcept {
    return std::any_of(bodies_.begin(), bodies_.end(), [](Body body) { return body.valid(); });
}

float Assembly::mass() const {
    const detail::ToolkitCall call{"Assembly::mass", world_};
    return detail::preset::total_mass(bodies_);
}

Vec2 Assembly::center_of_mass() const {
    const detail::ToolkitCall call{"Assembly::center_of_mass", world_};
    return detail::preset::mean_by_mass(bodies_, &Body::center_of_mass);
}

Vec2 Assembly::velocity() const {
    const detail::ToolkitCall call{"Assembly::velocity", world_};
    return detail::preset::mean_by_mass(bodies_, &Body::velocity);
}

void Assembly::kick(Vec2 velocity_change) const {
    const detail::ToolkitCall call{"Assembly::kick", world_};
    call.finite("velocity_change", velocity_change);
    for (const Body body : bodies_) {
        if (body) call.finite("the resulting velocity", body.velocity() + velocity_change);
    }
    for (const Body body : bodies_) {
        if (body) body.kick(velocity_change);
    }
}

void Assembly::remove(World& world) const {
    for (const Body body : bodies_) world.remove(body);  // It runs none of the game's code.
}

}  // namespace rigid::inline v1::presets
