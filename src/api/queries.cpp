#include <rigid/collision/raycast.hpp>
#include <rigid/world.hpp>

#include "world/handles.hpp"

namespace rigid::inline v1 {

using detail::Index;

std::optional<RayHit> World::raycast(Vec2 from, Vec2 to, const QueryFilter& filter) const {
    const detail::WorldCall call{*this, "World::raycast"};
    call.position("from", from);
    call.position("to", to);
    const Index ignored = call.find("the body to ignore", filter.ignore);
    const detail::State& state = call.state;

    CastHit nearest{.fraction = 1};
    Index found = detail::no_index;
    detail::RayWalk ray{from, to};
    state.broadphase.cast(ray, [&](Index index) {
        const detail::PieceRecord& piece = state.catalog.pieces[index];
        const detail::ColliderRecord& collider = state.catalog.colliders[piece.collider];
        if (piece.body == ignored || (collider.def.filter.category & filter.mask) == 0) return;
        const auto hit = rigid::raycast(piece.piece(), state.frame(piece.body), from, to, nearest.fraction);
        if (!hit || (hit->fraction == nearest.fraction && index > found)) return;
        nearest = *hit;
        found = index;
        ray.limit = hit->fraction;
    });
    if (found == detail::no_index) return std::nullopt;
    const detail::PieceRecord& piece = state.catalog.pieces[found];
    return RayHit{body_handle(state, piece.body),
                  collider_handle(state, piece.collider),
                  nearest.point,
                  nearest.normal,
                  nearest.fraction,
                  nearest.fraction * distance(from, to)};
}

}  // namespace rigid::inline v1
