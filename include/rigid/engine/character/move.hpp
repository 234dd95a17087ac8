// One move of a character.
#pragma once

#include <rigid/engine/character/mover.hpp>
#include <rigid/engine/character/pushing.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

namespace rigid::inline v1::detail::character {

inline Vec2 gravity_on(const World& world, const CharacterSettings& settings) {
    return settings.gravity_scale * world.gravity();
}

inline GroundRules ground_rules(const World& world, const CharacterState& state, const Piece& core, float skin) {
    const Vec2 up = -normalized(gravity_on(world, state.settings));
    const float depth = -dot(core.corners[support_index(core.corners, -up)].point, up);
    // The allowance lets a slope of exactly the limit be walked.
    return {up, rotation(state.settings.max_slope).cos - 1e-4f, *state.settings.step_height,
            depth + core.radius + skin};
}

class Move {
public:
    Move(const World& world, CharacterState& state, const Piece& core, float skin, float dt, Workspace& workspace)
        : world_(world),
          state_(state),
          settings_(state.settings),
          tuning_(world.tuning()),
          dt_(dt),
          top_speed_(minimum(tuning_.max_speed, 4 * max_coordinate / dt)),
          gravity_(length(gravity_on(world, settings_))),
          rules_(ground_rules(world, state, core, skin)),
          predictor_(state, rules_.up, dt, world.units_per_meter()),
          obstacles_(world, world.collider(state.collider), core, skin, predictor_, rules_.slope_cosine, workspace),
          mover_(obstacles_, rules_, state.position),
          push_budget_(minimum(*settings_.push_force, 1e30f) * dt) {}

    void run(const CharacterInput& input) {
        steer(input.velocity);
        if (state_.ground && world_.body(state_.ground.body).type() == BodyType::Dynamic)
            press_on_ground(state_.carried);
        take_impacts();
        pushed_ = state_.wall.body;
        state_.wall = state_.ceiling = state_.crush = {};
        ride_platform();
        depenetrate();
        if (rules_.up == Vec2{}) {
            move_without_gravity(input.drop);
        } else {
            if (input.drop) drop();
            jump(input.jump);
            state_.ground ? walk() : move_in_air();
        }
        probe_wall();
        if (const auto hit = obstacles_.deepest(mover_.position(), 0, is_immovable)) state_.crush = touch_of(*hit);
        state_.jump_held = input.jump;
        state_.position = mover_.position();
        for (Vec2* part : {&state_.own_velocity, &state_.carried}) *part = clamp_components(*part, max_magnitude);
        cache_poses();
    }

private:
    static bool is_immovable(const Hit& hit) { return !hit.obstacle.dynamic() && !hit.obstacle.one_way(); }

    static Vec2 conveyor_velocity(Collider collider, Vec2 normal) { return -collider.surface_speed() * perp(normal); }

    static CharacterState::Touch touch_of(const Hit& hit) {
        const Obstacle& obstacle = hit.obstacle;
        return {obstacle.body.id(), obstacle.collider.id(), hit.point, hit.normal,
                clamp_components(hit.velocity() + conveyor_velocity(obstacle.collider, hit.normal), max_magnitude)};
    }

    Vec2 velocity() const { return state_.own_velocity + state_.carried; }
    Vec2 level(Vec2 v) const { return v - dot(v, rules_.up) * rules_.up; }

    // ---- Input ----

    void steer(Vec2 wanted) {
        const Collider ground = world_.collider(state_.ground.collider);
        const bool remains = ground && ground.body().id() == state_.ground.body && ground.body().enabled();
        if (!remains || !rules_.is_walkable(state_.ground.normal)) state_.ground = {};

        wanted_ = clamp_length(level(wanted), top_speed_);
        const bool has_grip = state_.ground || rules_.up == Vec2{};
        const float rate = has_grip ? *settings_.acceleration : *settings_.air_acceleration;
        const Vec2 change = clamp_length(wanted_ - level(state_.own_velocity), minimum(rate, 1e30f) * dt_);
        // Steering into a steep slope would hold the character up on it.
        const bool slips = !has_grip && rules_.is_steep(state_.wall.normal) && dot(velocity(), rules_.up) <= 0;
        if (!slips || dot(change, state_.wall.normal) > 0) state_.own_velocity += change;
        state_.own_velocity = clamp_length(state_.own_velocity, top_speed_);
    }

