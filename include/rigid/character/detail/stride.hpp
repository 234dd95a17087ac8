// One move of a character.
#pragma once

#include <rigid/character/detail/pushing.hpp>
#include <rigid/character/detail/walker.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::character {

[[nodiscard]] inline Vec2 gravity_on(const World& world, const CharacterSettings& settings) {
    return settings.gravity_scale * world.gravity();
}

[[nodiscard]] inline Stance stance_of(const World& world, const CharacterState& state, const Piece& core, float skin) {
    const Vec2 up = -normalized(gravity_on(world, state.settings));
    const float depth = -dot(core.corners[support_index(core.corners, -up)].point, up);
    // The allowance lets a slope of exactly the limit be walked.
    return {up, rotation(state.settings.max_slope).cos - 1e-4f, *state.settings.step_height,
            depth + core.radius + skin};
}

class Stride {
public:
    Stride(const World& world, CharacterState& state, const Piece& core, float skin, float dt, Scratch& scratch)
        : world_(world),
          state_(state),
          settings_(state.settings),
          tuning_(world.tuning()),
          dt_(dt),
          top_speed_(minimum(tuning_.max_speed, 4 * max_coordinate / dt)),
          gravity_(length(gravity_on(world, settings_))),
          stance_(stance_of(world, state, core, skin)),
          forecast_(state, stance_.up, dt, world.units_per_meter()),
          around_(world, world.collider(state.collider), core, skin, forecast_, stance_.slope_cosine, scratch),
          walker_(around_, stance_, state.position),
          push_budget_(minimum(*settings_.push_force, 1e30f) * dt) {}

    void run(const CharacterInput& input) {
        steer(input.velocity);
        if (state_.ground && world_.body(state_.ground.body).type() == BodyType::Dynamic)
            press_on_ground(state_.carried);
        take_blows();
        pushed_ = state_.wall.body;
        state_.wall = state_.ceiling = state_.crush = {};
        ride();
        give_way();
        if (stance_.up == Vec2{}) {
            glide(input.drop);
        } else {
            if (input.drop) drop();
            jump(input.jump);
            state_.ground ? walk() : fly();
        }
        lean();
        if (const auto hit = around_.deepest(walker_.position(), 0, is_rigid)) state_.crush = touch_of(*hit);
        state_.jump_held = input.jump;
        state_.position = walker_.position();
        for (Vec2* part : {&state_.own_velocity, &state_.carried}) *part = within(*part, max_magnitude);
        remember_movers();
    }

private:
    static bool is_rigid(const Hit& hit) { return !hit.obstacle.dynamic() && !hit.obstacle.one_way(); }

    static Vec2 belt_of(Collider collider, Vec2 normal) { return -collider.surface_speed() * perp(normal); }

    static CharacterState::Touch touch_of(const Hit& hit) {
        const Obstacle& obstacle = hit.obstacle;
        return {obstacle.body.id(), obstacle.collider.id(), hit.point, hit.normal,
                within(hit.velocity() + belt_of(obstacle.collider, hit.normal), max_magnitude)};
    }

    [[nodiscard]] Vec2 velocity() const { return state_.own_velocity + state_.carried; }
    [[nodiscard]] Vec2 level(Vec2 v) const { return v - dot(v, stance_.up) * stance_.up; }

    // ---- What it wants ----

    void steer(Vec2 wanted) {
        const Collider ground = world_.collider(state_.ground.collider);
        const bool remains = ground && ground.body().id() == state_.ground.body && ground.body().enabled();
        if (!remains || !stance_.is_walkable(state_.ground.normal)) state_.ground = {};

        wanted_ = clamp_length(level(wanted), top_speed_);
        const bool has_grip = state_.ground || stance_.up == Vec2{};
        const float rate = has_grip ? *settings_.acceleration : *settings_.air_acceleration;
        const Vec2 change = clamp_length(wanted_ - level(state_.own_velocity), minimum(rate, 1e30f) * dt_);
        // Steering into a steep slope would hold the character up on it.
        const bool slips = !has_grip && stance_.is_steep(state_.wall.normal) && dot(velocity(), stance_.up) <= 0;
        if (!slips || dot(change, state_.wall.normal) > 0) state_.own_velocity += change;
        state_.own_velocity = clamp_length(state_.own_velocity, top_speed_);
    }

