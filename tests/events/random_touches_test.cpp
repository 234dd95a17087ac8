#include <rigid/collision.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "support/reference_collision.hpp"
#include "support/reference_shapes.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

using Couple = std::pair<Collider, Collider>;

Couple couple_of(const Contact& c) { return std::minmax(c.collider_a, c.collider_b); }

/// Makes pairs meet and part in every way.
class Meddler {
public:
    Meddler(World& world, std::uint64_t seed, bool solids) : world_(world), rng_(seed), solids_(solids) {}

    void meddle() {
        const std::vector<Body> bodies = world_.bodies();
        if (bodies.size() < 14) {
            world_.add({.type = type(), .position = place(), .angle = rng_.angle(), .awake = rng_.chance(0.8f)},
                       shape(), {.sensor = rng_.chance(0.3f)});
            return;
        }
        const Body body = bodies[rng_.bits() % bodies.size()];
        do change(body, body.collider());
        while (body.valid() && rng_.chance(0.5f));
    }

    bool chance(float probability) { return rng_.chance(probability); }

private:
    Vec2 place() { return rng_.point_in({{-3, -3}, {3, 3}}); }
    BodyType type() { return static_cast<BodyType>(rng_.integer(0, solids_ ? 2 : 1)); }
    Shape shape() {
        if (rng_.chance(0.2f)) return polygon(reference::star_outline(rng_, 7, 0.3f, 1.2f));
        if (rng_.chance(0.15f)) return chain(reference::star_outline(rng_, 5, 1, 2));
        return reference::random_convex(rng_);
    }

    void change(Body body, Collider collider) {
        switch (rng_.integer(0, collider ? 15 : 8)) {
            case 0: world_.remove(body); break;
            case 1: body.set_enabled(rng_.chance(0.8f)); break;
            case 2: body.set_type(type()); break;
            case 3: body.teleport(place(), rng_.angle()); break;
            case 4: body.teleport(body.position() + 0.1f * rng_.direction(), body.angle()); break;
            case 5: body.sleep(); break;
            case 6: body.set_velocity(rng_.chance(0.2f) ? -9 * body.position() : -0.5f * body.position()); break;
            case 7: body.set_angular_velocity(rng_.uniform(-3, 3)); break;
            case 8: body.add(shape()); break;
            case 9: world_.remove(collider); break;
            case 10: collider.set_filter({1U + rng_.bits() % 3, 1U + rng_.bits() % 3}); break;
            case 11: collider.set_sensor(rng_.chance(0.4f)); break;
            case 12: collider.set_events(rng_.chance(0.8f)); break;
            case 13: collider.set_shape(collider.shape().moved(0.1f * rng_.direction())); break;
            case 14: body.set_bullet(rng_.chance(0.5f)); break;
            default: collider.set_shape(shape());
        }
    }

    World& world_;
    Rng rng_;
    bool solids_;
};

bool is_watched(Collider a, Collider b) {
    const Body one = a.body(), other = b.body();
    if (one == other || !one.enabled() || !other.enabled() || !a.events() || !b.events()) return false;
    if (!can_meet(a.filter(), b.filter()) || (a.sensor() && b.sensor())) return false;
    if (a.sensor() || b.sensor()) return one.type() != BodyType::Static || other.type() != BodyType::Static;
    return one.type() == BodyType::Dynamic || other.type() == BodyType::Dynamic;
}

double least_gap(Collider a, Collider b) {
    const Shape shape_a = a.shape(), shape_b = b.shape();
    const Transform at_a = a.body().transform(), at_b = b.body().transform();
    double least = 1;
    for (const Piece& one : shape_a.pieces()) {
        for (const Piece& other : shape_b.pieces()) {
            if (!overlaps(expanded(bounds(one, at_a), 0.1f), bounds(other, at_b))) continue;
            least = std::min(least, signed_distance(reference::Solid{one, at_a}, reference::Solid{other, at_b}));
        }
    }
    return least;
}

/// Of all pairs that would be reported and are anywhere near.
std::map<Couple, double> brute_force_gaps(const World& world) {
    std::vector<std::pair<Collider, Aabb>> all;
    for (const Body body : world.bodies()) {
        for (const Collider collider : body.colliders()) all.emplace_back(collider, expanded(collider.bounds(), 0.1f));
    }
    std::map<Couple, double> gaps;
    for (const auto& [a, box_a] : all) {
        for (const auto& [b, box_b] : all) {
            if (a < b && overlaps(box_a, box_b) && is_watched(a, b)) gaps[{a, b}] = least_gap(a, b);
        }
    }
    return gaps;
}

}  // namespace

TEST_CASE("every begin gets exactly one end, however a pair parts") {
    const std::uint64_t seed = GENERATE(range(1, 9));
    World world{in_space};
    Meddler meddler{world, seed, true};
    std::set<Couple> open, seen;
    int begins = 0, faults = 0;
    world.on_contact_begin([&](const Contact& contact) {
        ++begins;
        faults += open.insert(couple_of(contact)).second ? 0 : 1;
        seen.insert(couple_of(contact));
        if (meddler.chance(0.05f)) meddler.meddle();
    });
    world.on_contact_stay([&](const Contact& contact) {
        faults += open.contains(couple_of(contact)) && seen.insert(couple_of(contact)).second ? 0 : 1;
    });
    world.on_contact_end([&](const Contact& contact) {
        faults += open.erase(couple_of(contact)) == 1 ? 0 : 1;
        if (meddler.chance(0.05f)) meddler.meddle();
    });

    while (begins < 250) {
        CAPTURE(seed, world.step_count());
        REQUIRE(world.step_count() < 5000);
        while (meddler.chance(0.5f)) meddler.meddle();
        seen.clear();
        world.step();
        std::set<Couple> touching;
        for (const Contact& touch : world.touches()) faults += touching.insert(couple_of(touch)).second ? 0 : 1;
        REQUIRE(faults == 0);
        REQUIRE((touching == seen && std::includes(seen.begin(), seen.end(), open.begin(), open.end())));
    }
    for (const Body body : world.bodies()) body.set_enabled(false);
    const std::set<Couple> last = open;
    world.step();
    for (const Couple& couple : last) CHECK_FALSE(open.contains(couple));
}

// A step collides the poses that it starts from, and without sweeps only those.
TEST_CASE("touches are those of brute force") {
    const std::uint64_t seed = GENERATE(range(1, 7));
    World world{{.gravity = {}, .continuous = false}};
    Meddler meddler{world, seed, seed % 3 != 0};
    int overlapping = 0;
    for (int step = 0; step < 250 || overlapping < 500; ++step) {
        REQUIRE(step < 5000);
        while (meddler.chance(0.5f)) meddler.meddle();
        std::map<Couple, double> gaps = brute_force_gaps(world);
        world.step();
        CAPTURE(seed, step);
        for (const Contact& touch : world.touches()) {
            const auto found = gaps.extract(couple_of(touch));
            CAPTURE(touch.sensor);
            REQUIRE_FALSE(found.empty());
            REQUIRE(found.mapped() < 0.04);  // A kept manifold can drift by a margin.
            ++overlapping;
        }
        for (const auto& [couple, gap] : gaps) {
            // Other static shapes may bury the face of a solid one.
            const auto& [a, b] = couple;
            const auto is_plain = [](Collider c) {
                return c.body().type() == BodyType::Dynamic && c.shape().pieces().size() == 1;
            };
            if (a.sensor() || b.sensor() || (is_plain(a) && is_plain(b))) REQUIRE(gap > 0);
        }
    }
}
