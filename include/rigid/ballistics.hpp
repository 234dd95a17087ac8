// Aiming, and the paths of things in flight, by the engine's own integration. See docs/ballistics.md.
#pragma once

#include <rigid/detail/check.hpp>
#include <rigid/world.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace rigid::inline v1 {

struct Launch {
    Vec2 velocity{};
    float angle = 0;  ///< Of the velocity, from +x.
    float speed = 0;
    float time = 0;  ///< Until the target, in seconds. It may fall between two steps.

    friend constexpr bool operator==(const Launch&, const Launch&) = default;
};

}  // namespace rigid::inline v1

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::ballistics {

// Below the speed limit a flight is linear in its first velocity v₀ and in gravity g:
//   v = keep v₀ + gain g
//   x = reach v₀ + fall g
struct Flight {
    double keep = 1, gain = 0, reach = 0, fall = 0;

    [[nodiscard]] constexpr Flight then(const Flight& next) const {
        return {next.keep * keep, next.keep * gain + next.gain, reach + next.reach * keep,
                fall + next.reach * gain + next.fall};
    }

    [[nodiscard]] constexpr Flight repeated(std::int64_t times) const {
        Flight total;
        for (Flight power = *this; times > 0; times /= 2, power = power.then(power)) {
            if (times % 2 == 1) total = total.then(power);
        }
        return total;
    }

    /// Of one step, which a body crosses in a straight line.
    [[nodiscard]] constexpr Flight part(double share) const {
        return {1 + share * (keep - 1), share * gain, share * reach, share * fall};
    }
};

/// Where a test that is false at `low` turns true; none if it is still false at `high`.
template <class Test>
[[nodiscard]] constexpr std::optional<double> first_time(double low, double high, Test test) {
    double bound = minimum(2 * low, high);
    for (; !test(bound); bound = minimum(2 * bound, high)) {
        if (bound >= high) return std::nullopt;
        low = bound;
    }
    for (int i = 0; i < 32; ++i) {
        const double middle = (low + bound) / 2;
        (test(middle) ? bound : low) = middle;
    }
    return bound;
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::ballistics

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// How the centre of mass of a body flies through a world, while nothing else acts on it. It copies the world's
/// gravity, hz and tuning, and the def's gravity_scale and linear_damping.
///
/// An aim is empty if there is no such shot, or if the shot would pass Tuning::max_speed or take over an hour.
class Ballistics {
public:
    explicit Ballistics(const World& world, const BodyDef& projectile = {}) : dt_(1 / world.hz()) {
        const Check check{"Ballistics"};
        check.finite("gravity_scale", projectile.gravity_scale, 1e6f);
        check.not_negative("linear_damping", projectile.linear_damping, 1e6f);
        const Tuning tuning = world.tuning();
        gravity_ = projectile.gravity_scale * world.gravity();
        check.finite("gravity_scale * gravity", gravity_);
        max_speed_ = tuning.max_speed;
        substeps_ = tuning.substeps;
        h_ = dt_ / static_cast<float>(substeps_);
        const float drag = h_ * (projectile.linear_damping + tuning.linear_damping);
        resistance_ = 1 + drag * (1 + 0.5f * drag);

        const double h = wide(h_), decay = 1 / wide(resistance_);
        step_ = Flight{decay, decay * h, decay * h, decay * h * h}.repeated(substeps_);
    }

    // ---- Aiming ----

    /// The direct shot at this speed.
    [[nodiscard]] std::optional<Launch> low_arc(Vec2 from, Vec2 to, float speed) const {
        const Check check{"Ballistics::low_arc"};
        const Vec2 way = way_between(check, from, to);
        check.not_negative("speed", speed);
        const auto suffices = [&](double time) { return speed_squared(way, time) <= wide(speed) * wide(speed); };
        if (suffices(instant)) return std::nullopt;
        return launch(way, first_time(instant, easiest_time(way).value_or(hour), suffices));
    }

    /// The lob at this speed.
    [[nodiscard]] std::optional<Launch> high_arc(Vec2 from, Vec2 to, float speed) const {
        const Check check{"Ballistics::high_arc"};
        const Vec2 way = way_between(check, from, to);
        check.not_negative("speed", speed);
        const auto falls_short = [&](double time) { return speed_squared(way, time) > wide(speed) * wide(speed); };
        const std::optional<double> easiest = easiest_time(way);
        if (!easiest || falls_short(*easiest)) return std::nullopt;
        return launch(way, first_time(*easiest, hour, falls_short));
    }

    /// The shot with the least speed. Without gravity there is none.
    [[nodiscard]] std::optional<Launch> slowest(Vec2 from, Vec2 to) const {
        const Vec2 way = way_between({"Ballistics::slowest"}, from, to);
        return launch(way, easiest_time(way));
    }

    [[nodiscard]] std::optional<Launch> in_time(Vec2 from, Vec2 to, float seconds) const {
        const Check check{"Ballistics::in_time"};
        const Vec2 way = way_between(check, from, to);
        check.within("seconds", seconds, static_cast<float>(instant), unlimited);
        return wide(seconds) <= hour ? launch(way, wide(seconds)) : std::nullopt;
    }

    /// The shot that peaks this far above `from`, against gravity, and meets the target on its way down.
    [[nodiscard]] std::optional<Launch> with_apex(Vec2 from, Vec2 to, float height) const {
        const Check check{"Ballistics::with_apex"};
        const Vec2 way = way_between(check, from, to);
        check.not_negative("height", height);
        const double g = wide(length(gravity_)), target = -wide(dot(way, normalized(gravity_)));
        if (g == 0 || target > wide(height)) return std::nullopt;

        const auto rising_to_peak_at = [&](double time) {
            const Flight flight = flight_of(time);
            return g * flight.gain / maximum(flight.keep, 1e-100);
        };
        const auto height_at = [&](double time, double rising) {
            const Flight flight = flight_of(time);
            return flight.reach * rising - flight.fall * g;
        };
        const std::optional<double> peak = first_time(
            instant, hour, [&](double time) { return height_at(time, rising_to_peak_at(time)) >= wide(height); });
        if (!peak) return std::nullopt;
        const double rising = rising_to_peak_at(*peak);
        return launch(way, first_time(*peak, hour, [&](double time) { return height_at(time, rising) <= target; }));
    }

    // ---- Paths ----

    /// Fills `points` with `from`, and then with where the body is after every `stride` steps.
    void path(Vec2 from, Vec2 velocity, std::span<Vec2> points, int stride = 1) const {
        const Check check{"Ballistics::path"};
        check.position("from", from);
        check.finite("velocity", velocity);
        check.count("stride", stride, 1, 10'000);
        for (Vec2& point : points) {
            point = from;
            for (int i = 0; i < stride; ++i) step(from, velocity);
        }
    }

    /// `from`, and where the body is after each step, up to the one that ends this time.
    [[nodiscard]] std::vector<Vec2> path(Vec2 from, Vec2 velocity, float seconds) const {
        path(from, velocity, std::span<Vec2>{});  // So that bad ones are refused before any allocation.
        Check{"Ballistics::path"}.not_negative("seconds", seconds, minimum(static_cast<float>(hour), most_steps * dt_));
        std::vector<Vec2> points(static_cast<std::size_t>(wide(seconds) / wide(dt_) + 1.999));
        path(from, velocity, points);
        return points;
    }

private:
    using Check = detail::Check;
    using Flight = detail::ballistics::Flight;
    static constexpr double instant = 1e-6, hour = 3600;
    static constexpr float most_steps = 1e6f;  ///< Of a path.

    static constexpr double wide(float x) { return static_cast<double>(x); }

    template <class Test>
    static std::optional<double> first_time(double low, double high, Test test) {
        return detail::ballistics::first_time(low, high, test);
    }

    static Vec2 way_between(const Check& check, Vec2 from, Vec2 to) {
        check.position("from", from);
        check.position("to", to);
        return to - from;
    }

    /// The solver's operations, in its order, so that even the rounding agrees.
    void step(Vec2& position, Vec2& velocity) const {
        Vec2 moved{};
        for (int i = 0; i < substeps_; ++i) {
            velocity = (velocity + h_ * gravity_) / resistance_;
            moved += h_ * velocity;
        }
        position += clamp_length(moved, max_speed_ * dt_);
        velocity = clamp_length(velocity, max_speed_);
    }

    [[nodiscard]] Flight flight_of(double time) const {
        const double steps = time / wide(dt_);
        const auto whole = static_cast<std::int64_t>(steps);
        return step_.repeated(whole).then(step_.part(steps - static_cast<double>(whole)));
    }

    /// One component of the first velocity that goes this way.
    static double aimed(const Flight& flight, float way, float gravity) {
        return (wide(way) - flight.fall * wide(gravity)) / flight.reach;
    }

    [[nodiscard]] double speed_squared(Vec2 way, double time) const {
        const Flight flight = flight_of(time);
        const double x = aimed(flight, way.x, gravity_.x), y = aimed(flight, way.y, gravity_.y);
        return x * x + y * y;
    }

    /// The speed that a shot needs falls with its time of flight, and then rises.
    [[nodiscard]] std::optional<double> easiest_time(Vec2 way) const {
        if (gravity_ == Vec2{}) return std::nullopt;
        return first_time(instant, hour,
                          [&](double time) { return speed_squared(way, time * 1.000001) >= speed_squared(way, time); });
    }

    [[nodiscard]] std::optional<Launch> launch(Vec2 way, std::optional<double> time) const {
        const double limit = wide(max_speed_) * 1.000001;
        if (!time || speed_squared(way, *time) > limit * limit) return std::nullopt;
        const Flight flight = flight_of(*time);
        const Vec2 velocity{static_cast<float>(aimed(flight, way.x, gravity_.x)),
                            static_cast<float>(aimed(flight, way.y, gravity_.y))};
        // The velocity changes along a straight line, so it is greatest at one end.
        const Vec2 last = static_cast<float>(flight.keep) * velocity + static_cast<float>(flight.gain) * gravity_;
        if (wide(length(last)) > limit) return std::nullopt;
        return Launch{velocity, arc_tangent(velocity.y, velocity.x), length(velocity), static_cast<float>(*time)};
    }

    Vec2 gravity_;
    float dt_, h_ = 0, resistance_ = 1, max_speed_ = 0;
    int substeps_ = 1;
    Flight step_;
};

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
