#include <rigid/engine/api/room.hpp>
#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/handles.hpp>

namespace rigid::inline v1::detail {

void check_room(World& world, std::string_view call_name, const Additions& more) {
    const WorldEdit call{world, call_name};
    const ObjectStore& objects = call.state.objects;
    call.room_for("bodies", objects.bodies.size() - 1 + more.bodies, max_bodies);  // Without the ground.
    call.room_for("joints", objects.joints.size() + more.joints, max_joints);
    check_room_for_pieces(call, objects, more.pieces);
}

std::vector<WithDrains<ColliderId>> particles_of(const World& world) {
    const State& state = WorldCall{world, "scene_text"}.state;
    std::vector<WithDrains<ColliderId>> sets;
    if (state.extension) state.extension->describe(sets);
    return sets;
}

bool can_add_particles() { return Extension::add != nullptr; }

void add_particles(World& world, const SavedParticles& saved, std::span<const ColliderId> drains) {
    const WorldEdit call{world, "SceneFile::add_to"};
    Extension::add(call.state, saved, drains);
}

}  // namespace rigid::inline v1::detail
