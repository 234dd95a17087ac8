// PhysicsWorld's queries.
#include <rigid/engine/arcade/handles.hpp>
#include <rigid/engine/queries/batch.hpp>

namespace rigid::inline v1::detail::arcade_engine {
namespace {

/// Without initial values, as Batch asks.
struct Found {
    double fraction;  ///< Zero unless it is on a ray.
    Kind kind;
    std::uint64_t id;
    int row, column;
    float normal_x, normal_y;

    [[nodiscard]] Ref ref() const { return {kind, id, row, column}; }
    friend bool operator<(const Found& a, const Found& b) {
        return a.fraction != b.fraction ? a.fraction < b.fraction : a.ref() < b.ref();
    }
};

class Query {
public:
    Query(const PhysicsWorld& world, std::string_view call, const arcade::ArcadeQueryFilter& filter)
        : call_(world, call),
          keep_(filter.accept ? &engine_ : nullptr),
          filter_(filter),
          ignored_(call_.owns("filter.ignore", filter.ignore) ? raw(filter.ignore.id()) : 0) {}

    Query& at(Vec2 center, float radius) {
        call_.finite("the point", center);
        call_.not_negative("radius", radius);
        probe_ = {to_double(center), {}, to_double(radius)};
        return *this;
    }
    Query& in(const Aabb& box) {
        call_.box("box", box);
        // Nothing lies further out, and a side that did would drown the other in rounding.
        constexpr DVec2 reach{max_travel, max_travel};
        const DVec2 low = within(to_double(box.min), reach), high = within(to_double(box.max), reach);
        probe_ = {0.5 * (low + high), 0.5 * (high - low)};
        return *this;
    }
    Query& along(Vec2 from, Vec2 to) {
        call_.finite("from", from);
        call_.finite("to", to);
        probe_ = {to_double(from)};
        ray_ = to_double(to) - to_double(from);
        return *this;
    }

    [[nodiscard]] std::optional<arcade::ArcadeRayHit> first() const {
        std::optional<Found> best;
        double limit = 1;
        search(limit, [&](const Found& found) {
            if (best && !(found < *best)) return;
            best = found;
            limit = found.fraction;
        });
        return best ? std::optional(result<arcade::ArcadeRayHit>(*best)) : std::nullopt;
    }

    template <class Item>
    [[nodiscard]] std::vector<Item> all() const {
        std::vector<Item> items;
        for (const Found& found : sorted()) items.push_back(result<Item>(found));
        return items;
    }

    /// The visitor may change the world.
    template <class Item>
    void each(Sink<Item>& sink) const {
        auto visit = [&](const Found& found) { return sink.take(result<Item>(found)); };
        visit_in_order(SinkOf<Found, decltype(visit)>{visit});
    }

private:
    [[nodiscard]] std::vector<Found> sorted() const {
        std::vector<Found> found;
        search(1, [&](const Found& each) { found.push_back(each); });
        std::sort(found.begin(), found.end());
        found.erase(std::unique(found.begin(), found.end(), [](const Found& a, const Found& b) { return !(a < b); }),
                    found.end());
        return found;
    }

    void visit_in_order(Sink<Found>&& sink) const {
        const KeepAlive keep{&engine_};
        // A visitor that adds bodies or layers must not keep the query going for ever.
        const std::uint64_t bodies_end = id_of(engine_.model.slots(), 0), layers_end = engine_.model.layers_made + 1;
        const auto fill = [&](Batch<Found>& batch) {
            search(1, [&](const Found& found) {
                if (found.id < (found.kind == Kind::Body ? bodies_end : layers_end)) batch.offer(found);
            });
        };
        Batch<Found>::visit_in_order(fill, [&](const Found& found) {
            return !engine_.damaged && (!exists(found.ref()) || (sink.take(found) && !engine_.damaged));
        });
    }

    [[nodiscard]] bool exists(const Ref& ref) const {
        if (ref.kind == Kind::Body) return engine_.model.find(ref.id) != no_index;
        const Layer* layer = engine_.model.layer(ref.id);
        return layer != nullptr && layer->map.at(ref.column, ref.row) != Tile::Empty;
    }

    template <class Item>
    [[nodiscard]] Item result(const Found& found) const {
        if constexpr (std::is_same_v<Item, ArcadeItem>) {
            return item_of(engine_, found.ref());
        } else {
            return {item_of(engine_, found.ref()),
                    to_float(probe_.position + found.fraction * *ray_),
                    {found.normal_x, found.normal_y},
                    to_float(found.fraction),
                    to_float(found.fraction * length(*ray_))};
        }
    }

