#pragma once

#include <rigid/arcade/detail/shover.hpp>
#include <rigid/memory.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

// NOLINTBEGIN(misc-no-recursion)
namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

/// Gives each dynamic body its turn: it rides, walks and flies, and pushes others by mass.
class Mover : public Shover {
public:
    Mover(Space& where, Journal& journal, pmr::memory_resource* memory)
        : Shover(where, journal, memory), order_(memory) {}

    /// Kinematic bodies go first and stop for nothing. Then each dynamic body goes, after what it stands on.
    void move_all() {
        for (Index index = 0; index < model().slots(); ++index) {
            if (at(index).turn == Turn::Waiting && !at(index).dynamic()) drive(index);
        }
        pushed_any_ = false;
        order_.clear();
        order_.reserve(model().bodies.capacity());
        for (Index index = 0; index < model().slots(); ++index) {
            if (!at(index).idle) take_turns_up_to(index);
        }
        const auto is_calm = [this](const BodyRecord& body) { return !body.idle || can_rest(body); };
        const bool calm = !pushed_any_ && std::all_of(model().bodies.begin(), model().bodies.end(), is_calm);
        for (Index index = 0; index < model().slots(); ++index) {
            if (!calm) take_turns_up_to(index);
            if (at(index).idle) rest(at(index));
        }
        if (!pushed_any_) return;
        for (const Index index : order_) carry(index);  // What was pushed after its riders had gone.
    }

private:
    static constexpr int most_strides = 64;  ///< That keep to the ground in one step.

    [[nodiscard]] static Index carrier_of(const BodyRecord& body) {
        return body.ground.kind == Kind::Body ? slot_of(body.ground.id) : nobody;
    }
    void take_turn(Index index, double load = 0, Point load_normal = {}) {
        BodyRecord& body = at(index);
        const bool again = std::exchange(body.turn, Turn::Done) == Turn::Done;
        const Busy busy{*this, index};
        if (!again && keeps_resting(body)) return;
        if (const Index carrier = carrier_of(body); carrier != nobody) {
            if (at(carrier).turn == Turn::Waiting && can_nest()) take_turn(carrier);
            ride(index);
        }

        const Ref stood_on = body.ground;
        const Point motion = std::exchange(body.pending, {});
        Trip trip{index, motion, motion, next_serial(), load, load_normal};
        if (body.footing == Footing::Ground && body.velocity.y * body.down >= 0 && motion.y * body.down >= 0)
            walk(trip);
        if (trip.footing != Footing::Ground) fly(trip);
        if (trip.footing == Footing::Ground && trip.rest.x != 0) {
            walk(trip);
            if (trip.footing != Footing::Ground) fly(trip);
        }
        if (trip.footing != Footing::Ground && !(again && body.footing == Footing::Propped)) {
            body.lose_footing();
            body.footing = trip.footing;
        }
        const bool still = body.velocity == Point{} && longer_side(body.form.position - body.previous) < body.skin / 16;
        body.rests_on = still && !again && body.ground == stood_on && body.footing != Footing::Air ? body.blocked : 0;
        body.props = trip.props;
        if (body.ground.kind == Kind::Body && body.props[1] != body.ground.id) body.props[0] = body.ground.id;
    }

    /// From the bottom of its stack.
    void take_turns_up_to(Index index) {
        const std::size_t first = order_.size();
        for (Index next = index; next != nobody && !at(next).listed; next = carrier_of(at(next))) {
            at(next).listed = true;
            order_.push_back(next);
        }
        std::reverse(order_.begin() + static_cast<std::ptrdiff_t>(first), order_.end());
        for (std::size_t i = first; i < order_.size(); ++i) {
            if (at(order_[i]).turn == Turn::Waiting) take_turn(order_[i]);
        }
    }

    [[nodiscard]] bool can_rest(const BodyRecord& body) const {
        return body.rests_on != 0 && body.velocity == Point{} && (body.pushes == 0 || body.pending == Point{}) &&
               model().has_still_props(body);
    }
    static void rest(BodyRecord& body) {
        body.idle = false;
        body.turn = Turn::Done;
        body.blocked |= body.rests_on;
        body.touched |= body.rests_on;
        body.held |= body.rests_on & (top_side | bottom_side);
    }

