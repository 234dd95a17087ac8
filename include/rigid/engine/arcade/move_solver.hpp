#pragma once

#include <rigid/engine/arcade/push_solver.hpp>

#include <algorithm>
#include <optional>
#include <utility>

// NOLINTBEGIN(misc-no-recursion)
namespace rigid::inline v1::detail::arcade_engine {

/// Gives each dynamic body its turn: it rides, walks and flies, and pushes others by mass.
class MoveSolver : public PushSolver {
public:
    MoveSolver(Space& where, ContactRecorder& recorder, Memory* memory)
        : PushSolver(where, recorder, memory), order_(memory) {}

    /// Kinematic bodies go first and stop for nothing. Then each dynamic body goes, after what it stands on.
    void move_all() {
        for (Index index = 0; index < model().slots(); ++index) {
            if (at(index).turn == Turn::Waiting && !at(index).dynamic()) move_kinematic(index);
        }
        pushed_any_ = false;
        order_.clear();
        order_.reserve(model().bodies.capacity());
        for (Index index = 0; index < model().slots(); ++index) {
            if (!at(index).idle) take_turns_up_to(index);
        }
        const auto is_resting = [this](const BodyRecord& body) { return !body.idle || can_rest(body); };
        const bool all_resting = !pushed_any_ && std::all_of(model().bodies.begin(), model().bodies.end(), is_resting);
        for (Index index = 0; index < model().slots(); ++index) {
            if (!all_resting) take_turns_up_to(index);
            if (at(index).idle) rest(at(index));
        }
        if (!pushed_any_) return;
        for (const Index index : order_) carry(index);  // What was pushed after its riders had gone.
    }

private:
    static constexpr int max_segments = 64;  ///< That keep to the ground in one step.

    [[nodiscard]] static Index carrier_of(const BodyRecord& body) {
        return body.ground.kind == Kind::Body ? slot_of(body.ground.id) : no_index;
    }
    void take_turn(Index index, double load = 0, DVec2 load_normal = {}) {
        BodyRecord& body = at(index);
        const bool again = std::exchange(body.turn, Turn::Done) == Turn::Done;
        const MovingScope moving{*this, index};
        if (!again && keeps_resting(body)) return;
        if (const Index carrier = carrier_of(body); carrier != no_index) {
            if (at(carrier).turn == Turn::Waiting && can_nest()) take_turn(carrier);
            ride(index);
        }

        const Ref stood_on = body.ground;
        const DVec2 motion = std::exchange(body.pending, {});
        Move move{index, motion, motion, next_serial(), load, load_normal};
        if (body.ground_state == GroundState::Ground && body.velocity.y * body.down >= 0 && motion.y * body.down >= 0)
            walk(move);
        if (move.ground_state != GroundState::Ground) fly(move);
        if (move.ground_state == GroundState::Ground && move.rest.x != 0) {
            walk(move);
            if (move.ground_state != GroundState::Ground) fly(move);
        }
        if (move.ground_state != GroundState::Ground && !(again && body.ground_state == GroundState::Supported)) {
            body.leave_ground();
            body.ground_state = move.ground_state;
        }
        const bool still =
            body.velocity == DVec2{} && longer_side(body.shape.position - body.previous) < body.skin / 16;
        body.rests_on =
            still && !again && body.ground == stood_on && body.ground_state != GroundState::Air ? body.blocked : 0;
        body.supports = move.supports;
        if (body.ground.kind == Kind::Body && body.supports[1] != body.ground.id) body.supports[0] = body.ground.id;
    }

    /// From the bottom of its stack.
    void take_turns_up_to(Index index) {
        const std::size_t first = order_.size();
        for (Index next = index; next != no_index && !at(next).listed; next = carrier_of(at(next))) {
            at(next).listed = true;
            order_.push_back(next);
        }
        std::reverse(order_.begin() + static_cast<std::ptrdiff_t>(first), order_.end());
        for (std::size_t i = first; i < order_.size(); ++i) {
            if (at(order_[i]).turn == Turn::Waiting) take_turn(order_[i]);
        }
    }

