#include "soak/reference.hpp"

#include <algorithm>

#include "support/reference_collision.hpp"

namespace soak {
namespace {

using namespace rigid;

BodyDef settings_of(BodyDef def) {
    def.position = def.velocity = {};
    def.angle = def.angular_velocity = 0;
    def.awake = true;
    return def;
}

/// A collider that a query may find.
struct Candidate {
    Collider collider;
    std::vector<reference::Solid> pieces{};
    double leeway = 0;  ///< For rounding.

    [[nodiscard]] double gap_to(const Shape& probe, const Transform& at = {}) const {
        const reference::Solid solid{probe.pieces()[0], at};
        double least = 1e30;
        for (const reference::Solid& piece : pieces) least = std::min(least, signed_distance(piece, solid));
        return least;
    }
    [[nodiscard]] double gap_to(Vec2 point) const { return gap_to(circle(1), {point}) + 1; }
};

std::vector<Candidate> candidates_in(const World& world, const Reference& reference, const QueryFilter& filter) {
    std::vector<Candidate> all;
    for (const auto& [id, entry] : reference.colliders) {
        if (!reference.bodies.at(entry.body).enabled || entry.body == filter.ignore.id() ||
            (entry.def.filter.category & filter.mask) == 0 || (entry.def.sensor && !filter.sensors))
            continue;
        const Collider collider = world.collider(id);
        const Shape shape = entry.shape ? *entry.shape : collider.shape();
        const Transform at = collider.body().transform();
        const float extent = length(at.position) + length(shape.bounds().min) + length(shape.bounds().max);
        Candidate& added = all.emplace_back(Candidate{collider, {}, reference::wide(2e-3f + 1e-5f * extent)});
        for (const Piece& piece : shape.pieces()) added.pieces.emplace_back(piece, at);
    }
    return all;
}

template <class Gap>
void compare_found(const std::vector<Collider>& found, const std::vector<Candidate>& candidates, Gap gap_of) {
    std::size_t known = 0;
    for (const Candidate& candidate : candidates) {
        const auto times = static_cast<std::size_t>(std::count(found.begin(), found.end(), candidate.collider));
        const double gap = gap_of(candidate);
        expect(times == 1 || gap > -candidate.leeway, "a query finds what it overlaps, once");
        expect(times == 0 || gap < candidate.leeway, "a query finds nothing that is apart from it");
        known += times;
    }
    expect(known == found.size(), "a query finds nothing that its filter leaves out");
}

void compare_ray(const std::optional<RayHit>& hit, Vec2 from, Vec2 to, const std::vector<Candidate>& candidates) {
    const Vec2 end = hit ? hit->point : to;
    bool known = !hit;
    for (const Candidate& candidate : candidates) {
        if (hit && hit->collider == candidate.collider)
            known = std::abs(candidate.gap_to(hit->point)) < candidate.leeway;
        if (distance(from, end) < 0.01f || candidate.gap_to(from) < candidate.leeway) continue;
        expect(candidate.gap_to(segment(from, end)) > -candidate.leeway, "a ray stops at the first shape in its way");
    }
    expect(known, "a ray's hit lies on the surface of a collider that its filter admits");
}

void compare_nearest(const std::optional<NearestHit>& hit, Vec2 point, const std::vector<Candidate>& candidates) {
    for (const Candidate& candidate : candidates) {
        if (candidate.pieces.empty()) continue;
        const double gap = std::max(candidate.gap_to(point), 0.0);
        expect(hit && reference::wide(hit->distance) < gap + candidate.leeway, "nothing is nearer than the nearest");
        expect(hit->collider != candidate.collider || reference::wide(hit->distance) > gap - candidate.leeway,
               "the nearest point lies on its collider");
    }
}

}  // namespace

Reference::Touch Reference::touch_of(const Contact& contact) {
    const ColliderId a = contact.collider_a.id(), b = contact.collider_b.id();
    return {std::min(a, b), std::max(a, b)};
}

void Reference::remove(BodyId body) {
    bodies.erase(body);
    grids.erase(body);
    std::erase_if(colliders, [&](const auto& item) { return item.second.body == body; });
    std::erase_if(joints, [&](const auto& item) { return item.second.a == body || item.second.b == body; });
    if (removed.size() == 16) removed.erase(removed.begin());
    removed.push_back(body);
}

void Reference::compare_contents(const World& world) const {
    for (const std::string& fault : world.validate()) expect(false, fault);
    const Stats stats = world.stats();
    expect(std::cmp_equal(stats.bodies, bodies.size()) && std::cmp_equal(stats.colliders, colliders.size()) &&
               std::cmp_equal(stats.joints, joints.size()) && world.step_count() == steps,
           "the counts agree");
    for (const BodyId id : removed) expect(!world.body(id), "a removed body stays removed");
    for (const auto& [id, def] : bodies)
        expect(settings_of(world.body(id).def()) == settings_of(def), "a body keeps its settings");
    for (const auto& [id, grid] : grids) expect(TileBody{world.body(id)}.grid() == grid, "tiles stay as they were set");
    for (const auto& [id, entry] : colliders) {
        const Collider collider = world.collider(id);
        expect(collider.body().id() == entry.body && collider.def() == entry.def &&
                   (!entry.shape || collider.shape() == *entry.shape),
               "a collider keeps its body, its settings and its shape");
    }
    for (const auto& [id, entry] : joints) {
        const Joint joint = world.joint(id);
        expect(joint.a().id() == entry.a && joint.b().id() == entry.b && joint.kind() == entry.kind &&
                   joint.def() == entry.def,
               "a joint keeps its bodies, its kind and its settings");
        expect(is_finite(joint.reaction_force()), "a joint's force is finite");
    }
}

void Reference::compare_touches(const World& world) const {
    std::set<Touch> begun, passed, seen;
    for (const Contact& contact : world.events().contact_begin) {
        if (contact.step == steps) begun.insert(touch_of(contact));
    }
    for (const Contact& contact : world.events().contact_end) {
        if (contact.step == steps && begun.contains(touch_of(contact))) passed.insert(touch_of(contact));
    }
    for (const Contact& contact : world.touches()) {
        const Touch touch = touch_of(contact);
        expect(seen.insert(touch).second, "touches() has each pair once");
        expect(touching.contains(touch) || passed.contains(touch), "all in touches() have begun");
        expect(is_finite(contact.point) && is_finite(contact.normal) && is_finite(contact.impulse),
               "a touch is finite");
    }
    expect(std::includes(seen.begin(), seen.end(), touching.begin(), touching.end()),
           "all that have begun and not ended are in touches()");
}

void Reference::compare_queries(const World& world, Rng& rng) const {
    QueryFilter filter{.mask = 1U + rng.bits() % 3, .sensors = rng.chance(0.5f)};
    if (!bodies.empty() && rng.chance(0.3f)) filter.ignore = world.body(bodies.begin()->first);
    const std::vector<Candidate> candidates = candidates_in(world, *this, filter);
    const Vec2 point = rng.point_in({{-7, -7}, {7, 7}}), half = rng.point_in({{0.01f, 0.01f}, {2, 2}});
    const Pose pose{point, rng.angle()};
    const Shape area = box(2 * half.x, 2 * half.y), probe = capsule({}, half, 0.2f);

    compare_found(world.query_point(point, filter), candidates, [&](const Candidate& c) { return c.gap_to(point); });
    compare_found(world.query_aabb({point - half, point + half}, filter), candidates,
                  [&](const Candidate& c) { return c.gap_to(area, {point}); });
    compare_found(world.query_shape(probe, pose, filter), candidates,
                  [&](const Candidate& c) { return c.gap_to(probe, to_transform(pose)); });
    const Vec2 to = point + 8 * rng.direction();
    compare_ray(world.raycast(point, to, filter), point, to, candidates);
    compare_nearest(world.nearest_point(point, unlimited, filter), point, candidates);

    const auto cast = world.shape_cast(probe, pose, to - point, filter);
    expect(!cast || (cast->fraction >= 0 && cast->fraction <= 1 && is_finite(cast->normal)), "a cast's hit is sound");
}

}  // namespace soak