    /// A body at rest would only meet the same things again, so it skips its turn while they keep still.
    bool keeps_resting(BodyRecord& body) {
        if (!std::exchange(body.idle, false)) return false;
        for (const std::uint64_t id : body.props) {
            if (id != 0 && at(slot_of(id)).turn == Turn::Waiting && can_nest()) take_turn(slot_of(id));
        }
        if (can_rest(body)) return rest(body), true;
        const Point pushed = body.pending - dt() * body.velocity;
        accelerate(model(), body, dt());
        body.pending += pushed;
        return false;
    }

    /// Along x, so far in this step. A jammed body makes none, whatever its velocity says.
    [[nodiscard]] double speed_made_by(const BodyRecord& body) const {
        return (body.form.position.x - body.previous.x) / dt();
    }

    [[nodiscard]] bool is_owed_a_ride(const BodyRecord& body) {
        return carrier_of(body) != nobody && at(carrier_of(body)).form.position != body.anchor;
    }

    void carry(Index index) {
        if (!is_owed_a_ride(at(index))) return;
        const Busy busy{*this, index};
        ride(index);
    }

    /// Follows its ground down and sideways. Ground that rose has already shoved it.
    void ride(Index index) {
        BodyRecord& body = at(index);
        const BodyRecord& carrier = at(carrier_of(body));
        const Point way = carrier.form.position - std::exchange(body.anchor, carrier.form.position);
        if (carrier.dynamic() && carrier.footing == Footing::Air) return;  // Both are falling.
        body.drift = speed_made_by(carrier);
        if (Point drop{0, way.y}; way.y * body.down > 0 && body.velocity.y * body.down >= 0) advance(index, drop);
        if (way.x == 0) return;
        Trip trip{index, {way.x, 0}, {way.x, 0}, next_serial()};
        stride(trip, {0, -1.0 * body.down});
    }

    /// Along the ground, at the body's speed along x. Leaves in the trip what remains to fly if the ground ends.
    void walk(Trip& trip) {
        if (trip.rest.x == 0) return;
        const BodyRecord& body = at(trip.index);
        const double fall = trip.rest.y, longest = body.form.extent().x;
        const double steepest = std::sqrt(1 - body.min_up * body.min_up) / body.min_up;
        trip.rest.y = 0;
        for (int count = 1; count <= most_strides && trip.rest.x != 0; ++count) {
            const Point start = body.form.position;
            const bool stays = stride(trip, body.ground_normal, count < most_strides ? longest : endless);
            const Point way = body.form.position - start;
            const double slope = body.def.ground_snap ? minimum(absolute(way.x), longest) * steepest : 0;
            if (stays && snap(trip, maximum(-way.y * body.down, 0.0) + slope + 2 * body.skin)) continue;
            trip.footing = Footing::Air;
            trip.rest.y = fall;
            return;
        }
        trip.rest = {};
    }

    /// Up to `longest` along x, starting along a surface and turning up each one that can be walked on. Returns false
    /// if the body leaves the ground for a slope.
    bool stride(Trip& trip, Point surface, double longest = endless) {
        const BodyRecord& body = at(trip.index);
        const Point level{0, -1.0 * body.down};
        Point start = body.form.position;
        for (int slides = 0; slides < most_slides;) {
            const double across = clamp(trip.rest.x, -longest, longest);
            Point motion{across, -across * surface.x / surface.y};
            if (is_negligible(body, motion)) break;
            const std::optional<Hit> hit = advance(trip.index, motion);
            trip.rest.x -= across - motion.x;
            longest -= absolute(across - motion.x);
            if (!hit) return true;
            trip.time_left =
                minimum(absolute(trip.rest.x) / (absolute(body.velocity.x) * dt() + body.skin * 1e-6), 1.0);
            if (lift(trip, *hit, motion) || (!can_stand(body, *hit) && give_way(trip, *hit, true))) continue;
            ++slides;
            if (can_stand(body, *hit)) {
                surface = hit->normal;
            } else if (Point back{0, start.y - body.form.position.y}; back.y * body.down > 2 * body.skin) {
                // It may only have overshot a crest, under a low ceiling.
                advance(trip.index, back);
                start = body.form.position;
                surface = level;
            } else if (surface != level && slides == 1) {
                surface = level;
            } else if (body.def.max_slope == 0 && hit->normal.y * body.down < 0) {
                return false;
            } else {
                Hit wall = *hit;
                wall.normal = {across > 0 ? -1.0 : 1.0, 0};
                rebound(trip, wall);
            }
        }
        if (longest > body.skin) trip.rest.x = 0;
        return true;
    }

