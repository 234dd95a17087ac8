#pragma once

#include <rigid/engine/queries/scope.hpp>

namespace rigid::inline v1::detail {

/// Takes the colliders that overlap something, in any order and perhaps several times each.
struct Finds {
    Sink<Index>& wants;  ///< Asked first, to spare the exact test.
    Sink<Index>& found;
};

void find_at_point(const Scope& scope, Vec2 point, Finds finds);
void find_in_box(const Scope& scope, const Aabb& box, Finds finds);
void find_in_shape(const Scope& scope, const Shape& shape, const Transform& transform, Finds finds);

struct NearestSurface {
    Index collider = no_index;
    Vec2 point{}, normal{};
    float distance = 0;
};

[[nodiscard]] NearestSurface nearest_surface(const Scope& scope, Vec2 point, float max_distance);

}  // namespace rigid::inline v1::detail
