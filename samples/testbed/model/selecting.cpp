#include "testbed/model/selecting.hpp"

#include "testbed/model/grip.hpp"

namespace rigid::testbed {
namespace {

float distance_to(Joint joint, Vec2 at) {
    const Vec2 a = joint.anchor_a(), b = joint.anchor_b();
    if (joint.kind() != JointKind::Distance || a == b) return minimum(distance(a, at), distance(b, at));
    return distance(lerp(a, b, clamp(dot(at - a, b - a) / distance_squared(a, b), 0.f, 1.f)), at);
}

template <class OfBodies, class OfJoints>
std::vector<Selection> all_that(const World& world, OfBodies takes_body, OfJoints takes_joint) {
    std::vector<Selection> found;
    for (const Body body : world.bodies()) {
        if (takes_body(body)) found.push_back({.body = body.id()});
    }
    for (const Joint joint : world.joints()) {
        if (joint.name() != grip_name && takes_joint(joint)) found.push_back({.joint = joint.id()});
    }
    return found;
}

constexpr auto takes_none = [](auto /*object*/) { return false; };

}  // namespace

Selection pick(const World& world, Vec2 at, float reach) {
    const auto dynamic = [](Collider collider) { return collider.body().type() == BodyType::Dynamic; };
    std::optional<NearestHit> hit = world.nearest_point(at, reach, {.accept = dynamic});
    if (!hit) hit = world.nearest_point(at, reach);
    if (!hit) hit = world.nearest_point(at, reach, {.sensors = true});

    Selection found{.body = hit ? hit->body.id() : BodyId{}};
    for (const Joint joint : world.joints()) {
        const float gap = distance_to(joint, at);
        if (gap > reach || joint.name() == grip_name) continue;
        reach = gap;
        found.joint = joint.id();
    }
    return found;
}

arcade::ArcadeBody pick_arcade(const Run& run, Vec2 at) {
    if (run.script().arcade == nullptr) return {};
    for (const bool sensors : {false, true}) {
        const auto found = run.script().arcade->query_point(at, {.sensors = sensors, .tiles = false});
        if (!found.empty()) return found.front().body;
    }
    return {};
}

std::vector<Selection> all_within(const World& world, const Aabb& area, bool joints) {
    return all_that(
        world, [&](Body body) { return !joints && contains(area, body.bounds()); },
        [&](Joint joint) { return joints && contains(area, joint.anchor_a()) && contains(area, joint.anchor_b()); });
}

std::vector<Selection> all_named(const World& world, std::string_view part_of_name) {
    const auto has_it = [&](auto object) {
        return !object.name().empty() && object.name().find(part_of_name) != std::string_view::npos;
    };
    return all_that(world, has_it, has_it);
}

std::vector<Selection> all_of_type(const World& world, BodyType type) {
    return all_that(world, [&](Body body) { return body.type() == type; }, takes_none);
}

std::vector<Selection> all_joints(const World& world, std::optional<JointKind> kind) {
    return all_that(world, takes_none, [&](Joint joint) { return !kind || joint.kind() == kind; });
}

void remove_one(Session& session, Run& run, Selection selection) {
    const World& world = run.world();
    if (const arcade::ArcadeBody thing = run.arcade_body(selection.arcade_body)) return session.edit(run).remove(thing);
    if (const Joint joint = world.joint(selection.joint)) return session.edit(run).remove(joint);
    if (const Body body = world.body(selection.body); body && body != world.ground()) session.edit(run).remove(body);
}

void remove_selected(Session& session) {
    for (const auto& run : session.runs()) {
        for (const Selection selection : session.selections()) remove_one(session, *run, selection);
    }
    session.select({});
}

}  // namespace rigid::testbed
