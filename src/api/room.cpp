#include "api/room.hpp"

#include "world/checks.hpp"
#include "world/handles.hpp"

namespace rigid::inline v1::detail {

void check_room(World& world, std::string_view call_name, const Additions& more) {
    const WorldEdit call{world, call_name};
    const Catalog& catalog = call.state.catalog;
    call.room_for("bodies", catalog.bodies.size() - 1 + more.bodies, max_bodies);  // Without the ground.
    call.room_for("joints", catalog.joints.size() + more.joints, max_joints);
    check_room_for_pieces(call, catalog, more.pieces);
}

}  // namespace rigid::inline v1::detail
