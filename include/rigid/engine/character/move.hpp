// One move of a character.
#pragma once

#include <rigid/engine/character/mover.hpp>
#include <rigid/engine/character/pushing.hpp>
#include <rigid/engine/character/ropes.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

namespace rigid::inline v1::detail::character {

inline GroundRules ground_rules(const CharacterSettings& settings, Vec2 up, const Piece& core, float skin) {
    const float depth = -dot(core.corners[support_index(core.corners, -up)].point, up);
    // The allowance lets a slope of exactly the limit be walked.
    return {up, rotation(settings.max_slope).cos - 1e-4f, *settings.step_height, depth + core.radius + skin};
}

class Move {
public:
    Move(State& world, CharacterState& character, const Piece& core, const Surroundings& around, float dt)
        : world_(world),
          character_(character),
          state_(character.motion),
          settings_(character.settings),
          self_(static_cast<Index>(character.body)),
          dt_(dt),
          top_speed_(minimum(world.tuning.max_speed, 4 * max_coordinate / dt)),
          gravity_(length(around.gravity)),
          outside_(within_magnitude(around.acceleration)),
          rules_(ground_rules(settings_, -normalized(around.gravity), core, skin_in(world))),
          obstacles_(world, character, core, dt, rules_.up, rules_.slope_cosine),
          mover_(obstacles_, rules_, state_.position),
          push_budget_(minimum(*settings_.push_force, 1e30f) * dt) {}

    void run() {
        const CharacterInput& input = state_.input;
        Ropes ropes{world_, character_, obstacles_, mover_, rules_.up, dt_};
        ropes.pass_through();
        check_ground();
        steer(input.velocity);
        if (state_.ground && is_dynamic(ground_body())) press_on_ground(state_.carried);
        const Vec2 impact = strongest_impact(world_, obstacles_, character_, dt_);
        state_.own_velocity += state_.ground ? level(impact) : impact;
        pushed_ = state_.wall ? static_cast<Index>(state_.wall.body) : no_index;
        state_.wall = state_.ceiling = state_.crush = {};
        ride_platform();
        depenetrate();
        if (rules_.up == Vec2{}) {
            move_without_gravity(input.drop);
        } else {
            if (input.drop) drop();
            const Obstacle* ladder = find_ladder();
            jump(input.jump);
            if (state_.climbing) {
                climb(Obstacle{*ladder});
            } else if (state_.ground) {
                walk();
            } else {
                move_in_air();
            }
        }
        ropes.keep_to_all();
        probe_wall();
        finish();
    }

private:
    static bool is_immovable(const Hit& hit) { return !hit.obstacle.dynamic() && !hit.obstacle.one_way(); }

    Index ground_body() const { return static_cast<Index>(state_.ground.body); }
    bool is_dynamic(Index body) const { return world_.bodies.links[world_.bodies.slot_of[body]].dynamic; }

    CharacterTouch touch_of(const Hit& hit) const {
        const ObjectStore& objects = world_.objects;
        const float belt = obstacles_.surface_speed(hit);
        return {BodyId{objects.bodies.id(hit.obstacle.body)},
                ColliderId{objects.colliders.id(objects.pieces[hit.obstacle.piece].collider)},
                hit.point,
                hit.normal,
                within_magnitude(hit.velocity() - belt * perp(hit.normal)),
                belt};
    }

    void finish() {
        const auto crushes = [](const Hit& hit) { return is_immovable(hit) && !hit.obstacle.is_character; };
        if (const auto hit = obstacles_.deepest(mover_.position(), 0, crushes)) state_.crush = touch_of(*hit);
        state_.jump_held = state_.input.jump;
        for (Vec2* part : {&state_.own_velocity, &state_.carried}) *part = within_magnitude(*part);

        // What bore it may sleep while it stands still, and no longer.
        const bool still = distance(mover_.position(), state_.position) < 0.05f * obstacles_.skin();
        if (platform_ != no_index && is_dynamic(platform_) && !still) world_.wake(platform_);
        if (state_.ground) {
            const PlatformMotion motion = obstacles_.motion_of(ground_body());
            state_.ground_pose = motion.to;
            if (is_dynamic(ground_body())) weigh_on_ground(motion);
        }
        state_.position = mover_.position();
    }

