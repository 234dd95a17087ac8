// PhysicsWorld's queries.
#pragma once

#include <rigid/arcade/detail/handles.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

struct Found {
    double fraction = 0;  ///< Zero unless it is on a ray.
    Ref ref{};
    Vec2 normal{};

    friend bool operator<(const Found& a, const Found& b) {
        return a.fraction != b.fraction ? a.fraction < b.fraction : a.ref < b.ref;
    }
};

class Query {
public:
    Query(const arcade::PhysicsWorld& world, std::string_view call, const arcade::ArcadeQueryFilter& filter)
        : call_(world, call),
          engine_(call_.engine),
          filter_(filter),
          ignored_(call_.find("filter.ignore", filter.ignore)) {
        if (filter.accept) share_ = engine_.shared_from_this();
    }

    Query& at(Vec2 center, float radius) {
        call_.finite("the point", center);
        call_.not_negative("radius", radius);
        probe_ = {wide(center), {}, wide(radius)};
        return *this;
    }
    Query& in(const Aabb& box) {
        call_.box("box", box);
        // Nothing lies further out, and a side that did would drown the other in rounding.
        constexpr Point reach{farthest_travel, farthest_travel};
        const Point low = within(wide(box.min), reach), high = within(wide(box.max), reach);
        probe_ = {0.5 * (low + high), 0.5 * (high - low)};
        return *this;
    }
    Query& along(Vec2 from, Vec2 to) {
        call_.finite("from", from);
        call_.finite("to", to);
        probe_ = {wide(from)};
        ray_ = wide(to) - wide(from);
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
        std::vector<Found> found;
        search(1, [&](const Found& each) { found.push_back(each); });
        std::sort(found.begin(), found.end());
        std::vector<Item> items;
        for (std::size_t i = 0; i < found.size(); ++i) {
            if (i == 0 || found[i - 1] < found[i]) items.push_back(result<Item>(found[i]));
        }
        return items;
    }

    /// The visitor may change the world, so results wait on the stack, and the search repeats for each batch.
    template <class Item, class Visit>
    void each(Visit& visit) {
        share_ = engine_.shared_from_this();
        SinkOf<Item, Visit> sink{visit};
        std::array<Found, 128> batch;
        std::optional<Found> done;
        // A visitor that adds bodies or layers must not keep the query going for ever.
        const std::uint64_t bodies_end = id_of(engine_.model.slots(), 0), layers_end = engine_.model.layers_made + 1;
        for (std::size_t count = batch.size(); count == batch.size(); done = batch.back()) {
            count = 0;
            search(1, [&](const Found& found) {
                if (done && !(*done < found)) return;
                if (found.ref.id >= (found.ref.kind == Kind::Body ? bodies_end : layers_end)) return;
                Found* const end = batch.data() + count;
                Found* const place = std::lower_bound(batch.data(), end, found);
                if (place == batch.data() + batch.size() || (place != end && !(found < *place))) return;
                count = minimum(count + 1, batch.size());
                std::move_backward(place, batch.data() + count - 1, batch.data() + count);
                *place = found;
            });
            for (std::size_t i = 0; i < count; ++i) {
                if (exists(batch[i].ref) && (!sink.take(result<Item>(batch[i])) || engine_.damaged)) return;
            }
        }
    }

private:
    [[nodiscard]] bool exists(const Ref& ref) const {
        if (ref.kind == Kind::Body) return engine_.model.find(ref.id) != nobody;
        const Layer* layer = engine_.model.layer(ref.id);
        return layer != nullptr && layer->map.at(ref.column, ref.row) != arcade::Tile::Empty;
    }

    template <class Item>
    [[nodiscard]] Item result(const Found& found) const {
        if constexpr (std::is_same_v<Item, ArcadeItem>) {
            return Handles::item(engine_, found.ref);
        } else {
            return {Handles::item(engine_, found.ref), narrow(probe_.position + found.fraction * *ray_), found.normal,
                    narrow(found.fraction), narrow(found.fraction * length(*ray_))};
        }
    }

    /// Tests one body or tile, whose figures `for_each_figure` gives.
    template <class Figures, class Take>
    void test(const Ref& ref, const Filter& filter, bool sensor, Figures for_each_figure, Take& take) const {
        if ((filter.category & filter_.mask) == 0 || (sensor && !filter_.sensors)) return;
        std::optional<Found> best;
        bool starts_inside = false;
        for_each_figure([&](const Figure& figure) {
            if (!ray_) {
                if (gap_to(figure).size <= 0) best = {0, ref};
                return;
            }
            const std::optional<Entry> entry = enter(figure, *ray_, 0);
            if (!entry || entry->time > 1) return;
            starts_inside = starts_inside || (entry->time < 0 && gap_to(figure).size < 0);
            if (entry->time < 0 || (best && best->fraction <= entry->time)) return;
            const Point normal = entry->round ? direction_of(entry->time * *ray_ - entry->pivot) : entry->normal;
            best = {entry->time, ref, narrow(normal)};
        });
        if (!best || starts_inside) return;
        if (filter_.accept) {
            const Lock lock{engine_};
            if (!filter_.accept(Handles::item(engine_, ref))) return;
        }
        take(*best);
    }

