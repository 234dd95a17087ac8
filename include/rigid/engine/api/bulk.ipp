// Calls on many bodies at once.
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/engine/world/inputs.hpp>
#include <rigid/world.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace rigid::inline v1 {
namespace {

template <class Item>
void require_bodies(const detail::WorldCall& call, std::span<Item> items) {
    for (const Item& item : items) {
        if (find_index(call.state, item.body) != detail::no_index) continue;
        call.fail(ErrorCode::StaleHandle,
                  fmt::format("the body of item {} is not in this world, or has been removed", &item - items.data()));
    }
}

}  // namespace

void World::moved_poses(std::vector<BodyPose>& poses) const {
    detail::State& state = detail::WorldCall{*this, "World::moved_poses"}.state;
    const detail::BodyArrays& bodies = state.bodies;
    const auto add = [&](detail::Index body, BodyId id) {
        poses.push_back({id, state.objects.bodies[body].def.user_data, interpolated_pose(state, body)});
    };
    poses.clear();
    for (detail::Index slot = detail::BodyArrays::first; slot < bodies.awake_end; ++slot)
        add(bodies.links[slot].body, bodies.id[slot]);

    // The rest have fallen asleep, or were put somewhere.
    const auto awake = static_cast<std::ptrdiff_t>(poses.size());
    for (const auto* list : {&state.events.bodies[detail::EventKind::Moved],
                             &state.events.bodies[detail::EventKind::FellAsleep], &state.events.teleported}) {
        for (const BodyId id : *list) {
            const detail::Index body = find_index(state, id);
            if (body != detail::no_index && !bodies.is_awake(bodies.slot_of[body])) add(body, id);
        }
    }
    std::sort(poses.begin() + awake, poses.end(), [](const BodyPose& a, const BodyPose& b) { return a.body < b.body; });
    poses.erase(std::unique(poses.begin() + awake, poses.end()), poses.end());
}

void World::get_velocities(std::span<BodyVelocity> items) const {
    const detail::WorldCall call{*this, "World::get_velocities"};
    require_bodies(call, items);
    for (BodyVelocity& item : items) {
        const detail::Motion motion = velocity_of(call.state, static_cast<detail::Index>(item.body));
        item = {item.body, motion.linear, motion.angular};
    }
}

void World::set_velocities(std::span<const BodyVelocity> items) {
    const detail::WorldEdit call{*this, "World::set_velocities"};
    require_bodies(call, items);
    for (const BodyVelocity& item : items) {
        call.finite("velocity", item.velocity);
        call.finite("angular_velocity", item.angular_velocity);
    }
    for (const BodyVelocity& item : items) {
        const auto body = static_cast<detail::Index>(item.body);
        cancel_target(call.state, body);
        detail::set_velocity(call.state, body, {item.velocity, item.angular_velocity});
    }
}

void World::apply_forces(std::span<const BodyForce> items) {
    const detail::WorldEdit call{*this, "World::apply_forces"};
    require_bodies(call, items);
    for (const BodyForce& item : items) {
        call.finite("force", item.force);
        call.finite("torque", item.torque);
    }
    for (const BodyForce& item : items)
        add_force(call.state, static_cast<detail::Index>(item.body), item.force, item.torque);
}

}  // namespace rigid::inline v1