    [[nodiscard]] bool can_rest(const BodyRecord& body) const {
        return body.rests_on != 0 && body.velocity == DVec2{} && (body.pushes == 0 || body.pending == DVec2{}) &&
               model().has_still_supports(body);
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
        for (const std::uint64_t id : body.supports) {
            if (id != 0 && at(slot_of(id)).turn == Turn::Waiting && can_nest()) take_turn(slot_of(id));
        }
        if (can_rest(body)) return rest(body), true;
        const DVec2 pushed = body.pending - dt() * body.velocity;
        accelerate(model(), body, dt());
        body.pending += pushed;
        return false;
    }

    /// Along x, so far in this step. A jammed body makes none, whatever its velocity says.
    [[nodiscard]] double speed_made_by(const BodyRecord& body) const {
        return (body.shape.position.x - body.previous.x) / dt();
    }

    [[nodiscard]] bool platform_has_moved(const BodyRecord& body) {
        return carrier_of(body) != no_index && at(carrier_of(body)).shape.position != body.anchor;
    }

    void carry(Index index) {
        if (!platform_has_moved(at(index))) return;
        const MovingScope moving{*this, index};
        ride(index);
    }

    /// Follows its ground down and sideways. Ground that rose has already pushed it.
    void ride(Index index) {
        BodyRecord& body = at(index);
        const BodyRecord& carrier = at(carrier_of(body));
        const DVec2 way = carrier.shape.position - std::exchange(body.anchor, carrier.shape.position);
        if (carrier.dynamic() && carrier.ground_state == GroundState::Air) return;  // Both are falling.
        body.platform_speed = speed_made_by(carrier);
        if (DVec2 drop{0, way.y}; way.y * body.down > 0 && body.velocity.y * body.down >= 0) advance(index, drop);
        if (way.x == 0) return;
        Move move{index, {way.x, 0}, {way.x, 0}, next_serial()};
        walk_segment(move, {0, -1.0 * body.down});
    }

    /// Along the ground, at the body's speed along x. Leaves in the move what remains to fly if the ground ends.
    void walk(Move& move) {
        if (move.rest.x == 0) return;
        const BodyRecord& body = at(move.index);
        const double fall = move.rest.y, longest = body.shape.extent().x;
        const double steepest = std::sqrt(1 - body.min_up * body.min_up) / body.min_up;
        move.rest.y = 0;
        for (int count = 1; count <= max_segments && move.rest.x != 0; ++count) {
            const DVec2 start = body.shape.position;
            const bool stays = walk_segment(move, body.ground_normal, count < max_segments ? longest : unbounded);
            const DVec2 way = body.shape.position - start;
            const double slope = body.def.ground_snap ? minimum(absolute(way.x), longest) * steepest : 0;
            if (stays && snap(move, maximum(-way.y * body.down, 0.0) + slope + 2 * body.skin)) continue;
            move.ground_state = GroundState::Air;
            move.rest.y = fall;
            return;
        }
        move.rest = {};
    }

    /// Up to `longest` along x, starting along a surface and turning up each one that can be walked on. Returns false
    /// if the body leaves the ground for a slope.
    bool walk_segment(Move& move, DVec2 surface, double longest = unbounded) {
        const BodyRecord& body = at(move.index);
        const DVec2 level{0, -1.0 * body.down};
        DVec2 start = body.shape.position;
        for (int slides = 0; slides < max_slides;) {
            const double across = clamp(move.rest.x, -longest, longest);
            DVec2 motion{across, -across * surface.x / surface.y};
            if (is_negligible(body, motion)) break;
            const std::optional<Hit> hit = advance(move.index, motion);
            move.rest.x -= across - motion.x;
            longest -= absolute(across - motion.x);
            if (!hit) return true;
            move.time_left =
                minimum(absolute(move.rest.x) / (absolute(body.velocity.x) * dt() + body.skin * 1e-6), 1.0);
            if (lift(move, *hit, motion) || (!can_stand(body, *hit) && try_push(move, *hit, true))) continue;
            ++slides;
            if (can_stand(body, *hit)) {
                surface = hit->normal;
            } else if (DVec2 back{0, start.y - body.shape.position.y}; back.y * body.down > 2 * body.skin) {
                // It may only have overshot a crest, under a low ceiling.
                advance(move.index, back);
                start = body.shape.position;
                surface = level;
            } else if (surface != level && slides == 1) {
                surface = level;
            } else if (body.def.max_slope == 0 && hit->normal.y * body.down < 0) {
                return false;
            } else {
                Hit wall = *hit;
                wall.normal = {across > 0 ? -1.0 : 1.0, 0};
                rebound(move, wall);
            }
        }
        if (longest > body.skin) move.rest.x = 0;
        return true;
    }

