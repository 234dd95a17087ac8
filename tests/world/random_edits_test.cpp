// Pairs are kept without a set to look them up in, so any edit could lose or double one. Brute force would see that.
#include <rigid/collision.hpp>
#include <rigid/geometry/shape_def.hpp>

#include <vector>

#include "support/reference_collision.hpp"
#include "support/reference_shapes.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

bool may_collide(Collider a, Collider b) {
    const Body one = a.body(), other = b.body();
    if (one == other || (one.type() != BodyType::Dynamic && other.type() != BodyType::Dynamic)) return false;
    for (const Joint joint : one.joints()) {
        if (joint.other(one) == other && !joint.collide_connected()) return false;
    }
    return can_meet(a.filter(), b.filter());
}

bool may_be_buried(Collider collider) {
    const Body body = collider.body();
    return collider.shape().pieces().size() > 1 || body.type() == BodyType::Static ||
           (body.type() == BodyType::Kinematic && body.colliders().size() > 1);
}

/// Of pairs of pieces.
struct Census {
    int overlapping = 0;  ///< These must have a pair.
    int exposed = 0;      ///< Of those, the ones that nothing can bury must have a contact.
    int close = 0;        ///< These may: a kept manifold can drift by a margin.
    int neighbors = 0;    ///< These may have a pair.

    void add(Collider a, Collider b) {
        const Shape shape_a = a.shape(), shape_b = b.shape();
        const Transform at_a = a.body().transform(), at_b = b.body().transform();
        const bool seamless = !may_be_buried(a) && !may_be_buried(b);
        for (const Piece& one : shape_a.pieces()) {
            for (const Piece& other : shape_b.pieces()) {
                if (!overlaps(expanded(bounds(one, at_a), 0.08f), bounds(other, at_b))) continue;
                const double gap = signed_distance(reference::Solid{one, at_a}, reference::Solid{other, at_b});
                overlapping += gap < 0 ? 1 : 0;
                exposed += gap < 0 && seamless ? 1 : 0;
                close += gap < 0.04 ? 1 : 0;
                ++neighbors;
            }
        }
    }
};

Census take_census(const World& world) {
    std::vector<std::pair<Collider, Aabb>> all;
    for (const Body body : world.bodies()) {
        if (!body.enabled()) continue;
        for (const Collider collider : body.colliders()) all.emplace_back(collider, expanded(collider.bounds(), 0.1f));
    }
    Census census;
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (overlaps(all[i].second, all[j].second) && may_collide(all[i].first, all[j].first))
                census.add(all[i].first, all[j].first);
        }
    }
    return census;
}

class Editor {
public:
    Editor(World& world, std::uint64_t seed) : world_(world), rng_(seed) {}

    void edit() {
        const std::vector<Body> bodies = world_.bodies();
        if (bodies.size() < 10 || (bodies.size() < 30 && rng_.chance(0.2f))) {
            add_body();
            return;
        }
        const Body body = pick(bodies);
        // Several in a row, since the order of edits between two steps is where the cases lie.
        do {
            switch (rng_.integer(0, 3)) {
                case 0: edit_colliders(body); break;
                case 1: edit_joints(body, rng_.chance(0.2f) ? world_.ground() : pick(bodies)); break;
                default: edit_body(body);
            }
        } while (body.valid() && rng_.chance(0.6f));
    }

private:
    template <class T>
    T pick(const std::vector<T>& items) {
        return items[rng_.bits() % items.size()];
    }
    Vec2 place() { return rng_.point_in({{-5, -5}, {5, 5}}); }
    BodyType type() { return rng_.chance(0.7f) ? BodyType::Dynamic : static_cast<BodyType>(rng_.integer(0, 1)); }
    Filter filter() { return {1U + rng_.bits() % 3, 1U + rng_.bits() % 3, rng_.integer(-1, 1)}; }
    Shape plain_shape() {
        const std::vector<Vec2> outline = reference::star_outline(rng_, 7, 0.3f, 1.2f);
        switch (rng_.integer(0, 19)) {
            case 0:
            case 1: return polygon(outline);
            case 2: return chain(outline, {.before = Vec2{3, 0}});
            case 3: return loop(outline);
            case 4: return hull(outline);
            case 5: return box(outline[0].x * outline[0].x + 0.2f, 0.7f);
            default: return reference::random_convex(rng_);
        }
    }
    /// Made in any of the ways that there are.
    Shape shape() {
        Shape made = plain_shape();
        while (rng_.chance(0.4f)) {
            const Vec2 offset = 0.3f * rng_.direction();
            switch (rng_.integer(0, 3)) {
                case 0: made = made.moved(offset, rng_.angle()); break;
                case 1: made = made.centered(); break;
                case 2: made = made.rounded(0.03f); break;
                default: made = try_shape(def_of(made)).value();
            }
        }
        return made;
    }

