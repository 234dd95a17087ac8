// Stretching and mirroring colliders, with the directions that go with their shapes.
#include <rigid/body.hpp>
#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>

#include <span>
#include <vector>

namespace rigid::inline v1 {
namespace {

bool mirrors(Vec2 factors) { return (factors.x < 0) != (factors.y < 0); }

ColliderDef scaled_def(ColliderDef def, Vec2 factors) {
    // A face's normal shrinks along the axis that is stretched.
    const Vec2 sizes = absolute(factors);
    const float least = minimum(sizes.x, sizes.y);
    const Vec2 normal{def.one_way.x * (least / factors.x), def.one_way.y * (least / factors.y)};
    const float kept = maximum(absolute(normal.x), absolute(normal.y));
    if (kept > 0) def.one_way = normal / kept * maximum(absolute(def.one_way.x), absolute(def.one_way.y)) + Vec2{};
    if (!mirrors(factors)) return def;
    def.surface_speed = 0 - def.surface_speed;
    if (def.solid_side != SolidSide::Both)
        def.solid_side = def.solid_side == SolidSide::Left ? SolidSide::Right : SolidSide::Left;
    return def;
}

void mirror_belts(detail::State& state, detail::Index collider) {
    if (!state.objects.colliders[collider].edge_materials) return;
    std::vector<EdgeMaterial> materials = *state.objects.colliders[collider].edge_materials;
    for (EdgeMaterial& material : materials) {
        if (material.surface_speed) material.surface_speed = 0 - *material.surface_speed;
    }
    state.objects.colliders.edit(collider).edge_materials =
        std::make_shared<const std::vector<EdgeMaterial>>(std::move(materials));
    remix(state, collider);
}

/// All or none.
void scale_colliders(const detail::CallOn<detail::State>& call, std::span<const detail::Index> colliders,
                     Vec2 factors) {
    detail::State& state = call.state;
    std::vector<Shape> shapes;
    std::size_t more_pieces = 0;
    for (const detail::Index collider : colliders) {
        const detail::ColliderRecord& record = state.objects.colliders[collider];
        const Shape& shape = shapes.emplace_back(detail::scaled_shape(call, *record.shape, factors));
        check(call, shape, scaled_def(record.def, factors));
        more_pieces += shape.pieces().size() - minimum(shape.pieces().size(), record.shape->pieces().size());
    }
    check_room_for_pieces(call, state.objects, more_pieces);
    for (std::size_t i = 0; i < colliders.size(); ++i) {
        const detail::Index collider = colliders[i];
        if (*state.objects.colliders[collider].shape != shapes[i]) replace_shape(state, collider, shapes[i]);
        if (mirrors(factors)) mirror_belts(state, collider);
        const ColliderDef def = scaled_def(state.objects.colliders[collider].def, factors);
        if (def == state.objects.colliders[collider].def) continue;
        state.objects.colliders.edit(collider).def = def;
        rebuild(state, collider);
    }
}

}  // namespace

void Collider::scale(Vec2 factors) const {
    const detail::ColliderEdit call{*this, "Collider::scale"};
    scale_colliders(call, {&call.index, 1}, factors);
}

void Body::scale(Vec2 factors) const {
    const detail::BodyEdit call{*this, "Body::scale"};
    detail::check_factors(call, factors);
    std::vector<detail::Index> colliders;
    call.state.objects.for_each_collider(call.index, [&](detail::Index collider) { colliders.push_back(collider); });
    scale_colliders(call, colliders, factors);
}

}  // namespace rigid::inline v1