    void weigh_on_ground(const PlatformMotion& motion) {
        if (ground_body() != platform_) {
            // New ground is to carry it from the end of this step on.
            state_.ground_pose.position += dt_ * level(motion.velocity_at(state_.ground.point));
            world_.wake(ground_body());
        }
        const Index slot = world_.bodies.slot_of[ground_body()];
        const InverseMass& mass = world_.bodies.mass[slot];
        const Vec2 weight = -minimum(*settings_.mass * gravity_, max_magnitude / 2) * rules_.up;
        Motion& acceleration = world_.bodies.acceleration[slot];
        acceleration.linear += {mass.linear.x * weight.x, mass.linear.y * weight.y};
        acceleration.angular += mass.angular * cross(state_.ground.point - motion.pivot, weight);
    }

    Vec2 velocity() const { return state_.own_velocity + state_.carried; }
    Vec2 level(Vec2 v) const { return v - dot(v, rules_.up) * rules_.up; }

    // ---- Input ----

    void check_ground() {
        const ObjectStore& objects = world_.objects;
        const Index ground = objects.colliders.find(static_cast<std::uint64_t>(state_.ground.collider));
        const Index body = objects.bodies.find(static_cast<std::uint64_t>(state_.ground.body));
        const bool remains =
            ground != no_index && objects.colliders[ground].body == body && objects.bodies[body].def.enabled;
        if (!remains || !rules_.is_walkable(state_.ground.normal)) state_.ground = {};
    }

    void steer(Vec2 wanted) {
        wanted_ = clamp_length(level(wanted), top_speed_);
        const bool has_grip = state_.ground || state_.climbing || rules_.up == Vec2{};
        const float rate = has_grip ? *settings_.acceleration : *settings_.air_acceleration;
        Vec2 change = clamp_length(wanted_ - level(state_.own_velocity), minimum(rate, 1e30f) * dt_);
        // On a rope it can only lean into the swing, and nothing brakes it.
        if (state_.swinging && !has_grip)
            change = dot(change, wanted_) > 0 ? clamp_length(change, 0.25f * gravity_ * dt_) : Vec2{};
        // Steering into a steep slope would hold the character up on it.
        const bool slips = !has_grip && rules_.is_steep(state_.wall.normal) && dot(velocity(), rules_.up) <= 0;
        if (!slips || dot(change, state_.wall.normal) > 0) state_.own_velocity += change;
        (has_grip ? state_.own_velocity : state_.carried) += dt_ * level(outside_);
        state_.own_velocity = clamp_length(state_.own_velocity, top_speed_);
    }