    /// A body that climbs takes its riders up.
    bool lift(const Trip& trip, const Hit& hit, Point motion) {
        if (hit.body == nobody || hit.normal.y * at(trip.index).down < 0.5) return false;
        BodyRecord& rider = at(hit.body);
        if (carrier_of(rider) != trip.index || !can_move(rider)) return false;
        if (std::exchange(rider.pushed_by, trip.serial) == trip.serial) return false;
        ++rider.pushes;
        shove(hit.body, {0, motion.y});
        return true;
    }

    bool snap(Trip& trip, double reach) {
        const BodyRecord& body = at(trip.index);
        const Point motion{0, reach * body.down};
        const std::optional<Hit> hit = cast(scenery(), trip.index, motion);
        if (!hit || !can_stand(body, *hit)) return false;
        shift(trip.index, hit->time * motion);
        land(trip, *hit);
        return true;
    }

    [[nodiscard]] bool can_stand(const BodyRecord& body, const Hit& hit) {
        return is_ground(body, hit) &&
               (hit.body == nobody || !at(hit.body).dynamic() || at(hit.body).footing != Footing::Air);
    }

    void land(Trip& trip, const Hit& hit) {
        BodyRecord& body = at(trip.index);
        note(body, hit, body.velocity.y * body.down, true);
        body.velocity.y = trip.rest.y = 0;
        body.held |= body.down > 0 ? bottom_side : top_side;
        if (hit.ref != body.ground) {
            const double drift = hit.body != nobody ? speed_made_by(at(hit.body)) : 0;
            // What it now gets by riding is taken off its own speed, so that boxes that slide together stay together.
            const double gain = drift - std::exchange(body.drift, drift);
            body.velocity.x -= clamp(gain, minimum(body.velocity.x, 0.0), maximum(body.velocity.x, 0.0));
            if (hit.body != nobody) body.anchor = at(hit.body).form.position;
        }
        body.footing = trip.footing = Footing::Ground;
        body.ground = hit.ref;
        trip.props = {hit.body != nobody ? hit.ref.id : 0, trip.props[0]};
        body.ground_normal = hit.normal;
        // Sunk into the skin, it would trip at the foot of the next slope.
        if (Point out = hit.depth * hit.normal; hit.depth > body.skin / 8 && hit.rank >= 0) advance(trip.index, out);
    }

    /// In straight lines from one impact to the next, until it lands.
    void fly(Trip& trip) {
        const BodyRecord& body = at(trip.index);
        for (int slides = 0; slides < most_slides && !is_negligible(body, trip.rest);) {
            const std::optional<Hit> hit = advance(trip.index, trip.rest);
            if (!hit) return;
            trip.time_left *= 1 - hit->time;
            if (give_way(trip, *hit, false)) continue;
            ++slides;
            if (!can_stand(body, *hit) || body.velocity.y * body.down < 0 || bounces(trip, *hit)) {
                rebound(trip, *hit);
            } else {
                return land(trip, *hit);
            }
        }
        trip.rest = {};
    }

    // ---- Meeting things ----

