// Moves solid bodies. Each move is a sweep that ends at the first thing in the way, so no move makes an overlap: a body
// gets past another only by first moving it, in the same manner. Calls therefore nest, to a bounded depth.
#pragma once

#include <rigid/arcade/detail/journal.hpp>
#include <rigid/arcade/detail/response.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <utility>
#include <vector>

// NOLINTBEGIN(misc-no-recursion)
namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

class Mover {
public:
    Mover(Space& where, Journal& journal, std::pmr::memory_resource* memory)
        : space_(where), model_(where.model), journal_(journal), order_(memory), in_the_way_(memory) {}

    void begin_step(double dt, bool watches_sensors) {
        dt_ = dt;
        watches_sensors_ = watches_sensors;
        order_.clear();
        order_.reserve(model_.bodies.capacity());
    }

    /// Kinematic bodies go first and stop for nothing. Then each dynamic body goes, after what it stands on.
    void move_all() {
        for (Index index = 0; index < model_.slots(); ++index) {
            if (at(index).turn == Turn::Waiting && !at(index).dynamic()) drive(index);
        }
        pushed_any_ = false;
        for (Index index = 0; index < model_.slots(); ++index) {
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
        if (!pushed_any_) return;
        for (const Index index : order_) carry(index);  // What was pushed after its riders had gone.
    }

    /// Moves a body with a force that only the level and kinematic bodies resist. If that is the work of something that
    /// moves at `velocity`, the bodies that it shifts take that up.
    void shove(Index index, Point by, const std::optional<Point>& velocity = {}) {
        if (is_negligible(at(index), by)) return;
        const Busy busy{*this, index};
        const std::uint64_t serial = ++serial_;
        const Point heading = direction_of(by);
        for (int slides = 0; slides < most_slides && !is_negligible(at(index), by);) {
            const std::optional<Hit> hit = advance(index, by);
            if (!hit) return;
            if (hit->body != nobody && clear_away(index, *hit, by, serial, velocity)) continue;
            // Along the surface, and as far ahead as before, unless that is nearly across the force.
            const Point along = flattened(by, hit->normal);
            const double ahead = dot(along, heading);
            if (ahead <= 0.25 * length(along)) return;
            by = (dot(by, heading) / ahead) * along;
            ++slides;
        }
    }

private:
    static constexpr int most_slides = 12;   ///< Surfaces that one move follows.
    static constexpr int most_strides = 64;  ///< That keep to the ground in one step.
    static constexpr int most_pushes = 32;   ///< Of one body in one step, which keeps a step's cost linear.
    static constexpr int deepest = 128;      ///< Bodies in a row that one push reaches.

    /// Marks a body as under way, for a scope.
    class Busy {
    public:
        Busy(Mover& mover, Index index)
            : depth_(++mover.depth_), turn_(mover.at(index).turn), before_(std::exchange(turn_, Turn::Moving)) {}
        ~Busy() {
            turn_ = before_;
            --depth_;
        }
        Busy(const Busy&) = delete;
        Busy(Busy&&) = delete;
        Busy& operator=(const Busy&) = delete;
        Busy& operator=(Busy&&) = delete;

    private:
        int& depth_;
        Turn& turn_;
        Turn before_;
    };

    [[nodiscard]] BodyRecord& at(Index index) { return model_.bodies[index]; }
    [[nodiscard]] static Index carrier_of(const BodyRecord& body) {
        return body.ground.kind == Kind::Body ? slot_of(body.ground.id) : nobody;
    }
    [[nodiscard]] static bool is_negligible(const BodyRecord& body, Point motion) {
        return longer_side(motion) <= 1e-6 * body.skin;
    }
    [[nodiscard]] bool can_move(const BodyRecord& body) const {
        return body.turn != Turn::Moving && body.pushes < most_pushes && depth_ < deepest;
    }

    // ---- Sweeping ----

    void shift(Index index, Point by) {
        BodyRecord& body = at(index);
        if (is_negligible(body, by)) return;
        if (watches_sensors_) watch_sensors(index, by);
        if (by.x != 0) body.held &= top_side | bottom_side;
        if (by.y != 0) body.held &= left_side | right_side;
        space_.move(index, by);
    }

    /// Those that stand still. The others are judged at the end of the step, by their relative motion.
    void watch_sensors(Index index, Point by) {
        const BodyRecord& body = at(index);
        space_.for_each_obstacle_along(index, by, endless, [&](const Obstacle& obstacle) {
            if (obstacle.sensor() && (obstacle.body == nullptr || obstacle.body->velocity == Point{}))
                journal_.crossing(model_, body, body.form.position, obstacle, by);
        });
    }

    /// As far as it can go. Leaves in `motion` what remains.
    std::optional<Hit> advance(Index index, Point& motion) {
        const std::optional<Hit> hit = cast(space_, index, motion);
        const double time = hit ? hit->time : 1;
        shift(index, time * motion);
        motion = (1 - time) * motion;
        return hit;
    }

    /// `speed` is that of the approach.
    void note(BodyRecord& body, const Hit& hit, double speed, bool blocks) {
        const SideSet sides = sides_of(body, hit.normal);
        const bool fresh = (sides & (body.touched_before | body.touched)) == 0 || bounce_of(model_, body, hit) > 0;
        journal_.collision(model_, body, hit, speed, fresh && speed > pressing_speed(model_, body, hit.normal, dt_));
        body.touched |= sides;
        if (blocks) body.blocked |= sides;
        if (hit.body != nobody) at(hit.body).touched |= sides_of(at(hit.body), -hit.normal);
    }

    // ---- Kinematic bodies ----

    void drive(Index index) {
        BodyRecord& body = at(index);
        body.turn = Turn::Done;
        const Point motion = std::exchange(body.pending, {});
        if (is_negligible(body, motion)) return;
        const Busy busy{*this, index};
        constexpr int rounds = 4;  // One body may slide another into the way.
        for (int round = 0; round <= rounds && clear_path(index, motion, round == rounds);) ++round;
        shift(index, motion);
    }

    /// Returns whether anything was in the way.
    bool clear_path(Index index, Point motion, bool crushes) {
        BodyRecord& body = at(index);
        const std::size_t first = in_the_way_.size();
        space_.for_each_body(index, body.form.box().swept(motion), [&](const Obstacle& obstacle) {
            if (obstacle.dynamic() && impact_on(body, obstacle, motion))
                in_the_way_.push_back(slot_of(obstacle.ref.id));
        });
        std::sort(in_the_way_.begin() + static_cast<std::ptrdiff_t>(first), in_the_way_.end());
        const std::size_t end = in_the_way_.size();
        for (std::size_t i = first; i < end; ++i) {
            const Index slot = in_the_way_[i];
            BodyRecord& other = at(slot);
            const auto impact = impact_on(body, {other.ref(), figure_of(other.form, body.form), &other}, motion);
            if (!impact) continue;
            const double depth = (impact->time - 1) * dot(motion, impact->normal);
            if (crushes) {
                if (!body.def.one_way) journal_.crush(model_, other, body.ref(), -impact->normal, depth);
            } else if (other.turn != Turn::Moving) {
                Hit seen{*impact, {body.ref(), {}, &body}};
                seen.normal = -seen.normal;
                strike(slot, seen, depth, body.velocity);
            }
        }
        in_the_way_.resize(first);
        return end > first;
    }

    /// Shoves a body by `depth` away from what it sees as `hit`.
    void strike(Index index, const Hit& hit, double depth, const std::optional<Point>& velocity) {
        BodyRecord& body = at(index);
        // What rises under a body is ground, which it meets in its own turn.
        if (velocity && !is_ground(body, hit)) {
            const double speed = dot(*velocity - body.velocity, hit.normal);
            if (speed > 0) body.velocity += (1 + bounce_of(model_, body, hit)) * speed * hit.normal;
            const double own = maximum(dot(body.velocity, hit.normal) * dt_ - depth, 0.0);
            if (body.turn == Turn::Waiting) body.pending = flattened(body.pending, hit.normal) + own * hit.normal;
            shove(index, depth * hit.normal, velocity);
            note(body, hit, speed, true);
        } else {
            shove(index, depth * hit.normal, velocity);
        }
    }

    /// For a shove. Returns whether the other body had a chance to move.
    bool clear_away(Index index, const Hit& hit, Point by, std::uint64_t serial, const std::optional<Point>& velocity) {
        BodyRecord& other = at(hit.body);
        if (!can_move(other)) return false;
        if (!other.dynamic()) {
            // The far wall of a lift is no obstacle just because it has not moved yet.
            if (other.turn != Turn::Waiting || dot(other.pending, hit.normal) >= 0) return false;
            drive(hit.body);
            return true;
        }
        if (std::exchange(other.pushed_by, serial) == serial) return false;
        ++other.pushes;
        Hit seen{hit, {at(index).ref(), {}, &at(index)}};
        seen.normal = -seen.normal;
        strike(hit.body, seen, -dot(by, hit.normal), velocity);
        return true;
    }

    // ---- Dynamic bodies ----

    void take_turn(Index index, double load = 0, Point load_normal = {}) {
        BodyRecord& body = at(index);
        const bool again = std::exchange(body.turn, Turn::Done) == Turn::Done;
        const Busy busy{*this, index};
        if (const Index carrier = carrier_of(body); carrier != nobody) {
            if (at(carrier).turn == Turn::Waiting && depth_ < deepest) take_turn(carrier);
            ride(index);
        }
        const Point motion = std::exchange(body.pending, {});
        Trip trip{index, motion, motion, ++serial_, load, load_normal};
        if (body.footing == Footing::Ground && body.velocity.y * body.down >= 0 && motion.y * body.down >= 0)
            walk(trip);
        if (trip.footing != Footing::Ground) fly(trip);
        if (trip.footing == Footing::Ground && trip.rest.x != 0) {
            walk(trip);
            if (trip.footing != Footing::Ground) fly(trip);
        }
        if (trip.footing == Footing::Ground || (again && body.footing == Footing::Wedged)) return;
        body.lose_footing();
        body.footing = trip.footing;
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
        body.drift = carrier.velocity.x + carrier.drift;
        if (Point drop{0, way.y}; way.y * body.down > 0 && body.velocity.y * body.down >= 0) advance(index, drop);
        if (way.x == 0) return;
        Trip trip{index, {way.x, 0}, {way.x, 0}, ++serial_};
        stride(trip, {0, -1.0 * body.down});
    }

    /// Along the ground, at the body's speed along x. Leaves in the trip what remains to fly if the ground ends.
    void walk(Trip& trip) {
        if (trip.rest.x == 0) return;
        BodyRecord& body = at(trip.index);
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
        BodyRecord& body = at(trip.index);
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
            trip.time_left = minimum(absolute(trip.rest.x) / (absolute(body.velocity.x) * dt_ + body.skin * 1e-6), 1.0);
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
        BodyRecord& body = at(trip.index);
        const Point motion{0, reach * body.down};
        const std::optional<Hit> hit = cast(space_, trip.index, motion);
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
            const double drift = hit.body != nobody ? at(hit.body).velocity.x + at(hit.body).drift : 0;
            // What it now gets by riding is taken off its own speed, so that boxes that slide together stay together.
            const double gain = drift - std::exchange(body.drift, drift);
            body.velocity.x -= clamp(gain, minimum(body.velocity.x, 0.0), maximum(body.velocity.x, 0.0));
            if (hit.body != nobody) body.anchor = at(hit.body).form.position;
        }
        body.footing = trip.footing = Footing::Ground;
        body.ground = hit.ref;
        body.ground_normal = hit.normal;
        // Sunk into the skin, it would trip at the foot of the next slope.
        if (Point out = hit.depth * hit.normal; hit.depth > body.skin / 8 && hit.rank >= 0) advance(trip.index, out);
    }

