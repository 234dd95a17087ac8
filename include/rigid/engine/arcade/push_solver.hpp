// Each move is a sweep that ends at the first thing in the way, so no move makes an overlap: a body
// gets past another only by first moving it, in the same manner. Calls therefore nest, to a bounded depth.
#pragma once

#include <rigid/detail/immovable.hpp>
#include <rigid/engine/arcade/contact_recorder.hpp>
#include <rigid/engine/arcade/response.hpp>

#include <algorithm>
#include <optional>
#include <utility>

// NOLINTBEGIN(misc-no-recursion)
namespace rigid::inline v1::detail::arcade_engine {

/// Makes the moves that mass does not resist: those of kinematic bodies, and of all that they push.
class PushSolver {
public:
    PushSolver(Space& where, ContactRecorder& recorder, Memory* memory)
        : space_(where), model_(where.model), recorder_(recorder), in_the_way_(memory) {}

    void begin_step(bool watches_sensors) {
        watches_sensors_ = watches_sensors;
        in_the_way_.clear();  // A step that failed may have left some.
    }

    /// A kinematic body's turn. It stops for nothing, and crushes what cannot get out of its way.
    void move_kinematic(Index index) {
        BodyRecord& body = at(index);
        body.turn = Turn::Done;
        const DVec2 motion = std::exchange(body.pending, {});
        if (is_negligible(body, motion)) return;
        const MovingScope moving{*this, index};
        constexpr int rounds = 4;  // One body may slide another into the way.
        for (int round = 0; round <= rounds && clear_path(index, motion, round == rounds);) ++round;
        shift(index, motion);
    }

    /// Moves a body with a force that only the level and kinematic bodies resist. If that is the work of something that
    /// moves at `velocity`, the bodies that it shifts take that up.
    void push(Index index, DVec2 by, const std::optional<DVec2>& velocity = {}) {
        if (is_negligible(at(index), by)) return;
        const MovingScope moving{*this, index};
        const std::uint64_t serial = next_serial();
        const DVec2 heading = direction_of(by);
        for (int slides = 0; slides < max_slides && !is_negligible(at(index), by);) {
            const std::optional<Hit> hit = advance(index, by);
            if (!hit) return;
            if (hit->body != no_index && push_aside(index, *hit, by, serial, velocity)) continue;
            // Along the surface, and as far ahead as before, unless that is nearly across the force.
            const DVec2 along = tangent_part(by, hit->normal);
            const double ahead = dot(along, heading);
            if (ahead <= 0.25 * length(along)) return;
            by = (dot(by, heading) / ahead) * along;
            ++slides;
        }
    }

protected:
    static constexpr int max_slides = 12;  ///< Surfaces that one move follows.
    static constexpr int max_pushes = 32;  ///< Of one body in one step, which keeps a step's cost linear.
    static constexpr int max_depth = 128;  ///< Bodies in a row that one push reaches.

    /// Marks a body as under way, for a scope.
    class MovingScope : Immovable {
    public:
        MovingScope(PushSolver& push_solver, Index index)
            : depth_(++push_solver.depth_),
              turn_(push_solver.at(index).turn),
              before_(std::exchange(turn_, Turn::Moving)) {}
        ~MovingScope() {
            turn_ = before_;
            --depth_;
        }

    private:
        int& depth_;
        Turn& turn_;
        Turn before_;
    };

    [[nodiscard]] BodyRecord& at(Index index) { return model_.bodies[index]; }
    [[nodiscard]] Space& space() { return space_; }
    [[nodiscard]] const Model& model() const { return model_; }
    [[nodiscard]] double dt() const { return recorder_.dt; }
    [[nodiscard]] std::uint64_t next_serial() { return ++serial_; }
    [[nodiscard]] bool can_nest() const { return depth_ < max_depth; }
    [[nodiscard]] static bool is_negligible(const BodyRecord& body, DVec2 motion) {
        return longer_side(motion) <= 1e-6 * body.skin;
    }
    [[nodiscard]] bool can_move(const BodyRecord& body) const {
        return body.turn != Turn::Moving && body.pushes < max_pushes && can_nest();
    }

    void shift(Index index, DVec2 by) {
        BodyRecord& body = at(index);
        if (is_negligible(body, by)) return;
        if (watches_sensors_) watch_sensors(index, by);
        if (by.x != 0) body.held &= top_side | bottom_side;
        if (by.y != 0) body.held &= left_side | right_side;
        space_.move(index, by);
    }

    /// As far as it can go. Leaves in `motion` what remains.
    std::optional<Hit> advance(Index index, DVec2& motion) {
        const std::optional<Hit> hit = cast(space_, index, motion);
        const double time = hit ? hit->time : 1;
        shift(index, time * motion);
        motion = (1 - time) * motion;
        return hit;
    }