    /// Once it is partway through a one-way collider, that no longer holds it.
    void drop() {
        if (!state_.ground || world_.collider(state_.ground.collider).one_way() == Vec2{}) return;
        const auto solid = [](const Hit& hit) { return !hit.obstacle.one_way(); };
        if (mover_.go(-2 * obstacles_.skin() * rules_.up, solid)) return;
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

        float rising = dot(state_.own_velocity, rules_.up);
        state_.jumped = wants && can && *settings_.jump_height > 0;
        if (state_.jumped) {
            rising = maximum(rising, minimum(square_root(2 * gravity_ * *settings_.jump_height), top_speed_));
            state_.buffer_left = 0;
        }
        const bool takes_off = state_.jumped || (state_.ground && rising * dt_ > 0.01f * obstacles_.skin());
        if (takes_off) {
            state_.ground = {};
            state_.coyote_left = 0;
        }
        state_.jumping = state_.jumped || (state_.jumping && rising > 0);
        if (state_.jumping && !held) {
            rising *= settings_.jump_cut;
            state_.jumping = false;
        }
        state_.own_velocity = level(state_.own_velocity) + (state_.ground ? 0 : rising) * rules_.up;
    }

    // ---- Motion from other bodies ----

    void take_impacts() {
        const Vec2 impact = strongest_impact(obstacles_, state_, state_.position, dt_, tuning_.contact_margin);
        state_.own_velocity += state_.ground ? level(impact) : impact;
    }

    void ride_platform() {
        if (!state_.ground) return;
        const Collider ground = world_.collider(state_.ground.collider);
        platform_ = ground.body();
        const PlatformMotion motion = predictor_.motion_of(platform_);
        const Vec2 shift = shift_at(state_.ground.point, motion.from, motion.to);
        state_.ground.point += shift;
        conveyor_ = conveyor_velocity(ground, state_.ground.normal);
        state_.carried = motion.velocity_at(state_.ground.point) + conveyor_;

        // Cargo that rides along, or lies on the character, is not in the way.
        const auto blocks = [&](const Hit& hit) {
            if (!hit.obstacle.dynamic()) return hit.obstacle.body != platform_;
            return hit.obstacle.body != platform_ && !rules_.is_ceiling(hit.normal) &&
                   dot(hit.velocity(), hit.normal) * dt_ > 0.5f * dot(shift, hit.normal);
        };
        mover_.slide(shift, blocks, [&](const Hit& hit) { record_contact(hit); });
    }