    /// Once it is partway through a one-way collider, that no longer holds it.
    void drop() {
        if (!state_.ground ||
            world_.objects.colliders[static_cast<Index>(state_.ground.collider)].def.one_way == Vec2{})
            return;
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
        const bool can = state_.ground || state_.climbing || state_.coyote_left > 0.5f * dt_;
        if (!pressed) state_.buffer_left = maximum(state_.buffer_left - dt_, 0);
        if (!state_.ground) state_.coyote_left = maximum(state_.coyote_left - dt_, 0);

        float rising = dot(state_.own_velocity, rules_.up);
        const bool leaps = !state_.launched && (state_.jump_asked || (wants && can)) && *settings_.jump_height > 0;
        if (leaps) rising = maximum(rising, minimum(square_root(2 * gravity_ * *settings_.jump_height), top_speed_));
        state_.jumped = leaps || state_.launched;
        if (state_.jumped) {
            state_.buffer_left = 0;
            state_.climbing = false;
        }
        const bool lifted = rising * dt_ > 0.01f * obstacles_.skin() || dot(outside_, rules_.up) > gravity_;
        const bool takes_off = state_.jumped || (state_.ground && lifted);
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

    void ride_platform() {
        if (!state_.ground) return;
        platform_ = ground_body();
        const PlatformMotion motion = obstacles_.motion_of(platform_);
        const Vec2 shift = motion.shift_at(state_.ground.point);
        state_.ground.point += shift;
        conveyor_ = -state_.ground.surface_speed * perp(state_.ground.normal);
        state_.carried = motion.velocity_at(state_.ground.point) + conveyor_;

        // Cargo that rides along, or lies on the character, is not in the way. Nor is its own rider.
        const auto blocks = [&](const Hit& hit) {
            if (hit.obstacle.body == platform_ || is_rider(hit)) return false;
            return !hit.obstacle.dynamic() || (!rules_.is_ceiling(hit.normal) &&
                                               dot(hit.velocity(), hit.normal) * dt_ > 0.5f * dot(shift, hit.normal));
        };
        mover_.slide(shift, blocks, [&](const Hit& hit) {
            record_contact(hit);
            return false;
        });
    }

    bool is_rider(const Hit& hit) const {
        return hit.obstacle.is_character &&
               world_.characters.find(hit.obstacle.body)->motion.ground.body == character_.body;
    }

    /// Gives way to kinematic bodies that run into it, and then to whatever it overlaps.
    void depenetrate() {
        std::optional<Hit> hardest;
        float depth = 0;
        for (const Obstacle& obstacle : obstacles_.along(mover_.position())) {
            const PlatformMotion& motion = obstacle.motion;
            if (obstacle.dynamic() || obstacle.body == platform_ || motion.from == motion.to) continue;
            const Vec2 from = state_.position + motion.shift_at(state_.position);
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
            float budget = push_budget_;
            const bool jammed = hit.obstacle.body == pushed_ && hit.obstacle.dynamic() && hit.travel < -skin &&
                                dot(wanted_, hit.normal) < 0 &&
                                !try_shove(world_, self_, pushed_, -hit.normal, -dot(wanted_, hit.normal), budget);
            if ((is_immovable(hit) && !is_rider(hit)) || (jammed && !hit.obstacle.one_way())) return true;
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
        state_.jumping = state_.jumped = state_.climbing = false;
        const auto blocks = [&](const Hit& hit) {
            return !through_one_way || !hit.obstacle.one_way() || hit.obstacle.one_sided;
        };
        mover_.slide(dt_ * state_.own_velocity, blocks, [&](const Hit& hit) { return respond_to(hit); });
    }

    void walk() {
        const Vec2 start = mover_.position();
        const float across = dt_ * dot(state_.own_velocity + conveyor_, rules_.side());
        mover_.walk(across, state_.ground.normal, state_.ground.point, [&](const Hit& hit) { return respond_to(hit); });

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
        const float after = maximum(before + (dot(outside_, rules_.up) - gravity_) * dt_,
                                    -minimum(settings_.max_fall_speed, top_speed_));
        // In the step that it leaves a platform, that has carried it already.
        const Vec2 start_velocity = state_.own_velocity + (platform_ != no_index ? conveyor_ : state_.carried);
        state_.own_velocity += (after - before) * rules_.up;
        const Vec2 path = dt_ * (start_velocity + 0.5f * (after - before) * rules_.up);
        const float reach = forgive(path);
        mover_.slide(reach > 0 ? level(path) : path, anything, [&](const Hit& hit) { return respond_to(hit); });

        const std::optional<Hit> ground = mover_.find_ground(reach);
        if (!ground) return;
        const Vec2 arriving = velocity();
        if (dot(arriving - ground->velocity(), rules_.up) > 0) return;
        stand_on(*ground);
        if (ground->obstacle.dynamic()) {
            world_.wake(ground_body());
            press_on_ground(arriving);
        }
        state_.own_velocity = level(arriving - state_.carried);
    }

    /// Gets round a corner that the path only just hits. If that lifted it, returns how far below the ledge may be.
    float forgive(Vec2 path) {
        if (settings_.corner_correction == 0 && settings_.ledge_forgiveness == 0) return 0;
        const std::optional<Hit> hit = obstacles_.cast(mover_.position(), path, anything);
        if (!hit || rules_.is_walkable(hit->normal)) return 0;
        if (dot(path, rules_.up) > 0) {
            const Vec2 onward = dot(path, rules_.side()) < 0 ? -rules_.side() : rules_.side();
            if (dot(hit->normal, rules_.up) < -0.1f)
                mover_.sidestep({onward, -onward}, settings_.corner_correction, path);
            return 0;
        }
        const bool lifted =
            dot(wanted_, hit->normal) < 0 && mover_.sidestep({rules_.up}, settings_.ledge_forgiveness, level(path));
        return lifted ? settings_.ledge_forgiveness / 8 : 0;
    }

    // ---- Ladders ----

    /// Steering up or down takes hold of a ladder, but not while a jump rises.
    const Obstacle* find_ladder() {
        const float steering = dot(state_.input.velocity, rules_.up);
        const bool wants = state_.climbing || (steering != 0 && !state_.jumping);
        // From the top of one it can only go down.
        const float gap = state_.climbing || steering < 0 ? 1.5f * obstacles_.skin() : 0;
        const Obstacle* ladder =
            wants && settings_.ladders != 0 ? obstacles_.ladder_at(mover_.position(), gap) : nullptr;
        state_.climbing = ladder != nullptr;
        return ladder;
    }

    void climb(const Obstacle& ladder) {
        const float rising = clamp(dot(state_.input.velocity, rules_.up), -top_speed_, top_speed_);
        state_.own_velocity = level(state_.own_velocity) + rising * rules_.up;
        state_.carried = ladder.motion.velocity_at(mover_.position());
        state_.ground = {};
        state_.coyote_left = settings_.coyote_time;
        const Vec2 ride = ladder.body == platform_ ? Vec2{} : ladder.motion.shift_at(mover_.position());
        const auto solid = [](const Hit& hit) { return !hit.obstacle.one_way() || hit.obstacle.one_sided; };
        mover_.slide(ride + dt_ * state_.own_velocity, solid, [&](const Hit& hit) { return respond_to(hit); });

        const std::optional<Hit> top =
            rising > 0 && obstacles_.ladder_at(mover_.position(), obstacles_.skin()) == nullptr
                ? obstacles_.cast_at(ladder, mover_.position(), -(rising * dt_ + obstacles_.skin()) * rules_.up)
                : std::nullopt;
        if (top) {
            mover_.go(-top->travel * rules_.up, solid);
            state_.own_velocity = level(state_.own_velocity);
        }
        const std::optional<Hit> ground = top || rising < 0 ? mover_.find_ground(0) : std::nullopt;
        if (!ground || (!top && !solid(*ground))) return;
        stand_on(*ground);
        state_.climbing = false;
        state_.own_velocity = level(state_.own_velocity);
    }

    // ---- Ground ----

    void stand_on(Hit ground) {
        mover_.settle(ground);
        if (ground.obstacle.dynamic()) ground.point = point_to_push(world_, obstacles_, ground, mover_.position());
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
        const Index body = ground_body();
        const Vec2 point = state_.ground.point, up = rules_.up;
        const float mass = *settings_.mass, shared = 1 / (1 / mass + 1 / mass_at(world_, body, point, up));
        const float impulse = maximum(shared * dot(velocity_at(world_, body, point) - own, up), -mass * gravity_ * dt_);
        apply_impulse(world_, body, -impulse * up, point);
        state_.carried = level(state_.carried) + dot(velocity_at(world_, body, point), up) * up;
    }

    // ---- Contacts ----

    void record_contact(const Hit& hit) {
        if (rules_.is_walkable(hit.normal)) return;
        (rules_.is_ceiling(hit.normal) ? state_.ceiling : state_.wall) = touch_of(hit);
    }

    /// Returns whether the obstacle gives way.
    bool respond_to(const Hit& hit) {
        if (rules_.is_walkable(hit.normal)) return false;
        record_contact(hit);
        const Vec2 normal = state_.ground ? normalized(level(hit.normal)) : hit.normal;
        Vec2 surface = hit.velocity();
        if (hit.obstacle.dynamic()) {
            const Index body = hit.obstacle.body;
            const Vec2 point = point_to_push(world_, obstacles_, hit, mover_.position());
            const float speed = maximum(-dot(velocity(), normal), -dot(wanted_ + state_.carried, normal));
            const bool sideways = absolute(dot(hit.normal, rules_.up)) < 0.1f && body != platform_;
            if (sideways && try_shove(world_, self_, body, -normal, speed, push_budget_)) {
                obstacles_.shove(body);
                return true;
            }
            push(world_, body, point, -normal, speed, push_budget_);
            surface = minimum(dot(velocity_at(world_, body, point), normal), 0) * normal;
        }

        if (state_.ground) {
            const float allowed = minimum(dot(surface - state_.carried, normal), 0);
            state_.own_velocity += maximum(allowed - dot(state_.own_velocity, normal), 0) * normal;
        } else {
            const Vec2 left = surface + rules_.deflected(velocity() - surface, normal);
            state_.carried -= minimum(dot(state_.carried, normal), 0) * normal;
            state_.own_velocity = left - state_.carried;
        }
        return false;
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

    State& world_;
    CharacterState& character_;
    CharacterMotion& state_;
    const CharacterSettings& settings_;
    Index self_;
    float dt_, top_speed_, gravity_;
    Vec2 outside_;  ///< The acceleration that areas give it, beside gravity.
    GroundRules rules_;
    ObstacleCache obstacles_;
    Mover mover_;
    float push_budget_;
    Index platform_ = no_index;  ///< What it stood on when the move began.
    Index pushed_ = no_index;    ///< The wall of the last move.
    Vec2 wanted_, conveyor_;
};

}  // namespace rigid::inline v1::detail::character