    /// `speed` is that of the approach.
    void record_hit(BodyRecord& body, const Hit& hit, double speed, bool blocks) {
        const SideSet sides = sides_of(body, hit.normal);
        const bool fresh = (sides & (body.touched_before | body.touched)) == 0 || bounce_of(model_, body, hit) > 0;
        recorder_.collision(model_, body, hit, speed, fresh && speed > pressing_speed(model_, body, hit.normal, dt()));
        body.touched |= sides;
        if (blocks) body.blocked |= sides;
        if (hit.body != no_index) at(hit.body).touched |= sides_of(at(hit.body), -hit.normal);
    }

private:
    /// Those that stand still. The others are judged at the end of the step, by their relative motion.
    void watch_sensors(Index index, DVec2 by) {
        const BodyRecord& body = at(index);
        space_.for_each_obstacle_along(index, by, unbounded, [&](const Obstacle& obstacle) {
            if (obstacle.sensor() && (obstacle.body == nullptr || obstacle.body->velocity == DVec2{}))
                recorder_.crossing(model_, body, body.shape.position, obstacle, by);
        });
    }

    /// Returns whether anything was in the way.
    bool clear_path(Index index, DVec2 motion, bool crushes) {
        BodyRecord& body = at(index);
        const std::size_t first = in_the_way_.size();
        space_.for_each_body(index, body.shape.box().swept(motion), [&](const Obstacle& obstacle) {
            if (obstacle.dynamic() && impact_on(body, obstacle, motion))
                in_the_way_.push_back(slot_of(obstacle.ref.id));
        });
        std::sort(in_the_way_.begin() + static_cast<std::ptrdiff_t>(first), in_the_way_.end());
        const std::size_t end = in_the_way_.size();
        for (std::size_t i = first; i < end; ++i) {
            const Index slot = in_the_way_[i];
            BodyRecord& other = at(slot);
            const auto impact = impact_on(body, {other.ref(), minkowski_sum(other.shape, body.shape), &other}, motion);
            if (!impact) continue;
            const double depth = (impact->time - 1) * dot(motion, impact->normal);
            if (crushes) {
                if (!body.def.one_way) recorder_.crush(model_, other, body.ref(), -impact->normal, depth);
            } else if (other.turn != Turn::Moving) {
                Hit seen{*impact, {body.ref(), {}, &body}};
                seen.normal = -seen.normal;
                transfer_push(slot, seen, depth, body.velocity);
            }
        }
        in_the_way_.resize(first);
        return end > first;
    }

    /// Pushes a body by `depth` away from what it sees as `hit`.
    void transfer_push(Index index, const Hit& hit, double depth, const std::optional<DVec2>& velocity) {
        BodyRecord& body = at(index);
        // What rises under a body is ground, which it meets in its own turn.
        if (velocity && !is_ground(body, hit)) {
            const double speed = dot(*velocity - body.velocity, hit.normal);
            if (speed > 0) body.velocity += (1 + bounce_of(model_, body, hit)) * speed * hit.normal;
            const double own = maximum(dot(body.velocity, hit.normal) * dt() - depth, 0.0);
            if (body.turn == Turn::Waiting) body.pending = tangent_part(body.pending, hit.normal) + own * hit.normal;
            push(index, depth * hit.normal, velocity);
            record_hit(body, hit, speed, true);
        } else {
            push(index, depth * hit.normal, velocity);
        }
    }

    /// For a push. Returns whether the other body had a chance to move.
    bool push_aside(Index index, const Hit& hit, DVec2 by, std::uint64_t serial, const std::optional<DVec2>& velocity) {
        BodyRecord& other = at(hit.body);
        if (!can_move(other)) return false;
        if (!other.dynamic()) {
            // The far wall of a lift is no obstacle just because it has not moved yet.
            if (other.turn != Turn::Waiting || dot(other.pending, hit.normal) >= 0) return false;
            move_kinematic(hit.body);
            return true;
        }
        if (std::exchange(other.pushed_by, serial) == serial) return false;
        ++other.pushes;
        Hit seen{hit, {at(index).ref(), {}, &at(index)}};
        seen.normal = -seen.normal;
        transfer_push(hit.body, seen, -dot(by, hit.normal), velocity);
        return true;
    }

    Space& space_;
    Model& model_;
    ContactRecorder& recorder_;
    Array<Index> in_the_way_;  ///< A stack, as one kinematic body may wait for another.
    std::uint64_t serial_ = 0;
    int depth_ = 0;
    bool watches_sensors_ = false;
};

}  // namespace rigid::inline v1::detail::arcade_engine
// NOLINTEND(misc-no-recursion)