    /// Being partway through is all that it takes.
    void drop() {
        if (!state_.ground || world_.collider(state_.ground.collider).one_way() == Vec2{}) return;
        const auto solid = [](const Hit& hit) { return !hit.obstacle.one_way(); };
        if (walker_.go(-2 * around_.skin() * stance_.up, solid)) return;
        state_.ground = {};
        state_.coyote_left = 0;
    }

    void jump(bool held) {
        const bool pressed = held && !state_.jump_held;
        if (pressed) state_.buffer_left = settings_.jump_buffer;
        // Half a step keeps rounding from deciding a time that is a whole number of steps.
        const bool wants = pressed || state_.buffer_left > 0.5f * dt_;
        const bool can = state_.ground || state_.coyote_left > 0.5f * dt_;
        if (!pressed) state_.buffer_left = maximum(state_.buffer_left - dt_, 0);
        if (!state_.ground) state_.coyote_left = maximum(state_.coyote_left - dt_, 0);

        float rising = dot(state_.own_velocity, stance_.up);
        state_.jumped = wants && can && *settings_.jump_height > 0;
        if (state_.jumped) {
            rising = maximum(rising, minimum(square_root(2 * gravity_ * *settings_.jump_height), top_speed_));
            state_.buffer_left = 0;
        }
        const bool takes_off = state_.jumped || (state_.ground && rising * dt_ > 0.01f * around_.skin());
        if (takes_off) {
            state_.ground = {};
            state_.coyote_left = 0;
        }
        state_.jumping = state_.jumped || (state_.jumping && rising > 0);
        if (state_.jumping && !held) {
            rising *= settings_.jump_cut;
            state_.jumping = false;
        }
        state_.own_velocity = level(state_.own_velocity) + (state_.ground ? 0 : rising) * stance_.up;
    }

    // ---- What moves it ----

    void take_blows() {
        const Vec2 blow = hardest_blow(around_, state_, state_.position, dt_, tuning_.contact_margin);
        state_.own_velocity += state_.ground ? level(blow) : blow;
    }

    void ride() {
        if (!state_.ground) return;
        const Collider ground = world_.collider(state_.ground.collider);
        ridden_ = ground.body();
        const Course course = forecast_.course_of(ridden_);
        const Vec2 shift = shift_at(state_.ground.point, course.from, course.to);
        state_.ground.point += shift;
        belt_ = belt_of(ground, state_.ground.normal);
        state_.carried = course.velocity_at(state_.ground.point) + belt_;

        // Cargo that rides along, or lies on the character, is not in the way.
        const auto blocks = [&](const Hit& hit) {
            if (!hit.obstacle.dynamic()) return hit.obstacle.body != ridden_;
            return hit.obstacle.body != ridden_ && !stance_.is_ceiling(hit.normal) &&
                   dot(hit.velocity(), hit.normal) * dt_ > 0.5f * dot(shift, hit.normal);
        };
        walker_.slide(shift, blocks, [&](const Hit& hit) { note(hit); });
    }