    /// Lets a dynamic body that is in the way go first, or pushes it. Returns false if it stands firm.
    bool give_way(Trip& trip, Hit hit, bool on_foot) {
        if (hit.body == nobody || !at(hit.body).dynamic()) return false;
        hit = foot_of_stack(trip, hit);
        BodyRecord& body = at(trip.index);
        BodyRecord& other = at(hit.body);
        const bool free = can_move(other);
        const Point coming{other.pending.x, other.footing == Footing::Air ? other.pending.y : 0};
        if (free && other.turn == Turn::Waiting && dot(coming, hit.normal) <= 0) return take_turn(hit.body), true;
        if (free && is_owed_a_ride(other)) return ++other.pushes, carry(hit.body), true;
        if (other.pushed_by == trip.serial || resists(model(), trip, other, hit, on_foot, dt())) return false;

        const Exchange exchange = collide(model(), trip, body, other, hit, on_foot, dt());
        note(body, hit, exchange.speed, false);
        if (!free) return false;
        share_motion(exchange, trip, other, hit.normal);
        ++other.pushes;
        pushed_any_ = true;
        if (exchange.bounce == 0) other.pushed_by = trip.serial;
        take_turn(hit.body, exchange.bounce == 0 ? exchange.mass : 0, hit.normal);
        return true;
    }

    /// Of a stack that is pushed from the side, the lowest body takes the push and carries the rest.
    [[nodiscard]] Hit foot_of_stack(const Trip& trip, Hit hit) {
        const BodyRecord& body = at(trip.index);
        for (int level = 0; level < deepest && hit.normal.y == 0; ++level) {
            const Index below = carrier_of(at(hit.body));
            if (below == nobody || below == trip.index || !at(below).dynamic()) break;
            const Obstacle obstacle{at(below).ref(), figure_of(at(below).form, body.form), &at(below)};
            const std::optional<Impact> impact = impact_on(body, obstacle, -body.skin * hit.normal);
            if (!impact || !can_meet(body.def.filter, at(below).def.filter) || at(below).pushed_by == trip.serial)
                break;
            hit = {*impact, obstacle};
        }
        return hit;
    }

    /// Whether what was hit is as good as a wall, rather than a body that only could not keep ahead.
    [[nodiscard]] bool is_fixed(const Hit& hit) {
        if (hit.body == nobody || !at(hit.body).dynamic()) return true;
        const BodyRecord& other = at(hit.body);
        return is_held(other, hit.normal) || (other.footing != Footing::Air && hit.normal.y * other.down < 0);
    }

    /// As the body sees it from its ground. What is jammed in place counts as still.
    [[nodiscard]] Point velocity_of(const BodyRecord& body, const Hit& hit) {
        if (hit.body == nobody) return {-body.drift, 0};
        const BodyRecord& other = at(hit.body);
        const bool stands = other.dynamic() && other.footing != Footing::Air;
        if (other.dynamic() && !other.stirred && (stands || other.turn == Turn::Done)) return {-body.drift, 0};
        return {other.velocity.x + other.drift - body.drift, stands ? 0 : other.velocity.y};
    }

    [[nodiscard]] bool bounces(const Trip& trip, const Hit& hit) {
        const BodyRecord& body = at(trip.index);
        return bounce_of(model(), body, hit) > 0 && is_fixed(hit) &&
               bounce_speed(model(), trip, body, hit, velocity_of(body, hit), dt()) > 0;
    }

    /// Bounces off, or slides along, something that does not give way.
    void rebound(Trip& trip, const Hit& hit) {
        BodyRecord& body = at(trip.index);
        const bool fixed = is_fixed(hit);
        // Being carried into a wall does not set a body walking away from it.
        Point surface = velocity_of(body, hit);
        if (fixed && (hit.body == nobody || at(hit.body).def.type != BodyType::Kinematic)) surface = {};
        note(body, hit, dot(surface - body.velocity, hit.normal), fixed);
        if (bounces(trip, hit)) return bounce_off(model(), trip, body, hit, surface, dt());
        slide_along(trip, body, hit, surface);
        trip.props = {hit.body != nobody ? hit.ref.id : 0, trip.props[0]};
        if (fixed && hit.normal.y * body.down < 0 && trip.heading.y * body.down > 0) trip.footing = Footing::Propped;
        if (fixed && longer_side(hit.normal) > 0.99) body.held |= sides_of(body, hit.normal);
    }

    pmr::vector<Index> order_;  ///< Each body after its ground.
    bool pushed_any_ = false;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
// NOLINTEND(misc-no-recursion)