    void add_body() {
        const BodyDef def{.type = type(),
                          .position = place(),
                          .angle = rng_.angle(),
                          .awake = rng_.chance(0.8f),
                          .enabled = rng_.chance(0.9f)};
        world_.add(def, shape());
    }

    void edit_body(Body body) {
        switch (rng_.integer(0, 11)) {
            case 0: world_.remove(body); break;
            case 1: body.set_type(type()); break;
            case 2: body.set_enabled(rng_.chance(0.7f)); break;
            case 3: body.set_velocity(5 * rng_.direction()); break;
            case 4: body.apply_force(20 * rng_.direction()); break;
            case 5: body.set_fixed_rotation(rng_.chance(0.3f)); break;
            case 6: rng_.chance(0.5f) ? body.set_mass({2, 0.3f * rng_.direction(), 1}) : body.reset_mass(); break;
            case 7: rng_.chance(0.7f) ? body.sleep() : body.wake(); break;
            case 8: body.teleport(body.position() + 0.05f * rng_.direction(), body.angle()); break;
            default: send_away(body);
        }
    }

    void send_away(Body body) {
        const Pose pose{place(), rng_.angle()};
        if (body.type() == BodyType::Kinematic && rng_.chance(0.5f)) {
            body.move_to(body.position() + 0.02f * pose.position, body.angle());
        } else {
            body.teleport(pose.position, pose.angle);
        }
    }

    void edit_colliders(Body body) {
        const std::vector<Collider> colliders = body.colliders();
        if (colliders.empty() || (colliders.size() < 3 && rng_.chance(0.2f))) {
            body.add(shape());
            return;
        }
        const Collider collider = pick(colliders);
        switch (rng_.integer(0, 4)) {
            case 0: world_.remove(collider); break;
            case 1: collider.set_shape(shape()); break;
            case 2: collider.set_shape(collider.shape().moved(0.2f * rng_.direction())); break;
            case 3: collider.set_density(rng_.uniform(0.5f, 5)); break;
            default: collider.set_filter(filter()); break;
        }
    }

    void edit_joints(Body body, Body other) {
        const std::vector<Joint> joints = body.joints();
        if (joints.empty() && other != body) {
            world_.add_revolute_joint({.a = other, .b = body}, {.collide_connected = rng_.chance(0.3f)});
        } else if (!joints.empty()) {
            const Joint joint = pick(joints);
            rng_.chance(0.6f) ? world_.remove(joint) : joint.set_collide_connected(!joint.collide_connected());
        }
    }

    World& world_;
    Rng rng_;
};

}  // namespace

TEST_CASE("after any edits the world is finite and its contacts are those of brute force") {
    const int seed = GENERATE(range(1, 9));
    World world{{.gravity = {0, seed % 2 == 0 ? -10.f : 0.f}}};
    add_static(world, {}, loop({{-7, -7}, {7, -7}, {7, 7}, {-7, 7}}));
    Editor editor{world, static_cast<std::uint64_t>(seed)};
    int contacts = 0;
    for (int round = 0; round < 150; ++round) {
        CAPTURE(seed, round);
        for (int i = 0; i < (round % 25 == 0 ? 120 : 3); ++i) editor.edit();
        run(world, round % 10 == 9 ? 40 : round % 3);

        // A step collides the poses that it starts from. Sleepers keep the contacts from before their last move.
        if (round % 2 == 0) continue;
        for (const Body body : world.bodies()) {
            REQUIRE((is_finite(body.position()) && is_finite(body.velocity()) && is_finite(body.angle())));
            if (body.type() != BodyType::Static) body.wake();
        }
        const Census census = take_census(world);
        world.set_continuous(false);  // Or fast bodies would add the contacts of their impacts.
        world.step();
        world.set_continuous(true);
        REQUIRE(world.stats().pairs >= census.overlapping);
        REQUIRE(world.stats().contacts >= census.exposed);
        REQUIRE(world.stats().contacts <= census.close);
        contacts += census.overlapping;
    }
    CHECK(contacts > 75);
    world.clear();
    CHECK(world.stats().pairs == 0);
    CHECK(world.stats().bands == 0);
}

