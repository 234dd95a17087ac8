#include <rigid/engine/queries/batch.hpp>
#include <rigid/engine/queries/casts.hpp>
#include <rigid/engine/queries/index_window.hpp>
#include <rigid/engine/queries/overlaps.hpp>
#include <rigid/engine/queries/rays.hpp>
#include <rigid/engine/support/float_mode.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/world.hpp>

#include <algorithm>
#include <array>

namespace rigid::inline v1 {

using detail::Batch;
using detail::Finds;
using detail::Index;
using detail::no_index;
using detail::PieceHit;
using detail::Scope;
using detail::Sink;
using detail::SinkOf;
using detail::State;
using detail::WorldCall;

namespace {

struct QueryCall : WorldCall {
    detail::KeepAlive keep;

    /// Only a query that runs the game's code pays for keeping its world.
    QueryCall(const World& world, std::string_view call_name, const QueryFilter& filter, bool visits = false)
        : WorldCall(world, call_name), keep(visits || filter.accept ? &state : nullptr) {}
};

/// What the game's code answers; but no, once that code has destroyed the world.
template <class Ask>
bool go_on(const WorldCall& call, const Ask& ask) {
    return !call.state.gone && ask() && !call.state.gone;
}

/// Calls search(scope) with what the filter lets through.
template <class Search>
auto within_filter(const WorldCall& call, const QueryFilter& filter, Search search) {
    const State& state = call.state;
    if (state.damaged) refuse_world(call, &state, {});  // A visitor may have damaged it since the call began.
    auto ask = [&](Index collider) {
        const detail::ReadOnly read_only{state};
        return go_on(call, [&] { return filter.accept(collider_handle(state, collider)); });
    };
    SinkOf<Index, decltype(ask)> predicate{ask};
    const Index ignored = call.find("the body to ignore", filter.ignore);
    const detail::IeeeScope ieee;
    return search(Scope{state.objects, state.bodies, state.broadphase, state.def.units_per_meter, filter.mask,
                        filter.sensors, ignored, filter.accept ? &predicate : nullptr});
}

// ---- Rays and casts ----

struct RayCall : QueryCall {
    Vec2 from, to;

    RayCall(const World& world, std::string_view call_name, Vec2 start, Vec2 end, const QueryFilter& filter,
            bool visits = false)
        : QueryCall(world, call_name, filter, visits), from(start), to(end) {
        position("from", from);
        position("to", to);
    }

    template <class Take>
    void find_hits(const QueryFilter& filter, Take take) const {
        SinkOf<PieceHit, Take> sink{take};
        within_filter(*this, filter, [&](const Scope& scope) { find_ray_hits(scope, from, to, sink); });
    }
};

RayHit to_ray_hit(const State& state, const PieceHit& hit, Vec2 path) {
    return {body_handle(state, state.objects.colliders[hit.collider].body),
            collider_handle(state, hit.collider),
            hit.point,
            hit.normal,
            hit.fraction,
            hit.fraction * length(path)};
}

/// A hit that waits for its visit. Its vectors are plain floats, which start uninitialised.
struct WaitingHit {
    std::uint64_t id;
    Index collider;
    float fraction;
    std::array<float, 2> point, normal;