    /// A body that climbs takes its riders up.
    bool lift(const Move& move, const Hit& hit, DVec2 motion) {
        if (hit.body == no_index || hit.normal.y * at(move.index).down < 0.5) return false;
        BodyRecord& rider = at(hit.body);
        if (carrier_of(rider) != move.index || !can_move(rider)) return false;
        if (std::exchange(rider.pushed_by, move.serial) == move.serial) return false;
        ++rider.pushes;
        push(hit.body, {0, motion.y});
        return true;
    }

    bool snap(Move& move, double reach) {
        const BodyRecord& body = at(move.index);
        const DVec2 motion{0, reach * body.down};
        const std::optional<Hit> hit = cast(space(), move.index, motion);
        if (!hit || !can_stand(body, *hit)) return false;
        shift(move.index, hit->time * motion);
        land(move, *hit);
        return true;
    }

    [[nodiscard]] bool can_stand(const BodyRecord& body, const Hit& hit) {
        return is_ground(body, hit) &&
               (hit.body == no_index || !at(hit.body).dynamic() || at(hit.body).ground_state != GroundState::Air);
    }

    void land(Move& move, const Hit& hit) {
        BodyRecord& body = at(move.index);
        record_hit(body, hit, body.velocity.y * body.down, true);
        body.velocity.y = move.rest.y = 0;
        body.held |= body.down > 0 ? bottom_side : top_side;
        if (hit.ref != body.ground) {
            const double platform_speed = hit.body != no_index ? speed_made_by(at(hit.body)) : 0;
            // What it now gets by riding is taken off its own speed, so that boxes that slide together stay together.
            const double gain = platform_speed - std::exchange(body.platform_speed, platform_speed);
            body.velocity.x -= clamp(gain, minimum(body.velocity.x, 0.0), maximum(body.velocity.x, 0.0));
            if (hit.body != no_index) body.anchor = at(hit.body).shape.position;
        }
        body.ground_state = move.ground_state = GroundState::Ground;
        body.ground = hit.ref;
        move.supports = {hit.body != no_index ? hit.ref.id : 0, move.supports[0]};
        body.ground_normal = hit.normal;
        // Sunk into the skin, it would move at the foot of the next slope.
        if (DVec2 out = hit.depth * hit.normal; hit.depth > body.skin / 8 && hit.rank >= 0) advance(move.index, out);
    }

    /// In straight lines from one impact to the next, until it lands.
    void fly(Move& move) {
        const BodyRecord& body = at(move.index);
        for (int slides = 0; slides < max_slides && !is_negligible(body, move.rest);) {
            const std::optional<Hit> hit = advance(move.index, move.rest);
            if (!hit) return;
            move.time_left *= 1 - hit->time;
            if (try_push(move, *hit, false)) continue;
            ++slides;
            if (!can_stand(body, *hit) || body.velocity.y * body.down < 0 || bounces(move, *hit)) {
                rebound(move, *hit);
            } else {
                return land(move, *hit);
            }
        }
        move.rest = {};
    }

    // ---- Meeting things ----