    /// To kinematic bodies that run into it, and then to whatever it overlaps.
    void give_way() {
        std::optional<Hit> hardest;
        float depth = 0;
        for (const Obstacle& obstacle : around_.along(walker_.position())) {
            const Course& course = obstacle.course;
            if (obstacle.dynamic() || obstacle.body == ridden_ || course.from == course.to) continue;
            const Vec2 from = state_.position + shift_at(state_.position, course.from, course.to);
            const Vec2 path = walker_.position() - from;
            const std::optional<Hit> hit = around_.cast_at(obstacle, from, path);
            const float overrun = hit ? -dot(path - hit->travel * normalized(path), hit->normal) : 0;
            if (overrun <= depth) continue;
            depth = overrun;
            hardest = hit;
        }
        if (hardest) {
            note(*hardest);
            walker_.yield(hardest->normal, depth);
        }

        // The solver moves dynamic bodies out of the character, except for one that bears it, or that it has jammed.
        const float skin = around_.skin();
        const auto counts = [&](const Hit& hit) {
            const bool jammed = hit.obstacle.body.id() == pushed_ && hit.travel < -skin && dot(wanted_, hit.normal) < 0;
            if (is_rigid(hit) || (jammed && !hit.obstacle.one_way())) return true;
            const bool bears = hit.obstacle.body == ridden_ && stance_.is_walkable(hit.normal);
            return bears &&
                   (!hit.obstacle.one_way() || (hit.obstacle.type != BodyType::Static && hit.travel > -5 * skin));
        };
        for (int pass = 0; pass < 6; ++pass) {
            const Vec2 before = walker_.position();
            const std::optional<Hit> hit = around_.deepest(before, 0.98f * Surroundings::shell * skin, counts);
            if (hit) walker_.yield(hit->normal, -hit->travel);
            if (walker_.position() == before) break;
        }
    }

    // ---- Its own motion ----

    void glide(bool through_one_way) {
        state_.own_velocity = velocity();
        state_.carried = {};
        state_.coyote_left = state_.buffer_left = 0;
        state_.jumping = state_.jumped = false;
        const auto blocks = [&](const Hit& hit) { return !through_one_way || !hit.obstacle.one_way(); };
        walker_.slide(dt_ * state_.own_velocity, blocks, [&](const Hit& hit) { bump(hit); });
    }

    void walk() {
        const Vec2 start = walker_.position();
        const float across = dt_ * dot(state_.own_velocity + belt_, stance_.side());
        if (const auto hit = walker_.walk(across, state_.ground.normal, state_.ground.point)) bump(*hit);

        // Past a crest it has to come down by what it rose, and by what the far side falls.
        const float cosine = stance_.slope_cosine;
        const float descent = absolute(across) * minimum(square_root(1 - cosine * cosine) / cosine, 2);
        const float rise = maximum(dot(walker_.position() - start, stance_.up), 0);
        const float snap = *settings_.snap_distance;
        const std::optional<Hit> ground = walker_.find_ground(snap > 0 ? maximum(snap, descent) + rise : 0);
        state_.ground = {};
        if (ground) stand_on(*ground);
    }

    void fly() {
        // A parabola, exactly, so that the height of a jump does not depend on the step.
        const float before = dot(velocity(), stance_.up);
        const float after = maximum(before - gravity_ * dt_, -minimum(settings_.max_fall_speed, top_speed_));
        // In the step that it leaves a platform, that has carried it already.
        const Vec2 start_velocity = state_.own_velocity + (ridden_ ? belt_ : state_.carried);
        state_.own_velocity += (after - before) * stance_.up;
        walker_.slide(dt_ * (start_velocity + 0.5f * (after - before) * stance_.up), anything,
                      [&](const Hit& hit) { bump(hit); });

        const std::optional<Hit> ground = walker_.find_ground(0);
        if (!ground) return;
        const Vec2 arriving = velocity();
        if (dot(arriving - ground->velocity(), stance_.up) > 0) return;
        stand_on(*ground);
        if (ground->obstacle.dynamic()) press_on_ground(arriving);
        state_.own_velocity = level(arriving - state_.carried);
    }

    void stand_on(Hit ground) {
        walker_.settle(ground);
        if (ground.obstacle.dynamic()) {
            ground.point = point_to_push(around_, ground, walker_.position());
            const float weight = minimum(*settings_.mass * gravity_, max_magnitude / 2);
            ground.obstacle.body.apply_force(-weight * stance_.up, in_range(ground.point));
        }
        state_.ground = touch_of(ground);
        state_.carried = state_.ground.velocity;
        state_.coyote_left = settings_.coyote_time;
        state_.jumping = false;
        if (const auto& wall = state_.wall; wall && dot(state_.carried, wall.normal) < 0) {
            const Vec2 away = normalized(level(wall.normal));
            state_.carried -= minimum(dot(state_.carried - wall.velocity, away), 0) * away;
        }
    }