    friend bool operator<(const WaitingHit& a, const WaitingHit& b) {
        return a.fraction != b.fraction ? a.fraction < b.fraction : a.collider < b.collider;
    }
};

// ---- Overlaps ----

template <class Search, class Wants, class Found>
void find_colliders(const WorldCall& call, const QueryFilter& filter, Search search, Wants wants, Found found) {
    SinkOf<Index, Wants> wants_sink{wants};
    SinkOf<Index, Found> found_sink{found};
    within_filter(call, filter, [&](const Scope& scope) { search(scope, Finds{wants_sink, found_sink}); });
}

template <class Search>
std::vector<Collider> list_colliders(const WorldCall& call, const QueryFilter& filter, Search search) {
    const auto index_of = [](Collider collider) { return static_cast<Index>(collider.id()); };
    std::vector<Collider> all;
    find_colliders(
        call, filter, search, [&](Index collider) { return all.empty() || index_of(all.back()) != collider; },
        [&](Index collider) { all.push_back(collider_handle(call.state, collider)); });
    std::sort(all.begin(), all.end(), [&](Collider a, Collider b) { return index_of(a) < index_of(b); });
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

/// Takes ids from the window while they are still those that were found. Returns the index to search on from.
Index visit_window(const WorldCall& call, detail::IndexWindow& window, Sink<Collider>& sink) {
    const auto& colliders = call.state.objects.colliders;
    const std::uint64_t arrivals = colliders.arrivals();
    while (!window.empty()) {
        if (colliders.arrivals() != arrivals) return window.pop();
        std::array<std::uint64_t, 1024> ids;  // NOLINT(*-member-init)
        std::size_t size = 0;
        while (size < ids.size() && !window.empty()) ids[size++] = colliders.id(window.pop());
        for (const std::uint64_t id : std::span(ids).first(size)) {
            const auto collider = detail::Access::make<Collider>(call.state, ColliderId{id});
            if (!go_on(call, [&] { return colliders.find(id) == no_index || sink.take(collider); })) return no_index;
        }
    }
    return window.beyond();
}

/// No search is under way during a visit, so a visitor may change the world.
template <class Search>
void visit_colliders(const WorldCall& call, const QueryFilter& filter, Search search, Sink<Collider>& sink) {
    // A visitor that adds colliders must not keep the query going for ever.
    const Index end = call.state.objects.colliders.end();
    Index first = 0;
    do {
        detail::IndexWindow window{first};
        find_colliders(
            call, filter, search, [&](Index collider) { return collider < end && window.wants(collider); },
            [&](Index collider) { window.offer(collider); });
        first = visit_window(call, window, sink);
    } while (first < end);
}

// Each of these checks its arguments, and returns the search for them.

auto point_search(const WorldCall& call, Vec2 point) {
    call.position("the point", point);
    return [=](const Scope& scope, Finds finds) { find_at_point(scope, point, finds); };
}

auto box_search(const WorldCall& call, const Aabb& box) {
    call.box("the box", box);
    return [=](const Scope& scope, Finds finds) { find_in_box(scope, box, finds); };
}

Transform checked_transform(const WorldCall& call, Pose pose) {
    call.position("position", pose.position);
    call.finite("angle", pose.angle);
    return to_transform(pose);
}

auto shape_search(const WorldCall& call, const Shape& shape, Pose pose) {
    return [&shape, transform = checked_transform(call, pose)](const Scope& scope, Finds finds) {
        find_in_shape(scope, shape, transform, finds);
    };
}

}  // namespace

std::optional<RayHit> World::raycast(Vec2 from, Vec2 to, const QueryFilter& filter) const {
    const RayCall call{*this, "World::raycast", from, to, filter};
    const PieceHit hit =
        within_filter(call, filter, [&](const Scope& scope) { return nearest_ray_hit(scope, from, to); });
    if (!hit.found()) return std::nullopt;
    return to_ray_hit(call.state, hit, to - from);
}

void World::raycast_batch(std::span<const Ray> rays, std::span<std::optional<RayHit>> hits,
                          const QueryFilter& filter) const {
    const QueryCall call{*this, "World::raycast_batch", filter};
    call.require(rays.size() == hits.size(), "hits must be as long as rays");
    for (const Ray& ray : rays) {
        call.position("from", ray.from);
        call.position("to", ray.to);
    }
    within_filter(call, filter, [&](const Scope& scope) {
        std::transform(rays.begin(), rays.end(), hits.begin(), [&](const Ray& ray) {
            const PieceHit hit = nearest_ray_hit(scope, ray.from, ray.to);
            return hit.found() ? std::optional{to_ray_hit(call.state, hit, ray.to - ray.from)} : std::nullopt;
        });
    });
}

bool World::raycast_any(Vec2 from, Vec2 to, const QueryFilter& filter) const {
    const RayCall call{*this, "World::raycast_any", from, to, filter};
    return within_filter(call, filter, [&](const Scope& scope) { return ray_hits_any(scope, from, to); });
}

std::vector<RayHit> World::raycast_all(Vec2 from, Vec2 to, const QueryFilter& filter) const {
    const RayCall call{*this, "World::raycast_all", from, to, filter};
    std::vector<RayHit> hits;
    call.find_hits(filter, [&](const PieceHit& hit) { hits.push_back(to_ray_hit(call.state, hit, to - from)); });
    std::sort(hits.begin(), hits.end(), [](const RayHit& a, const RayHit& b) {
        if (a.fraction != b.fraction) return a.fraction < b.fraction;
        return static_cast<Index>(a.collider.id()) < static_cast<Index>(b.collider.id());
    });
    return hits;
}

void World::visit_ray(Vec2 from, Vec2 to, const QueryFilter& filter, Sink<RayHit>& sink) const {
    const RayCall call{*this, "World::raycast_all", from, to, filter, true};
    const auto& colliders = call.state.objects.colliders;
    const Index end = colliders.end();
    Batch<WaitingHit>::visit_in_order(
        [&](Batch<WaitingHit>& batch) {
            call.find_hits(filter, [&](const PieceHit& hit) {
                if (hit.collider >= end) return;
                batch.offer({colliders.id(hit.collider),
                             hit.collider,
                             hit.fraction,
                             {hit.point.x, hit.point.y},
                             {hit.normal.x, hit.normal.y}});
            });
        },
        [&](const WaitingHit& next) {
            const PieceHit hit{.collider = next.collider,
                               .point = {next.point[0], next.point[1]},
                               .normal = {next.normal[0], next.normal[1]},
                               .fraction = next.fraction};
            return go_on(call, [&] {
                return colliders.find(next.id) == no_index || sink.take(to_ray_hit(call.state, hit, to - from));
            });
        });
}

std::optional<RayHit> World::shape_cast(const Shape& shape, Pose start, Vec2 translation,
                                        const QueryFilter& filter) const {
    const QueryCall call{*this, "World::shape_cast", filter};
    const Transform transform = checked_transform(call, start);
    call.position("translation", translation);
    const PieceHit hit = within_filter(
        call, filter, [&](const Scope& scope) { return first_cast_hit(scope, shape, transform, translation); });
    if (!hit.found()) return std::nullopt;
    return to_ray_hit(call.state, hit, translation);
}

std::vector<Collider> World::query_point(Vec2 point, const QueryFilter& filter) const {
    const QueryCall call{*this, "World::query_point", filter};
    return list_colliders(call, filter, point_search(call, point));
}

void World::visit_point(Vec2 point, const QueryFilter& filter, Sink<Collider>& sink) const {
    const QueryCall call{*this, "World::query_point", filter, true};
    visit_colliders(call, filter, point_search(call, point), sink);
}

std::vector<Collider> World::query_aabb(Aabb box, const QueryFilter& filter) const {
    const QueryCall call{*this, "World::query_aabb", filter};
    return list_colliders(call, filter, box_search(call, box));
}

void World::visit_aabb(Aabb box, const QueryFilter& filter, Sink<Collider>& sink) const {
    const QueryCall call{*this, "World::query_aabb", filter, true};
    visit_colliders(call, filter, box_search(call, box), sink);
}

std::vector<Collider> World::query_shape(const Shape& shape, Pose pose, const QueryFilter& filter) const {
    const QueryCall call{*this, "World::query_shape", filter};
    return list_colliders(call, filter, shape_search(call, shape, pose));
}

void World::visit_shape(const Shape& shape, Pose pose, const QueryFilter& filter, Sink<Collider>& sink) const {
    const QueryCall call{*this, "World::query_shape", filter, true};
    visit_colliders(call, filter, shape_search(call, shape, pose), sink);
}

std::optional<NearestHit> World::nearest_point(Vec2 point, float max_distance, const QueryFilter& filter) const {
    const QueryCall call{*this, "World::nearest_point", filter};
    call.position("the point", point);
    call.not_negative("max_distance", max_distance, unlimited);
    const detail::NearestSurface nearest =
        within_filter(call, filter, [&](const Scope& scope) { return nearest_surface(scope, point, max_distance); });
    if (nearest.collider == no_index) return std::nullopt;
    return NearestHit{body_handle(call.state, call.state.objects.colliders[nearest.collider].body),
                      collider_handle(call.state, nearest.collider), nearest.point, nearest.normal, nearest.distance};
}

}  // namespace rigid::inline v1