    /// Tests one body or tile, whose sums `for_each_sum` gives.
    template <class Sums>
    void test(const Ref& ref, const Filter& filter, bool sensor, Sums for_each_sum, Sink<Found>& sink) const {
        if ((filter.category & filter_.mask) == 0 || (sensor && !filter_.sensors)) return;
        std::optional<Found> best;
        bool starts_inside = false;
        for_each_sum([&](const Minkowski& sum) {
            if (!ray_) {
                if (separation_of(sum).size <= 0) best = {0, ref.kind, ref.id, ref.row, ref.column, 0, 0};
                return;
            }
            const std::optional<Entry> entry = enter(sum, *ray_, 0);
            if (!entry || entry->time > 1) return;
            starts_inside = starts_inside || (entry->time < 0 && separation_of(sum).size < 0);
            if (entry->time < 0 || (best && best->fraction <= entry->time)) return;
            const DVec2 normal = entry->round ? direction_of(entry->time * *ray_ - entry->pivot) : entry->normal;
            best = {entry->time, ref.kind, ref.id, ref.row, ref.column, to_float(normal.x), to_float(normal.y)};
        });
        if (!best || starts_inside) return;
        if (filter_.accept) {
            const ReadOnly read_only{engine_};
            if (engine_.gone || !filter_.accept(item_of(engine_, ref)) || engine_.gone) return;
        }
        sink.take(*best);
    }

    /// In any order, and along a ray some more than once. `take` may lower the limit.
    template <class Take>
    void search(const double& limit, Take take) const {
        SinkOf<Found, Take> sink{take};
        search_into(sink, limit);
    }

    void search_into(Sink<Found>& sink, const double& limit) const {
        if (ray_ == DVec2{}) return;
        const auto test_tile = [&](const PlacedTile& tile) {
            test(tile.ref, tile.filter(), tile.sensor(), [&](auto visit) { tile.for_each_sum(probe_, visit); }, sink);
        };
        const auto test_body = [&](Index index) {
            const BodyRecord& body = engine_.model.bodies[index];
            if (body.id == ignored_) return;
            test(
                body.ref(), body.def.filter, body.def.sensor,
                [&](auto visit) { visit(minkowski_sum(body.shape, probe_)); }, sink);
        };
        for (const Layer& layer : engine_.model.layers) {
            if (filter_.tiles) for_each_tile_along(layer, probe_.box(), ray_.value_or(DVec2{}), limit, test_tile);
        }
        if (!filter_.bodies) return;

        // A cell at a time, unless that would be more work than to try every body.
        const SpatialHash& hash = engine_.space.hash;
        const DVec2 way = ray_.value_or(DVec2{});
        const double cells = longer_side(way) / to_double(hash.cell_size());
        const int stretches = 4 * cells < hash.slots() ? static_cast<int>(cells) + 1 : 1;
        const double step = 1.0 / stretches;
        for (int i = 0; i < stretches && i * step <= limit; ++i)
            hash.for_each(probe_.box().moved(i * step * way).swept(step * way).grown(1e-9 * longer_side(way)),
                          test_body);
    }

    WorldCall call_;
    Engine& engine_ = call_.state;
    KeepAlive keep_;
    IeeeScope ieee_{};
    const arcade::ArcadeQueryFilter& filter_;
    std::uint64_t ignored_;
    Primitive probe_{};
    std::optional<DVec2> ray_{};
};

}  // namespace
}  // namespace rigid::inline v1::detail::arcade_engine

namespace rigid::inline v1::arcade {

using detail::arcade_engine::Query;

std::optional<ArcadeRayHit> PhysicsWorld::raycast(Vec2 from, Vec2 to, const ArcadeQueryFilter& filter) const {
    return Query{*this, "PhysicsWorld::raycast", filter}.along(from, to).first();
}
bool PhysicsWorld::raycast_any(Vec2 from, Vec2 to, const ArcadeQueryFilter& filter) const {
    return Query{*this, "PhysicsWorld::raycast_any", filter}.along(from, to).first().has_value();
}
std::vector<ArcadeRayHit> PhysicsWorld::raycast_all(Vec2 from, Vec2 to, const ArcadeQueryFilter& filter) const {
    return Query{*this, "PhysicsWorld::raycast_all", filter}.along(from, to).all<ArcadeRayHit>();
}
std::vector<ArcadeItem> PhysicsWorld::query_point(Vec2 point, const ArcadeQueryFilter& filter) const {
    return Query{*this, "PhysicsWorld::query_point", filter}.at(point, 0).all<ArcadeItem>();
}
std::vector<ArcadeItem> PhysicsWorld::query_aabb(Aabb box, const ArcadeQueryFilter& filter) const {
    return Query{*this, "PhysicsWorld::query_aabb", filter}.in(box).all<ArcadeItem>();
}
std::vector<ArcadeItem> PhysicsWorld::query_circle(Vec2 center, float radius, const ArcadeQueryFilter& filter) const {
    return Query{*this, "PhysicsWorld::query_circle", filter}.at(center, radius).all<ArcadeItem>();
}

void PhysicsWorld::visit_ray(Vec2 from, Vec2 to, const ArcadeQueryFilter& filter,
                             detail::Sink<ArcadeRayHit>&& sink) const {
    Query{*this, "PhysicsWorld::raycast_all", filter}.along(from, to).each(sink);
}
void PhysicsWorld::visit_aabb(Aabb box, const ArcadeQueryFilter& filter, detail::Sink<ArcadeItem>&& sink) const {
    Query{*this, "PhysicsWorld::query_aabb", filter}.in(box).each(sink);
}
void PhysicsWorld::visit_circle(std::string_view call_name, Vec2 center, float radius, const ArcadeQueryFilter& filter,
                                detail::Sink<ArcadeItem>&& sink) const {
    Query{*this, call_name, filter}.at(center, radius).each(sink);
}

}  // namespace rigid::inline v1::arcade
