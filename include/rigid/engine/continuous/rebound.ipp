#include <rigid/engine/continuous/rebound.hpp>

namespace rigid::inline v1::detail {
namespace {

/// Stops the point's motion along a direction, with a total impulse within bounds. Returns the change in its speed.
float stop_along(Vec2 direction, const StruckPoint& at, const InverseMass& mass, Motion& velocity, float& total,
                 float lowest, float highest) {
    const Vec2 push{mass.linear.x * direction.x, mass.linear.y * direction.y};
    const float lever = cross(at.arm, direction), response = dot(push, direction) + mass.angular * lever * lever;
    if (!(response > 0)) return 0;
    const float speed = dot(velocity_at(velocity, at.arm) - at.surface.linear, direction);
    const float old = std::exchange(total, clamp(total - speed / response, lowest, highest));
    velocity.linear += (total - old) * push;
    velocity.angular += (total - old) * mass.angular * lever;
    return absolute(total - old) * response;
}

bool relax(std::span<StruckPoint> points, const InverseMass& mass, Motion& velocity, float speed) {
    constexpr int most_iterations = 100;
    float change = unlimited;
    for (int iteration = 0; iteration < most_iterations && change > 1e-4f * speed; ++iteration) {
        change = 0;
        for (StruckPoint& at : points)
            change += stop_along(at.normal, at, mass, velocity, at.push, at.least, unlimited);
        for (StruckPoint& at : points) {
            const float grip = at.friction * at.push, resistance = at.rolling_arm * at.push;
            change += stop_along(perp(at.normal), at, mass, velocity, at.drag, -grip, grip);
            if (resistance == 0 || mass.angular == 0) continue;
            const float needed = at.twist + (at.surface.angular - velocity.angular) / mass.angular;
            const float old = std::exchange(at.twist, clamp(needed, -resistance, resistance));
            velocity.angular += mass.angular * (at.twist - old);
        }
    }
    // Surfaces that are nearly parallel share the load slowly, but then it hardly matters how they do.
    return change <= 0.1f * speed;
}

}  // namespace

Vec2 way_out(std::span<const StruckPoint> points) {
    Vec2 shift{};
    for (const StruckPoint& at : points) shift += maximum(at.depth - dot(shift, at.normal), 0.f) * at.normal;
    return shift;
}

bool rebound(std::span<StruckPoint> points, const InverseMass& mass, Motion& velocity) {
    const auto fastest = std::max_element(points.begin(), points.end(), [](const StruckPoint& a, const StruckPoint& b) {
        return a.approach_speed < b.approach_speed;
    });
    if (points.empty() || fastest->approach_speed == 0) return true;
    std::swap(points.front(), *fastest);  // Often it is the only one that has to push.
    for (int phase = 0; phase < 2; ++phase) {
        if (!relax(points, mass, velocity, points.front().approach_speed)) return false;
        for (StruckPoint& at : points) {
            at.impulse += at.push;
            at.friction_impulse += at.drag;
            at.least = at.restitution * at.push;
            at.push = at.drag = at.twist = 0;
        }
    }
    return is_finite(velocity.linear) && is_finite(velocity.angular);
}

}  // namespace rigid::inline v1::detail
