// How an impact changes velocities, and what remains of a move.
#pragma once

#include <rigid/engine/arcade/cast.hpp>

#include <array>
#include <utility>

namespace rigid::inline v1::detail::arcade_engine {

/// One body's move within a step.
struct Move {
    Index index = no_index;
    DVec2 rest{};     ///< What remains of it.
    DVec2 heading{};  ///< What it was at the start, or after the last bounce.
    std::uint64_t serial = 0;
    double load = 0;  ///< The mass that is pushing from behind, at a face with this normal:
    DVec2 load_normal{};
    DVec2 last_normal{};  ///< Of what it is sliding along.
    double time_left = 1;
    GroundState ground_state = GroundState::Air;
    std::array<std::uint64_t, 2> supports{};
};

[[nodiscard]] inline DVec2 acceleration_of(const Model& model, const BodyRecord& body) {
    const double scale = body.dynamic() ? to_double(body.def.gravity_scale) : 0;
    return scale * to_double(model.settings.gravity) + to_double(body.def.acceleration);
}

/// Semi-implicit Euler: the new velocity, then the motion that it asks for.
inline void accelerate(const Model& model, BodyRecord& body, double dt) {
    const ArcadeBodyDef& def = body.def;
    const TileKind* tile = model.kind_at(body.ground);
    const double grip =
        tile != nullptr && tile->friction ? to_double(*tile->friction) / to_double(default_friction) : 1;
    const double creep = 1e-4 * body.skin;
    const auto along = [&](double speed, double pull, double drag, float limit) {
        speed = (absolute(speed) * dt > creep ? speed : 0) + pull * dt;
        speed -= clamp(speed, -drag * dt, drag * dt);
        const double top = minimum(to_double(limit), max_speed);
        return clamp(speed, -top, top);
    };
    const DVec2 pull = acceleration_of(model, body);
    body.velocity = {
        along(body.velocity.x, pull.x, def.acceleration.x == 0 ? grip * to_double(def.drag.x) : 0, def.max_velocity.x),
        along(body.velocity.y, pull.y, def.acceleration.y == 0 ? to_double(def.drag.y) : 0, def.max_velocity.y)};
    body.pending = dt * body.velocity;
    // A belt runs as in a World: positive is along +x on the face that looks toward +y.
    if (tile != nullptr && tile->surface_speed)
        body.pending.x += to_double(*tile->surface_speed) * body.ground_normal.y * dt;
}

/// Up to this speed a body is only being pressed onto a surface, by gravity or its acceleration.
[[nodiscard]] inline double pressing_speed(const Model& model, const BodyRecord& body, DVec2 normal, double dt) {
    return 2 * dt * maximum(-dot(acceleration_of(model, body), normal), 0.0) + 1e-3 * body.skin / dt;
}

[[nodiscard]] inline double bounce_of(const Model& model, const BodyRecord& body, const Hit& hit) {
    float other = hit.body != no_index ? model.bodies[hit.body].def.bounce : 0;
    if (hit.kind != nullptr) other = minimum(hit.kind->restitution.value_or(0), 1);
    return to_double(maximum(body.def.bounce, other));
}

/// Round bodies slide off each other at any angle.
[[nodiscard]] inline bool is_ground(const BodyRecord& body, const Hit& hit) {
    if (hit.round && hit.body != no_index && absolute(hit.normal.x) > 1e-9) return false;
    return -hit.normal.y * body.down >= body.min_up;
}

// ---- Against what does not give way ----

/// A step's velocity is that of its middle. This much more had been gained along the normal by the moment of impact.
[[nodiscard]] inline double speed_gained(const Model& model, const Move& move, const BodyRecord& body, DVec2 normal,
                                         double dt) {
    return dot(acceleration_of(model, body), normal) * dt * (0.5 - move.time_left);
}

/// Zero if it is too slow to bounce.
[[nodiscard]] inline double bounce_speed(const Model& model, const Move& move, const BodyRecord& body, const Hit& hit,
                                         DVec2 surface, double dt) {
    const double approach = dot(surface - body.velocity, hit.normal) - speed_gained(model, move, body, hit.normal, dt);
    const double speed = bounce_of(model, body, hit) * approach;
    return speed > pressing_speed(model, body, hit.normal, dt) ? speed : 0;
}

inline void bounce_off(const Model& model, Move& move, BodyRecord& body, const Hit& hit, DVec2 surface, double dt) {
    const DVec2 n = hit.normal;
    const double leaving = dot(surface, n) + bounce_speed(model, move, body, hit, surface, dt);
    body.velocity = tangent_part(body.velocity, n) + (leaving - speed_gained(model, move, body, n, dt)) * n;
    // On the parabola from the impact to the end of the step.
    const double time = move.time_left * dt;
    const double away = time * (leaving + 0.5 * time * dot(acceleration_of(model, body), n));
    move.heading = move.rest = tangent_part(move.rest, n) + maximum(away, 0.0) * n;
    move.last_normal = {};
}

/// Takes from a motion what goes into a surface. Unless the body coasts, pressing against a slope that is too steep to
/// walk on neither lifts it nor holds it up.
[[nodiscard]] inline DVec2 deflected(const BodyRecord& body, DVec2 motion, const Hit& hit) {
    const DVec2 normal = hit.normal, along = tangent_part(motion, normal);
    if (dot(motion, normal) >= 0) return motion;
    if (body.def.max_slope == 0 || normal.y * body.down >= 0 || motion.x * normal.x >= 0) return along;
    if (is_ground(body, hit)) return {motion.x, -motion.x * normal.x / normal.y};
    const DVec2 upright{0, motion.y};
    if (dot(upright, normal) >= 0) return upright;
    if (hit.round) return along.y * body.down < 0 ? tangent_part(upright, normal) : along;
    const DVec2 falling{-motion.y * normal.y / normal.x, motion.y};
    return minimum(length(motion) / length(falling), 1.0) * falling;
}

inline void slide_along(Move& move, BodyRecord& body, const Hit& hit, DVec2 surface) {
    // A jump that meets rising ground keeps its velocity: the ground only lifts it.
    if (!is_ground(body, hit) || body.velocity.y * body.down >= 0)
        body.velocity = surface + deflected(body, body.velocity - surface, hit);
    move.rest = deflected(body, move.rest, hit);

    // Between two surfaces, it would be turned back into the first or against its heading.
    const DVec2 normal = hit.normal, other = std::exchange(move.last_normal, normal);
    if (other == DVec2{} || dot(other, normal) > 0.9999) return;
    if (dot(move.rest, other) >= 0 && dot(move.rest, move.heading) > 0) return;
    body.velocity = surface;
    move.rest = {};
    if ((other.y + normal.y) * body.down < 0 && move.heading.y * body.down > 0)
        move.ground_state = GroundState::Supported;
}

// ---- Between dynamic bodies. The normal is out of `other`. ----

[[nodiscard]] inline bool is_held(const BodyRecord& other, DVec2 normal) {
    return longer_side(normal) > 0.99 && (other.held & sides_of(other, normal)) != 0;
}

/// Weight alone never moves a body that is held up, and neither does the little speed of rolling off its neighbours.
/// That is what lets piles rest.
[[nodiscard]] inline bool resists(const Model& model, const Move& move, const BodyRecord& other, const Hit& hit,
                                  bool on_foot, double dt) {
    const BodyRecord& body = model.bodies[move.index];
    const DVec2 normal = hit.normal;
    if (is_held(other, normal) || (on_foot && absolute(normal.x) < 1e-3)) return true;
    if (other.ground_state == GroundState::Air) return false;
    const bool tumbles =
        body.ground_state == GroundState::Supported || (body.ground_state == GroundState::Air && hit.round);
    const double weight = absolute(to_double(model.settings.gravity.y) * to_double(body.def.gravity_scale));
    const double least = 1e-3 * body.skin + (tumbles ? 4 * weight * dt * dt : 0);
    const bool lifts = normal.y * other.down > 0 && move.heading.y * other.down < -least;
    return !lifts && !(move.heading.x * normal.x < -least && absolute(normal.x) > 0.1);
}

struct ImpulseShares {
    DVec2 own{}, other{};  ///< How each side moves, for each unit by which they must part along the normal.
    double mass = 0;       ///< With its load.
    double speed = 0, bounce = 0;
};

/// Changes both velocities. What stands on the ground answers along x only.
inline ImpulseShares collide(const Model& model, const Move& move, BodyRecord& body, BodyRecord& other, const Hit& hit,
                             bool on_foot, double dt) {
    const DVec2 n = hit.normal, sideways{n.x, 0};
    const bool stands = other.ground_state != GroundState::Air && n.y * other.down <= 0;
    const double mass = to_double(body.def.mass) + (dot(move.load_normal, n) > 0.99 ? move.load : 0);
    const DVec2 own = (1 / mass) * (on_foot ? sideways : n),
                its = (1 / to_double(other.def.mass)) * (stands ? sideways : n);
    const double share = 1 / dot(own + its, n);

    const auto velocity = [](const BodyRecord& of, bool level) {
        return DVec2{of.velocity.x + of.platform_speed, level ? 0 : of.velocity.y};
    };
    const double speed = dot(velocity(other, stands) - velocity(body, on_foot), n);
    double bounce = bounce_of(model, body, hit);
    if (bounce * speed <= pressing_speed(model, body, n, dt) + pressing_speed(model, other, -n, dt)) bounce = 0;
    const ImpulseShares exchange{(1 + bounce) * share * own, -(1 + bounce) * share * its, mass, speed, bounce};
    body.velocity += maximum(speed, 0.0) * exchange.own;
    other.velocity += maximum(speed, 0.0) * exchange.other;
    return exchange;
}

/// Shares out the overlap that the rest of both moves would make, as the velocities were.
inline void share_motion(const ImpulseShares& exchange, Move& move, BodyRecord& other, DVec2 normal) {
    const DVec2 coming{other.pending.x, exchange.other.y == 0 ? 0 : other.pending.y};
    const double overlap = maximum(dot(coming - move.rest, normal), 0.0);
    move.rest += overlap * exchange.own;
    other.pending += overlap * exchange.other;
    if (exchange.bounce > 0) move.heading = move.rest;
}

}  // namespace rigid::inline v1::detail::arcade_engine
