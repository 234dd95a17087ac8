// All is worked out and checked before the world is changed.
#include <rigid/collision/distance.hpp>
#include <rigid/cutting/split.hpp>
#include <rigid/engine/cutting/grid.hpp>
#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/world.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace rigid::inline v1::detail::cutting {
namespace {

struct Portion {
    Shape shape;
    ColliderDef def{};
    std::optional<AreaEffect> effect{};
};

/// What becomes one body.
struct Shard {
    std::vector<Shape> pieces{};
    std::vector<Portion> colliders{};
    std::optional<MassData> mass{};
};

float gap_to(const Shape& shape, Vec2 point) { return distance(nearest_point(shape, {}, point), point); }

/// The first of several.
template <class Item, class Gap>
std::size_t nearest_of(const std::vector<Item>& items, Gap gap) {
    std::size_t best = 0;
    float least = unlimited;
    for (std::size_t i = 0; i < items.size() && least > 0; ++i) {
        const float here = gap(items[i]);
        if (here < least) best = i;
        least = minimum(least, here);
    }
    return best;
}

std::size_t shard_at(const std::vector<Shard>& shards, Vec2 point) {
    return nearest_of(shards, [point](const Shard& shard) {
        float least = unlimited;
        for (const Shape& piece : shard.pieces) least = minimum(least, gap_to(piece, point));
        return least;
    });
}

/// Its centre may lie outside it, but not that of one of its convex pieces.
Vec2 point_in(const Shape& shape) { return centroid(shape.pieces()[0]); }

float thickness_of(const Shape& shape) {
    if (shape.radius() > 0)
        return 2 * shape.radius() + (shape.kind() == ShapeKind::Hull ? inner_radius(shape.pieces()[0]) : 0);
    float perimeter = 0;
    for_each_edge(shape, [&](Vec2 from, Vec2 to) { perimeter += distance(from, to); });
    return 2 * shape.mass(1).mass / perimeter;
}

std::vector<Shard> shards_of(ShapeList pieces, float sliver) {
    const auto is_thick = [sliver](const Shape& piece) { return thickness_of(piece) >= sliver; };
    const bool any_thick = std::any_of(pieces.begin(), pieces.end(), is_thick);
    std::vector<Shard> shards;
    for (const Shape& piece : pieces) {
        if (!any_thick || is_thick(piece)) shards.push_back({{piece}});
    }
    for (const Shape& piece : pieces) {
        if (any_thick && !is_thick(piece)) shards[shard_at(shards, point_in(piece))].pieces.push_back(piece);
    }
    return shards;
}

void share_out(const Shape& piece, const std::vector<Portion>& solids, std::vector<Portion>& colliders) {
    const std::size_t count = colliders.size();
    for (const Portion& solid : solids) {
        if (solids.size() == 1 || !overlaps(solid.shape.bounds(), piece.bounds())) continue;
        for (const Shape& part : intersect(solid.shape, piece)) colliders.push_back({part, solid.def, solid.effect});
    }
    if (colliders.size() > count) return;
    const Portion& nearest =
        solids[nearest_of(solids, [&](const Portion& of) { return gap_to(of.shape, point_in(piece)); })];
    colliders.push_back({piece, nearest.def, nearest.effect});
}

void add_colliders(const Call& call, Body body, std::vector<Shard>& shards) {
    std::vector<Portion> solids, others;
    const bool only_senses = solid_shapes(body).empty();
    for (const Collider collider : body.colliders()) {
        const bool is_cut = has_area(collider.shape()) && (only_senses || !collider.sensor());
        (is_cut ? solids : others).push_back({collider.shape(), collider.def(), collider.effect()});
    }
    call.require(!solids.empty(), "the body has no collider with an area");
    for (Shard& shard : shards) {
        for (const Shape& piece : shard.pieces) share_out(piece, solids, shard.colliders);
    }
    for (const Portion& other : others) shards[shard_at(shards, point_in(other.shape))].colliders.push_back(other);
}

/// Of a body whose mass does not come from its colliders. It goes by area.
void share_mass(Body body, const MassData& whole, std::vector<Shard>& shards) {
    float area = 0;
    for (Shard& shard : shards) {
        shard.mass.emplace();
        for (const Shape& piece : shard.pieces) shard.mass = combined(*shard.mass, piece.mass(1));
        area += shard.mass->mass;
    }
    float before = 0;
    for (const Shape& shape : solid_shapes(body)) before += shape.mass(1).mass;
    // Colliders that overlap count twice, so the pieces may weigh less than the body did, but never more.
    const float density = whole.mass / maximum(area, body.colliders().size() == 1 ? before : 0);
    for (Shard& shard : shards) {
        shard.mass->mass *= density;
        shard.mass->inertia *= whole.inertia > 0 ? density : 0;
    }
}

std::vector<Shard> plan_split(Body body, ShapeList pieces) {
    const BodyCall call{body, "split"};
    call.require(!call.record().has_tiles(), "the body is of tiles; change its cells instead");
    call.require(bounds_of_solids(call, pieces).has_value(), "there are no pieces; World::remove removes a body");
    std::vector<Shard> shards = shards_of(pieces, call.state.tuning.slop);
    add_colliders(call, body, shards);
    const BodyRecord& record = call.record();
    if (record.mass_source == MassSource::Hand ||
        (record.mass_source == MassSource::Nominal && body.type() == BodyType::Dynamic))
        share_mass(body, record.mass, shards);

    std::size_t convex_pieces = 0;
    for (const Shard& shard : shards) {
        if (shard.mass) detail::check(call, *shard.mass);
        for (const Portion& portion : shard.colliders) {
            detail::check(call, portion.shape, portion.def);
            convex_pieces += portion.shape.pieces().size();
        }
    }
    call.room_for("bodies", call.state.objects.bodies.size() + shards.size(), max_bodies);
    check_room_for_pieces(call, call.state.objects, convex_pieces);
    return shards;
}

Index add_shard(State& state, const BodyDef& def, const Shard& shard) {
    const Index body = add_body(state, def);
    for (const Portion& portion : shard.colliders) {
        const Index collider = add_collider(state, body, portion.shape, portion.def);
        if (portion.effect) state.areas.set(collider_handle(state, collider).id(), portion.effect);
    }
    if (shard.mass) {
        state.objects.bodies.edit(body).mass = *shard.mass;
        state.objects.bodies.edit(body).mass_source = MassSource::Hand;
        update_mass(state, body);
    }
    return body;
}

}  // namespace
}  // namespace rigid::inline v1::detail::cutting