    /// Gives way to kinematic bodies that run into it, and then to whatever it overlaps.
    void depenetrate() {
        std::optional<Hit> hardest;
        float depth = 0;
        for (const Obstacle& obstacle : obstacles_.along(mover_.position())) {
            const PlatformMotion& motion = obstacle.motion;
            if (obstacle.dynamic() || obstacle.body == platform_ || motion.from == motion.to) continue;
            const Vec2 from = state_.position + shift_at(state_.position, motion.from, motion.to);
            const Vec2 path = mover_.position() - from;
            const std::optional<Hit> hit = obstacles_.cast_at(obstacle, from, path);
            const float overrun = hit ? -dot(path - hit->travel * normalized(path), hit->normal) : 0;
            if (overrun <= depth) continue;
            depth = overrun;
            hardest = hit;
        }
        if (hardest) {
            record_contact(*hardest);
            mover_.push_out(hardest->normal, depth);
        }

        // The solver moves dynamic bodies out of the character, except for one that bears it, or that it has jammed.
        const float skin = obstacles_.skin();
        const auto counts = [&](const Hit& hit) {
            const bool jammed = hit.obstacle.body.id() == pushed_ && hit.travel < -skin && dot(wanted_, hit.normal) < 0;
            if (is_immovable(hit) || (jammed && !hit.obstacle.one_way())) return true;
            const bool bears = hit.obstacle.body == platform_ && rules_.is_walkable(hit.normal);
            return bears &&
                   (!hit.obstacle.one_way() || (hit.obstacle.type != BodyType::Static && hit.travel > -5 * skin));
        };
        for (int pass = 0; pass < 6; ++pass) {
            const Vec2 before = mover_.position();
            const std::optional<Hit> hit = obstacles_.deepest(before, 0.98f * ObstacleCache::shell * skin, counts);
            if (hit) mover_.push_out(hit->normal, -hit->travel);
            if (mover_.position() == before) break;
        }
    }

    // ---- Its own motion ----

    void move_without_gravity(bool through_one_way) {
        state_.own_velocity = velocity();
        state_.carried = {};
        state_.coyote_left = state_.buffer_left = 0;
        state_.jumping = state_.jumped = false;
        const auto blocks = [&](const Hit& hit) { return !through_one_way || !hit.obstacle.one_way(); };
        mover_.slide(dt_ * state_.own_velocity, blocks, [&](const Hit& hit) { respond_to(hit); });
    }

    void walk() {
        const Vec2 start = mover_.position();
        const float across = dt_ * dot(state_.own_velocity + conveyor_, rules_.side());
        if (const auto hit = mover_.walk(across, state_.ground.normal, state_.ground.point)) respond_to(*hit);

        // Past a crest it has to come down by what it rose, and by what the far side falls.
        const float cosine = rules_.slope_cosine;
        const float descent = absolute(across) * minimum(square_root(1 - cosine * cosine) / cosine, 2);
        const float rise = maximum(dot(mover_.position() - start, rules_.up), 0);
        const float snap = *settings_.snap_distance;
        const std::optional<Hit> ground = mover_.find_ground(snap > 0 ? maximum(snap, descent) + rise : 0);
        state_.ground = {};
        if (ground) stand_on(*ground);
    }

    void move_in_air() {
        // A parabola, exactly, so that the height of a jump does not depend on the step.
        const float before = dot(velocity(), rules_.up);
        const float after = maximum(before - gravity_ * dt_, -minimum(settings_.max_fall_speed, top_speed_));
        // In the step that it leaves a platform, that has carried it already.
        const Vec2 start_velocity = state_.own_velocity + (platform_ ? conveyor_ : state_.carried);
        state_.own_velocity += (after - before) * rules_.up;
        mover_.slide(dt_ * (start_velocity + 0.5f * (after - before) * rules_.up), anything,
                     [&](const Hit& hit) { respond_to(hit); });

        const std::optional<Hit> ground = mover_.find_ground(0);
        if (!ground) return;
        const Vec2 arriving = velocity();
        if (dot(arriving - ground->velocity(), rules_.up) > 0) return;
        stand_on(*ground);
        if (ground->obstacle.dynamic()) press_on_ground(arriving);
        state_.own_velocity = level(arriving - state_.carried);
    }

