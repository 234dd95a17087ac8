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

bool has_particles(const World& world, std::string_view call_name) {
    const State& state = WorldCall{world, call_name}.state;
    return state.extension && state.extension->has_objects();
}

}  // namespace rigid::inline v1::detail
