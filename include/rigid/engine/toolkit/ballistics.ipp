#include <rigid/ballistics.hpp>
#include <rigid/engine/toolkit/toolkit_call.hpp>

namespace rigid::inline v1 {
namespace detail::ballistics {

constexpr double instant = 1e-6, hour = 3600;
constexpr float most_steps = 1e6f;  ///< Of a path.

// Below the speed limit a flight is linear in its first velocity v₀ and in gravity g:
//   v = keep v₀ + gain g
//   x = reach v₀ + fall g
struct Flight {
    double keep = 1, gain = 0, reach = 0, fall = 0;

    constexpr Flight then(const Flight& next) const {
        return {next.keep * keep, next.keep * gain + next.gain, reach + next.reach * keep,
                fall + next.reach * gain + next.fall};
    }

    constexpr Flight repeated(std::int64_t times) const {
        Flight total;
        for (Flight power = *this; times > 0; times /= 2, power = power.then(power)) {
            if (times % 2 == 1) total = total.then(power);
        }
        return total;
    }

    /// Of one step, which a body crosses in a straight line.
    constexpr Flight part(double share) const {
        return {1 + share * (keep - 1), share * gain, share * reach, share * fall};
    }
};

namespace {

constexpr double wide(float x) { return static_cast<double>(x); }

/// Where a test that is false at `low` turns true; none if it is still false at `high`.
template <class Test>
constexpr std::optional<double> first_time(double low, double high, Test test) {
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

}  // namespace
}  // namespace detail::ballistics

/// A call that looks for a shot to one target. Each shot is known by its time of flight.
class Ballistics::Aim : public detail::ToolkitCall {
public:
    using Flight = detail::ballistics::Flight;

    Vec2 way;

    Aim(const Ballistics& model, std::string_view call_name, Vec2 from, Vec2 to)
        : ToolkitCall(call_name), way(to - from), model_(model) {
        position("from", from);
        position("to", to);
        const double h = wide(model.h_), decay = 1 / wide(model.resistance_);
        step_ = Flight{decay, decay * h, decay * h, decay * h * h}.repeated(model.substeps_);
    }

    Flight flight_of(double time) const {
        const double steps = time / wide(model_.dt_);
        const auto whole = static_cast<std::int64_t>(steps);
        return step_.repeated(whole).then(step_.part(steps - static_cast<double>(whole)));
    }

    double speed_squared(double time) const {
        const auto [x, y] = first_velocity(flight_of(time));
        return x * x + y * y;
    }

    /// The speed that a shot needs falls with its time of flight, and then rises.
    std::optional<double> easiest_time() const {
        using namespace detail::ballistics;
        if (model_.gravity_ == Vec2{}) return std::nullopt;
        return first_time(instant, hour,
                          [&](double time) { return speed_squared(time * 1.000001) >= speed_squared(time); });
    }

    std::optional<Launch> launch(std::optional<double> time) const {
        const double limit = wide(model_.max_speed_) * 1.000001;
        if (!time || speed_squared(*time) > limit * limit) return std::nullopt;
        const Flight flight = flight_of(*time);
        const auto [x, y] = first_velocity(flight);
        const Vec2 first{static_cast<float>(x), static_cast<float>(y)};
        // The velocity changes along a straight line, so it is greatest at one end.
        const Vec2 last = static_cast<float>(flight.keep) * first + static_cast<float>(flight.gain) * model_.gravity_;
        if (wide(length(last)) > limit) return std::nullopt;
        return Launch{first, arc_tangent(first.y, first.x), length(first), static_cast<float>(*time)};
    }

private:
    static constexpr auto wide = detail::ballistics::wide;

    std::array<double, 2> first_velocity(const Flight& flight) const {
        return {(wide(way.x) - flight.fall * wide(model_.gravity_.x)) / flight.reach,
                (wide(way.y) - flight.fall * wide(model_.gravity_.y)) / flight.reach};
    }

