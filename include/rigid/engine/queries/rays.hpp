#pragma once

#include <rigid/engine/queries/scope.hpp>

namespace rigid::inline v1::detail {

[[nodiscard]] PieceHit nearest_ray_hit(const Scope& scope, Vec2 from, Vec2 to);
[[nodiscard]] bool ray_hits_any(const Scope& scope, Vec2 from, Vec2 to);
/// Gives the first hit on each collider, in any order.
void find_ray_hits(const Scope& scope, Vec2 from, Vec2 to, Sink<PieceHit>& found);

}  // namespace rigid::inline v1::detail