TEST_CASE("a twin that goes through bytes keeps to the bit through any edits") {
    const auto seed = static_cast<std::uint64_t>(GENERATE(range(1, 13)));
    const WorldDef def{.gravity = {0, seed % 2 == 0 ? -10.f : 0.f}};
    World world{def}, twin{def};
    Editor editor{world, seed}, twin_editor{twin, seed};
    for (World* each : {&world, &twin}) add_static(*each, {}, loop({{-7, -7}, {7, -7}, {7, 7}, {-7, 7}}));
    Rng rng{seed};
    for (int round = 0; round < 120; ++round) {
        CAPTURE(seed, round);
        for (int i = 0; i < (round % 25 == 0 ? 60 : 3); ++i) {
            editor.edit();
            twin_editor.edit();
        }
        const int steps = round % 10 == 9 ? 40 : rng.integer(0, 2);
        for (World* each : {&world, &twin}) run(*each, steps);
        const std::optional<Difference> difference = first_difference(world, twin);
        REQUIRE((difference ? difference->message : "none") == "none");

        Snapshot saved;
        twin.save(saved);
        twin = World{};
        twin.restore(Snapshot::from_bytes(saved.to_bytes()).value());
    }
}

TEST_CASE("no order of teleports, filters, joints and sleep loses or doubles a pair") {
    Rng rng{5};
    World world{in_space};
    // Each place is within the margin of the next and clear of the rest, and the locks keep bodies in their places.
    const auto place = [&] { return Vec2{1.01f * real(rng.integer(0, 3)), 0}; };
    std::vector<Body> bodies;
    bodies.reserve(4);
    for (int i = 0; i < 3; ++i)
        bodies.push_back(world.add({.position = {1.01f * real(i), 0}, .locks = {true, true}}, circle(0.5f)));
    bodies.push_back(add_static(world, {1.01f * 3, 0}, circle(0.5f)));

    for (int round = 0; round < 3000; ++round) {
        const Body body = bodies[rng.bits() % 4], other = bodies[rng.bits() % 4];
        for (int edits = rng.integer(1, 5); edits > 0; --edits) {
            switch (rng.integer(0, 6)) {
                case 0: body.collider().set_filter({.mask = rng.bits() % 2}); break;
                case 1: body.set_enabled(rng.chance(0.8f)); break;
                case 2: other.sleep(); break;
                case 3:
                    if (body != other) world.remove(world.add_revolute_joint({.a = body, .b = other}));
                    break;
                default: body.teleport(place(), 0);
            }
        }
        if (rng.chance(0.3f)) continue;
        world.step();
        const Census census = take_census(world);
        CAPTURE(round);
        REQUIRE(world.stats().contacts == census.close);
        for (const Body each : bodies) each.wake();
        world.step();
        REQUIRE(world.stats().pairs == census.neighbors);
    }
}

TEST_CASE("a filter changed while a body is briefly elsewhere holds when it is back") {
    World world{on_earth};
    add_floor(world);
    const Body crate = add_crate(world, {0, 0.5f}, {.filter = {.mask = 0}});
    world.step();
    crate.teleport({0, 50}, 0);
    crate.collider().set_filter({});
    crate.teleport({0, 0.5f}, 0);
    world.step();
    CHECK(world.stats().contacts == 1);
}

TEST_CASE("a pair that parts and meets again within a long run of edits is there once") {
    World world{on_earth};
    add_floor(world);
    const Body crate = add_crate(world, {0, 0.5f});
    world.step();
    for (const float height : {50.f, 0.5f}) {
        crate.teleport({0, height}, 0);
        for (int i = 0; i < 300; ++i) add_static(world, {real(i), 100 + height}, circle(0.1f));
    }
    world.step();
    CHECK(world.stats().pairs == 1);
    CHECK(world.stats().contacts == 1);
}
