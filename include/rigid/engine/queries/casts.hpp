#pragma once

#include <rigid/engine/queries/scope.hpp>

namespace rigid::inline v1::detail {

[[nodiscard]] PieceHit first_cast_hit(const Scope& scope, const Shape& shape, const Transform& start, Vec2 translation);

}  // namespace rigid::inline v1::detail
