// The edges of a collider that is a chain, a loop or a segment.
#include <rigid/collider.hpp>
#include <rigid/collision/distance.hpp>
#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>

namespace rigid::inline v1 {
namespace {

std::span<const Piece> edges_of(const detail::ColliderCall& call) {
    call.require(detail::has_edges(*call.record().shape), "the collider is not a chain, a loop or a segment");
    return call.record().shape->pieces();
}

}  // namespace

void Collider::set_edge_materials(std::vector<EdgeMaterial> materials) const {
    const detail::ColliderEdit call{*this, "Collider::set_edge_materials"};
    check(call, *call.record().shape, materials);
    if (const auto& old = call.record().edge_materials; old ? *old == materials : materials.empty()) return;
    call.edit().edge_materials =
        materials.empty() ? nullptr : std::make_shared<const std::vector<EdgeMaterial>>(std::move(materials));
    remix(call.state, call.index);
}

std::vector<EdgeMaterial> Collider::edge_materials() const {
    const detail::ColliderCall call{*this, "Collider::edge_materials"};
    return call.record().edge_materials ? *call.record().edge_materials : std::vector<EdgeMaterial>{};
}

EdgeMaterial Collider::edge_material(int edge) const {
    const detail::ColliderCall call{*this, "Collider::edge_material"};
    call.within("edge", edge, 0, static_cast<int>(edges_of(call).size()) - 1);
    const auto& materials = call.record().edge_materials;
    return materials ? (*materials)[static_cast<std::size_t>(edge)] : EdgeMaterial{};
}

int Collider::edge_at(Vec2 world_point) const {
    const detail::ColliderCall call{*this, "Collider::edge_at"};
    call.position("the point", world_point);
    const std::span<const Piece> edges = edges_of(call);
    const detail::ObjectStore& objects = call.state.objects;
    const Transform& frame = call.state.frame(call.record().body);

    std::pair nearest{unlimited, std::size_t{0}};
    const auto measure = [&](std::size_t edge) {
        const float gap = separation(edges[edge], frame, world_point).distance;
        if (gap < nearest.first || (gap == nearest.first && edge < nearest.second)) nearest = {gap, edge};
    };
    // The point is nearly always on the line, and the line may be very long.
    const float reach = 0.25f * call.state.def.units_per_meter;
    call.state.broadphase.query(expanded({world_point, world_point}, 2 * reach), [&](detail::Index piece) {
        if (objects.pieces[piece].collider == call.index) measure(objects.edge_number(piece));
        return true;
    });
    if (nearest.first > reach) {
        for (std::size_t edge = 0; edge < edges.size(); ++edge) measure(edge);
    }
    return static_cast<int>(nearest.second);
}

}  // namespace rigid::inline v1
