// The impact of one body on surfaces that it cannot move, by Poisson's law: compression finds the least impulses at
// which nothing closes, and expansion gives each point its restitution times that again.
#pragma once

#include <rigid/engine/model/body_arrays.hpp>

#include <span>

namespace rigid::inline v1::detail {

struct StruckPoint {
    Index piece = no_index, obstacle = no_index;
    Vec2 point{}, normal{};  ///< The normal leads out of the obstacle.
    Vec2 arm{};              ///< From the body's centre of mass.
    Motion surface{};        ///< Its velocity at the point.
    float friction = 0, restitution = 0, rolling_arm = 0;
    float depth = 0;  ///< Beyond the slop.
    float approach_speed = 0;
    float impulse = 0, friction_impulse = 0;

    // Of one phase.
    float least = 0, push = 0, drag = 0, twist = 0;
};

/// Changes the velocity, and gives the points their impulses. False if there is no answer, as in a crush.
[[nodiscard]] bool rebound(std::span<StruckPoint> points, const InverseMass& mass, Motion& velocity);

/// The shift that undoes their overlaps, which would otherwise add up from one edge of a lane to the next.
[[nodiscard]] Vec2 way_out(std::span<const StruckPoint> points);

}  // namespace rigid::inline v1::detail