    void stand_on(Hit ground) {
        mover_.settle(ground);
        if (ground.obstacle.dynamic()) {
            ground.point = point_to_push(obstacles_, ground, mover_.position());
            const float weight = minimum(*settings_.mass * gravity_, max_magnitude / 2);
            ground.obstacle.body.apply_force(-weight * rules_.up, clamp_position(ground.point));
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
        const Vec2 point = state_.ground.point, up = rules_.up;
        const float mass = *settings_.mass, shared = 1 / (1 / mass + 1 / mass_at(body, point, up));
        const float impulse = maximum(shared * dot(body.velocity_at(point) - own, up), -mass * gravity_ * dt_);
        apply_impulse(body, -impulse * up, point);
        state_.carried = level(state_.carried) + dot(body.velocity_at(point), up) * up;
    }

    // ---- Contacts ----

    void record_contact(const Hit& hit) {
        if (rules_.is_walkable(hit.normal)) return;
        (rules_.is_ceiling(hit.normal) ? state_.ceiling : state_.wall) = touch_of(hit);
    }

    void respond_to(const Hit& hit) {
        if (rules_.is_walkable(hit.normal)) return;
        record_contact(hit);
        const Vec2 normal = state_.ground ? normalized(level(hit.normal)) : hit.normal;
        Vec2 surface = hit.velocity();
        if (hit.obstacle.dynamic()) {
            const Vec2 point = point_to_push(obstacles_, hit, mover_.position());
            const float speed = maximum(-dot(velocity(), normal), -dot(wanted_ + state_.carried, normal));
            push(hit.obstacle.body, point, -normal, speed, push_budget_);
            surface = minimum(dot(hit.obstacle.body.velocity_at(point), normal), 0) * normal;
        }

        if (state_.ground) {
            const float allowed = minimum(dot(surface - state_.carried, normal), 0);
            state_.own_velocity += maximum(allowed - dot(state_.own_velocity, normal), 0) * normal;
        } else {
            const Vec2 left = surface + rules_.deflected(velocity() - surface, normal);
            state_.carried -= minimum(dot(state_.carried, normal), 0) * normal;
            state_.own_velocity = left - state_.carried;
        }
    }

    /// A slow move may end short of the wall that it is flush with, which must not make the contact flicker.
    void probe_wall() {
        if (state_.wall) return;
        const Vec2 position = mover_.position();
        const bool slips = !state_.ground && dot(velocity(), rules_.up) < 0;
        const Vec2 toward = normalized(wanted_) - (slips ? rules_.up : Vec2{});
        const std::optional<Hit> hit = obstacles_.cast(position, 0.5f * obstacles_.skin() * toward, anything);
        const bool is_a_step = hit && state_.ground && mover_.height_of(hit->point) <= rules_.step_height;
        if (hit && !is_a_step) respond_to(*hit);
    }

    void cache_poses() {
        CharacterState::CachedPoses& cached_poses = state_.cached_poses = {};
        std::size_t count = 0;
        const auto cache = [&](Body body, const PlatformMotion& motion) {
            const auto is_it = [&](const CharacterState::CachedPose& known) { return known.body == body.id(); };
            if (count == cached_poses.size() || std::any_of(cached_poses.begin(), cached_poses.end(), is_it)) return;
            cached_poses[count++] = {body.id(), body.pose(), motion.to, motion.travel};
        };
        if (const Body ground = world_.body(state_.ground.body); ground && ground.type() != BodyType::Static) {
            PlatformMotion motion = predictor_.motion_of(ground);
            // New ground is to carry it from the end of this step on, predicted or not.
            if (ground != platform_ && motion.to == ground.pose())
                motion.to.position += dt_ * level(motion.velocity_at(state_.ground.point));
            cache(ground, motion);
        }
        for (const Obstacle& obstacle : obstacles_.along(mover_.position())) {
            if (obstacle.type == BodyType::Kinematic) cache(obstacle.body, obstacle.motion);
        }
    }

    const World& world_;
    CharacterState& state_;
    const CharacterSettings& settings_;
    Tuning tuning_;
    float dt_, top_speed_, gravity_;
    GroundRules rules_;
    Predictor predictor_;
    ObstacleCache obstacles_;
    Mover mover_;
    float push_budget_;
    Body platform_;    ///< What it stood on when the move began.
    BodyId pushed_{};  ///< The wall of the last move.
    Vec2 wanted_, conveyor_;
};

}  // namespace rigid::inline v1::detail::character
