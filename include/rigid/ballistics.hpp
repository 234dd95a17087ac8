// Aiming, and the paths of things in flight, by the engine's own integration. See docs/ballistics.md.
#pragma once

#include <rigid/world.hpp>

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

/// How the centre of mass of a body flies through a world, while nothing else acts on it. It copies the world's
/// gravity, hz and tuning, and the def's gravity_scale and linear_damping.
///
/// An aim is empty if there is no such shot, or if the shot would pass Tuning::max_speed or take over an hour.
class Ballistics {
public:
    explicit Ballistics(const World& world, const BodyDef& projectile = {});

    // ---- Aiming ----

    /// The direct shot at this speed.
    [[nodiscard]] std::optional<Launch> low_arc(Vec2 from, Vec2 to, float speed) const;
    /// The lob at this speed.
    [[nodiscard]] std::optional<Launch> high_arc(Vec2 from, Vec2 to, float speed) const;
    /// The shot with the least speed. Without gravity there is none.
    [[nodiscard]] std::optional<Launch> slowest(Vec2 from, Vec2 to) const;
    [[nodiscard]] std::optional<Launch> in_time(Vec2 from, Vec2 to, float seconds) const;
    /// The shot that peaks this far above `from`, against gravity, and meets the target on its way down.
    [[nodiscard]] std::optional<Launch> with_apex(Vec2 from, Vec2 to, float height) const;

    // ---- Paths ----

    /// Fills `points` with `from`, and then with where the body is after every `stride` steps.
    void path(Vec2 from, Vec2 velocity, std::span<Vec2> points, int stride = 1) const;
    /// `from`, and where the body is after each step, up to the one that ends this time.
    [[nodiscard]] std::vector<Vec2> path(Vec2 from, Vec2 velocity, float seconds) const;

private:
    class Aim;

    Vec2 gravity_;
    float dt_ = 0, h_ = 0, resistance_ = 1, max_speed_ = 0;
    int substeps_ = 1;
};

}  // namespace rigid::inline v1