    /// In straight lines from one impact to the next, until it lands.
    void fly(Trip& trip) {
        BodyRecord& body = at(trip.index);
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
        if (other.pushed_by == trip.serial || resists(trip, body, other, hit.normal, on_foot)) return false;

        const Exchange exchange = collide(model_, trip, body, other, hit, on_foot, dt_);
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

    /// A dynamic body that is jammed in place counts as still, whatever its velocity says.
    [[nodiscard]] Point velocity_of(const BodyRecord& body, const Hit& hit) {
        if (hit.body == nobody) return {-body.drift, 0};
        const BodyRecord& other = at(hit.body);
        if (other.dynamic() && other.turn == Turn::Done && other.form.position == other.previous)
            return {-body.drift, 0};
        const bool stands = other.dynamic() && other.footing != Footing::Air;
        return {other.velocity.x + other.drift - body.drift, stands ? 0 : other.velocity.y};
    }

    [[nodiscard]] bool bounces(const Trip& trip, const Hit& hit) {
        const BodyRecord& body = at(trip.index);
        return bounce_of(model_, body, hit) > 0 && is_fixed(hit) &&
               bounce_speed(model_, trip, body, hit, velocity_of(body, hit), dt_) > 0;
    }

    /// Bounces off, or slides along, something that does not give way.
    void rebound(Trip& trip, const Hit& hit) {
        BodyRecord& body = at(trip.index);
        const bool fixed = is_fixed(hit);
        // Being carried into a wall does not set a body walking away from it.
        Point surface = velocity_of(body, hit);
        if (fixed && (hit.body == nobody || at(hit.body).def.type != BodyType::Kinematic)) surface = {};
        note(body, hit, dot(surface - body.velocity, hit.normal), fixed);
        if (bounces(trip, hit)) return bounce_off(model_, trip, body, hit, surface, dt_);
        slide_along(trip, body, hit.normal, surface, is_ground(body, hit));
        if (fixed && longer_side(hit.normal) > 0.99) body.held |= sides_of(body, hit.normal);
    }

    Space& space_;
    Model& model_;
    Journal& journal_;
    std::pmr::vector<Index> order_;       ///< Each body after its ground.
    std::pmr::vector<Index> in_the_way_;  ///< A stack, as one kinematic body may wait for another.
    double dt_ = 1;
    std::uint64_t serial_ = 0;
    int depth_ = 0;
    bool watches_sensors_ = false, pushed_any_ = false;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
// NOLINTEND(misc-no-recursion)