    /// In any order, and along a ray some more than once. `take` may lower the limit.
    template <class Take>
    void search(const double& limit, Take take) const {
        if (ray_ == Point{}) return;
        const auto test_tile = [&](const PlacedTile& tile) {
            test(
                tile.ref, tile.filter(), tile.sensor(), [&](auto visit) { tile.for_each_figure(probe_, visit); }, take);
        };
        const auto test_body = [&](Index index) {
            const BodyRecord& body = engine_.model.bodies[index];
            if (index == ignored_) return;
            test(
                body.ref(), body.def.filter, body.def.sensor, [&](auto visit) { visit(figure_of(body.form, probe_)); },
                take);
        };
        for (const Layer& layer : engine_.model.layers) {
            if (filter_.tiles) for_each_tile_along(layer, probe_.box(), ray_.value_or(Point{}), limit, test_tile);
        }
        if (!filter_.bodies) return;

        // A cell at a time, unless that would be more work than to try every body.
        const SpatialHash& hash = engine_.space.hash;
        const Point way = ray_.value_or(Point{});
        const double cells = longer_side(way) / wide(hash.cell_size());
        const int stretches = 4 * cells < hash.slots() ? static_cast<int>(cells) + 1 : 1;
        const double step = 1.0 / stretches;
        for (int i = 0; i < stretches && i * step <= limit; ++i)
            hash.for_each(probe_.box().moved(i * step * way).swept(step * way).grown(1e-9 * longer_side(way)),
                          test_body);
    }

    WorldCall call_;
    Engine& engine_;
    std::shared_ptr<const Engine> share_{};  ///< While the game's code may run.
    const arcade::ArcadeQueryFilter& filter_;
    Index ignored_;
    Form probe_{};
    std::optional<Point> ray_{};
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {

inline std::optional<ArcadeRayHit> PhysicsWorld::raycast(Vec2 from, Vec2 to, const ArcadeQueryFilter& filter) const {
    return Query{*this, "PhysicsWorld::raycast", filter}.along(from, to).first();
}
inline bool PhysicsWorld::raycast_any(Vec2 from, Vec2 to, const ArcadeQueryFilter& filter) const {
    return Query{*this, "PhysicsWorld::raycast_any", filter}.along(from, to).first().has_value();
}
inline std::vector<ArcadeRayHit> PhysicsWorld::raycast_all(Vec2 from, Vec2 to, const ArcadeQueryFilter& filter) const {
    return Query{*this, "PhysicsWorld::raycast_all", filter}.along(from, to).all<ArcadeRayHit>();
}
inline std::vector<ArcadeItem> PhysicsWorld::query_point(Vec2 point, const ArcadeQueryFilter& filter) const {
    return Query{*this, "PhysicsWorld::query_point", filter}.at(point, 0).all<ArcadeItem>();
}
inline std::vector<ArcadeItem> PhysicsWorld::query_aabb(Aabb box, const ArcadeQueryFilter& filter) const {
    return Query{*this, "PhysicsWorld::query_aabb", filter}.in(box).all<ArcadeItem>();
}
inline std::vector<ArcadeItem> PhysicsWorld::query_circle(Vec2 center, float radius,
                                                          const ArcadeQueryFilter& filter) const {
    return Query{*this, "PhysicsWorld::query_circle", filter}.at(center, radius).all<ArcadeItem>();
}

template <VisitorOf<ArcadeRayHit> Visit>
void PhysicsWorld::raycast_all(Vec2 from, Vec2 to, const ArcadeQueryFilter& filter, Visit visit) const {
    Query{*this, "PhysicsWorld::raycast_all", filter}.along(from, to).each<ArcadeRayHit>(visit);
}
template <VisitorOf<ArcadeItem> Visit>
void PhysicsWorld::query_point(Vec2 point, const ArcadeQueryFilter& filter, Visit visit) const {
    Query{*this, "PhysicsWorld::query_point", filter}.at(point, 0).each<ArcadeItem>(visit);
}
template <VisitorOf<ArcadeItem> Visit>
void PhysicsWorld::query_aabb(Aabb box, const ArcadeQueryFilter& filter, Visit visit) const {
    Query{*this, "PhysicsWorld::query_aabb", filter}.in(box).each<ArcadeItem>(visit);
}
template <VisitorOf<ArcadeItem> Visit>
void PhysicsWorld::query_circle(Vec2 center, float radius, const ArcadeQueryFilter& filter, Visit visit) const {
    Query{*this, "PhysicsWorld::query_circle", filter}.at(center, radius).each<ArcadeItem>(visit);
}

}  // namespace rigid::inline v1::arcade::inline RIGID_FLAVOR