    /// Its inertia, for dynamic ground: the two come to one vertical speed. It can pull by no more than it weighs.
    void press_on_ground(Vec2 own) {
        const Body body = world_.body(state_.ground.body);
        const Vec2 point = state_.ground.point, up = stance_.up;
        const float mass = *settings_.mass, shared = 1 / (1 / mass + 1 / mass_at(body, point, up));
        const float impulse = maximum(shared * dot(body.velocity_at(point) - own, up), -mass * gravity_ * dt_);
        strike(body, -impulse * up, point);
        state_.carried = level(state_.carried) + dot(body.velocity_at(point), up) * up;
    }

    // ---- What it meets ----

    void note(const Hit& hit) {
        if (stance_.is_walkable(hit.normal)) return;
        (stance_.is_ceiling(hit.normal) ? state_.ceiling : state_.wall) = touch_of(hit);
    }

    void bump(const Hit& hit) {
        if (stance_.is_walkable(hit.normal)) return;
        note(hit);
        const Vec2 normal = state_.ground ? normalized(level(hit.normal)) : hit.normal;
        Vec2 surface = hit.velocity();
        if (hit.obstacle.dynamic()) {
            const Vec2 point = point_to_push(around_, hit, walker_.position());
            const float speed = maximum(-dot(velocity(), normal), -dot(wanted_ + state_.carried, normal));
            push(hit.obstacle.body, point, -normal, speed, push_budget_);
            surface = minimum(dot(hit.obstacle.body.velocity_at(point), normal), 0) * normal;
        }

        if (state_.ground) {
            const float allowed = minimum(dot(surface - state_.carried, normal), 0);
            state_.own_velocity += maximum(allowed - dot(state_.own_velocity, normal), 0) * normal;
        } else {
            const Vec2 left = surface + stance_.deflected(velocity() - surface, normal);
            state_.carried -= minimum(dot(state_.carried, normal), 0) * normal;
            state_.own_velocity = left - state_.carried;
        }
    }

    /// A slow move may end short of the wall that it is flush with, which must not make the contact flicker.
    void lean() {
        if (state_.wall) return;
        const Vec2 position = walker_.position();
        const bool slips = !state_.ground && dot(velocity(), stance_.up) < 0;
        const Vec2 toward = normalized(wanted_) - (slips ? stance_.up : Vec2{});
        const std::optional<Hit> hit = around_.cast(position, 0.5f * around_.skin() * toward, anything);
        const bool is_a_step = hit && state_.ground && walker_.height_of(hit->point) <= stance_.step_height;
        if (hit && !is_a_step) bump(*hit);
    }

    void remember_movers() {
        CharacterState::Sightings& sightings = state_.sightings = {};
        std::size_t count = 0;
        const auto remember = [&](Body body, const Course& course) {
            const auto is_it = [&](const CharacterState::Sighting& known) { return known.body == body.id(); };
            if (count == sightings.size() || std::any_of(sightings.begin(), sightings.end(), is_it)) return;
            sightings[count++] = {body.id(), body.pose(), course.to, course.travel};
        };
        if (const Body ground = world_.body(state_.ground.body); ground && ground.type() != BodyType::Static) {
            Course course = forecast_.course_of(ground);
            // New ground is to carry it from the end of this step on, foreseen or not.
            if (ground != ridden_ && course.to == ground.pose())
                course.to.position += dt_ * level(course.velocity_at(state_.ground.point));
            remember(ground, course);
        }
        for (const Obstacle& obstacle : around_.along(walker_.position())) {
            if (obstacle.type == BodyType::Kinematic) remember(obstacle.body, obstacle.course);
        }
    }

    const World& world_;
    CharacterState& state_;
    const CharacterSettings& settings_;
    Tuning tuning_;
    float dt_, top_speed_, gravity_;
    Stance stance_;
    Forecast forecast_;
    Surroundings around_;
    Walker walker_;
    float push_budget_;
    Body ridden_;      ///< What it stood on when the move began.
    BodyId pushed_{};  ///< The wall of the last move.
    Vec2 wanted_, belt_;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::character