    /// Lets a dynamic body that is in the way go first, or pushes it. Returns false if it stands firm.
    bool try_push(Move& move, Hit hit, bool on_foot) {
        if (hit.body == no_index || !at(hit.body).dynamic()) return false;
        hit = bottom_of_stack(move, hit);
        BodyRecord& body = at(move.index);
        BodyRecord& other = at(hit.body);
        const bool free = can_move(other);
        const DVec2 coming{other.pending.x, other.ground_state == GroundState::Air ? other.pending.y : 0};
        if (free && other.turn == Turn::Waiting && dot(coming, hit.normal) <= 0) return take_turn(hit.body), true;
        if (free && platform_has_moved(other)) return ++other.pushes, carry(hit.body), true;
        if (other.pushed_by == move.serial || resists(model(), move, other, hit, on_foot, dt())) return false;

        const ImpulseShares exchange = collide(model(), move, body, other, hit, on_foot, dt());
        record_hit(body, hit, exchange.speed, false);
        if (!free) return false;
        share_motion(exchange, move, other, hit.normal);
        ++other.pushes;
        pushed_any_ = true;
        if (exchange.bounce == 0) other.pushed_by = move.serial;
        take_turn(hit.body, exchange.bounce == 0 ? exchange.mass : 0, hit.normal);
        return true;
    }

    /// Of a stack that is pushed from the side, the lowest body takes the push and carries the rest.
    [[nodiscard]] Hit bottom_of_stack(const Move& move, Hit hit) {
        const BodyRecord& body = at(move.index);
        for (int level = 0; level < max_depth && hit.normal.y == 0; ++level) {
            const Index below = carrier_of(at(hit.body));
            if (below == no_index || below == move.index || !at(below).dynamic()) break;
            const Obstacle obstacle{at(below).ref(), minkowski_sum(at(below).shape, body.shape), &at(below)};
            const std::optional<Impact> impact = impact_on(body, obstacle, -body.skin * hit.normal);
            if (!impact || !can_meet(body.def.filter, at(below).def.filter) || at(below).pushed_by == move.serial)
                break;
            hit = {*impact, obstacle};
        }
        return hit;
    }

    /// Whether what was hit is as good as a wall, rather than a body that only could not keep ahead.
    [[nodiscard]] bool is_fixed(const Hit& hit) {
        if (hit.body == no_index || !at(hit.body).dynamic()) return true;
        const BodyRecord& other = at(hit.body);
        return is_held(other, hit.normal) || (other.ground_state != GroundState::Air && hit.normal.y * other.down < 0);
    }

    /// As the body sees it from its ground. What is jammed in place counts as still.
    [[nodiscard]] DVec2 velocity_of(const BodyRecord& body, const Hit& hit) {
        if (hit.body == no_index) return {-body.platform_speed, 0};
        const BodyRecord& other = at(hit.body);
        const bool stands = other.dynamic() && other.ground_state != GroundState::Air;
        if (other.dynamic() && !other.changed && (stands || other.turn == Turn::Done)) return {-body.platform_speed, 0};
        return {other.velocity.x + other.platform_speed - body.platform_speed, stands ? 0 : other.velocity.y};
    }

    [[nodiscard]] bool bounces(const Move& move, const Hit& hit) {
        const BodyRecord& body = at(move.index);
        return bounce_of(model(), body, hit) > 0 && is_fixed(hit) &&
               bounce_speed(model(), move, body, hit, velocity_of(body, hit), dt()) > 0;
    }

    /// Bounces off, or slides along, something that does not give way.
    void rebound(Move& move, const Hit& hit) {
        BodyRecord& body = at(move.index);
        const bool fixed = is_fixed(hit);
        // Being carried into a wall does not set a body walking away from it.
        DVec2 surface = velocity_of(body, hit);
        if (fixed && (hit.body == no_index || at(hit.body).def.type != BodyType::Kinematic)) surface = {};
        record_hit(body, hit, dot(surface - body.velocity, hit.normal), fixed);
        if (bounces(move, hit)) return bounce_off(model(), move, body, hit, surface, dt());
        slide_along(move, body, hit, surface);
        move.supports = {hit.body != no_index ? hit.ref.id : 0, move.supports[0]};
        if (fixed && hit.normal.y * body.down < 0 && move.heading.y * body.down > 0)
            move.ground_state = GroundState::Supported;
        if (fixed && longer_side(hit.normal) > 0.99) body.held |= sides_of(body, hit.normal);
    }

    Array<Index> order_;  ///< Each body after its ground.
    bool pushed_any_ = false;
};

}  // namespace rigid::inline v1::detail::arcade_engine
// NOLINTEND(misc-no-recursion)