namespace rigid::inline v1 {

std::vector<Shape> solid_shapes(Body body) {
    const detail::BodyCall call{body, "solid_shapes"};
    std::vector<Shape> shapes;
    for (const Collider collider : body.colliders()) {
        if (!collider.sensor() && detail::cutting::has_area(collider.shape())) shapes.push_back(collider.shape());
    }
    return shapes;
}

std::vector<Body> split(Body body, ShapeList pieces) {
    using namespace detail::cutting;
    const detail::IeeeScope ieee;
    const std::vector<Shard> shards = plan_split(body, pieces);
    BodyDef def = body.def();
    def.awake = true;
    const Vec2 local_center = body.mass_data().center;
    std::vector<Body> bodies;
    std::vector<detail::Index> indices, joints;

    const detail::BodyEdit call{body, "split"};
    detail::State& state = call.state;
    const Rot turn = state.frame(call.index).rotation;
    for (const Shard& shard : shards) {
        const detail::Index added = indices.emplace_back(add_shard(state, def, shard));
        const Vec2 arm = rotate(turn, effective_mass(state.objects.bodies[added]).center - local_center);
        set_velocity(state, added, {def.velocity + def.angular_velocity * perp(arm), def.angular_velocity});
        bodies.push_back(body_handle(state, added));
    }
    state.objects.for_each_joint(call.index, [&](detail::Index joint) { joints.push_back(joint); });
    for (const detail::Index joint : joints) {
        const std::size_t side = state.objects.joints[joint].side_of(call.index);
        reattach_joint(state, joint, side, indices[shard_at(shards, state.objects.joints[joint].anchor[side])]);
    }
    remove_body(state, call.index);
    return bodies;
}

}  // namespace rigid::inline v1