    const Ballistics& model_;
    Flight step_;
};

Ballistics::Ballistics(const World& world, const BodyDef& projectile) {
    const detail::ToolkitCall call{"Ballistics"};
    call.check("gravity_scale", projectile.gravity_scale, {-1e6f, 1e6f});
    call.not_negative("linear_damping", projectile.linear_damping, 1e6f);
    const Tuning tuning = world.tuning();
    gravity_ = projectile.gravity_scale * world.gravity();
    call.finite("gravity_scale * gravity", gravity_);
    max_speed_ = tuning.max_speed;
    substeps_ = tuning.substeps;
    dt_ = 1 / world.hz();
    h_ = dt_ / static_cast<float>(substeps_);
    const float drag = h_ * (projectile.linear_damping + tuning.linear_damping);
    resistance_ = 1 + drag * (1 + 0.5f * drag);
}

std::optional<Launch> Ballistics::low_arc(Vec2 from, Vec2 to, float speed) const {
    using namespace detail::ballistics;
    const Aim aim{*this, "Ballistics::low_arc", from, to};
    aim.not_negative("speed", speed);
    const auto suffices = [&](double time) { return aim.speed_squared(time) <= wide(speed) * wide(speed); };
    if (suffices(instant)) return std::nullopt;
    return aim.launch(first_time(instant, aim.easiest_time().value_or(hour), suffices));
}

std::optional<Launch> Ballistics::high_arc(Vec2 from, Vec2 to, float speed) const {
    using namespace detail::ballistics;
    const Aim aim{*this, "Ballistics::high_arc", from, to};
    aim.not_negative("speed", speed);
    const auto falls_short = [&](double time) { return aim.speed_squared(time) > wide(speed) * wide(speed); };
    const std::optional<double> easiest = aim.easiest_time();
    if (!easiest || falls_short(*easiest)) return std::nullopt;
    return aim.launch(first_time(*easiest, hour, falls_short));
}

std::optional<Launch> Ballistics::slowest(Vec2 from, Vec2 to) const {
    const Aim aim{*this, "Ballistics::slowest", from, to};
    return aim.launch(aim.easiest_time());
}

std::optional<Launch> Ballistics::in_time(Vec2 from, Vec2 to, float seconds) const {
    using namespace detail::ballistics;
    const Aim aim{*this, "Ballistics::in_time", from, to};
    aim.within("seconds", seconds, static_cast<float>(instant), unlimited);
    return wide(seconds) <= hour ? aim.launch(wide(seconds)) : std::nullopt;
}

std::optional<Launch> Ballistics::with_apex(Vec2 from, Vec2 to, float height) const {
    using namespace detail::ballistics;
    const Aim aim{*this, "Ballistics::with_apex", from, to};
    aim.not_negative("height", height);
    const double g = wide(length(gravity_)), target = -wide(dot(aim.way, normalized(gravity_)));
    if (g == 0 || target > wide(height)) return std::nullopt;

    const auto rising_to_peak_at = [&](double time) {
        const Flight flight = aim.flight_of(time);
        return g * flight.gain / maximum(flight.keep, 1e-100);
    };
    const auto height_at = [&](double time, double rising) {
        const Flight flight = aim.flight_of(time);
        return flight.reach * rising - flight.fall * g;
    };
    const std::optional<double> peak = first_time(
        instant, hour, [&](double time) { return height_at(time, rising_to_peak_at(time)) >= wide(height); });
    if (!peak) return std::nullopt;
    const double rising = rising_to_peak_at(*peak);
    return aim.launch(first_time(*peak, hour, [&](double time) { return height_at(time, rising) <= target; }));
}

void Ballistics::path(Vec2 from, Vec2 velocity, std::span<Vec2> points, int stride) const {
    const detail::ToolkitCall call{"Ballistics::path"};
    call.position("from", from);
    call.finite("velocity", velocity);
    call.within("stride", stride, 1, 10'000);
    for (Vec2& point : points) {
        point = from;
        // The solver's operations, in its order, so that even the rounding agrees.
        for (int step = 0; step < stride; ++step) {
            Vec2 moved{};
            for (int i = 0; i < substeps_; ++i) {
                velocity = (velocity + h_ * gravity_) / resistance_;
                moved += h_ * velocity;
            }
            from += clamp_length(moved, max_speed_ * dt_);
            velocity = clamp_length(velocity, max_speed_);
        }
    }
}

std::vector<Vec2> Ballistics::path(Vec2 from, Vec2 velocity, float seconds) const {
    using namespace detail::ballistics;
    const detail::ToolkitCall call{"Ballistics::path"};
    path(from, velocity, std::span<Vec2>{});  // So that bad ones are refused before any allocation.
    call.not_negative("seconds", seconds, minimum(static_cast<float>(hour), most_steps * dt_));
    std::vector<Vec2> points(static_cast<std::size_t>(wide(seconds) / wide(dt_) + 1.999));
    path(from, velocity, points);
    return points;
}

}  // namespace rigid::inline v1
