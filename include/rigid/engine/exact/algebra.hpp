// The exact solve works in doubles: folding a heavy load into a light body cancels most of a float's digits.
#pragma once

#include <rigid/math/vec2.hpp>

#include <array>
#include <cmath>
#include <cstdint>

namespace rigid::inline v1::detail::exact {

/// Operations, each about a product of two 3 × 3 blocks.
using Work = std::uint64_t;

using Triple = std::array<double, 3>;  ///< x, y and angle.

inline double wide(float value) { return static_cast<double>(value); }
inline float narrow(double value) { return absolute(value) > 1e-18 ? static_cast<float>(value) : 0; }
inline double inner(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline void add_scaled(Triple& sum, const Triple& term, double scale) {
    for (std::size_t k = 0; k < 3; ++k) sum[k] += scale * term[k];
}

struct Vector {
    double x = 0, y = 0;

    static Vector of(Vec2 v) { return {wide(v.x), wide(v.y)}; }
    static Vector of(const Triple& motion) { return {motion[0], motion[1]}; }

    Vector operator+(Vector b) const { return {x + b.x, y + b.y}; }
    Vector operator-(Vector b) const { return {x - b.x, y - b.y}; }
    Vector operator*(double s) const { return {x * s, y * s}; }
    [[nodiscard]] double dot(Vector b) const { return x * b.x + y * b.y; }
    [[nodiscard]] double cross(Vector b) const { return x * b.y - y * b.x; }
    [[nodiscard]] Vector perp() const { return {-y, x}; }
    [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
    /// As complex numbers, so that (cos, sin) turns it.
    [[nodiscard]] Vector times(Vector b) const { return {x * b.x - y * b.y, x * b.y + y * b.x}; }
};

/// (cos - 1, sin), from their series: an arm times this is how far the turn moves its tip.
inline Vector chord_of(double angle) {
    int halvings = 0;
    for (; absolute(angle) > 0.125 && halvings < 64; ++halvings) angle *= 0.5;
    const double square = angle * angle;
    Vector chord{square * (-0.5 + square * (1.0 / 24 + square * (-1.0 / 720 + square * (1.0 / 40320)))),
                 angle + angle * square * (-1.0 / 6 + square * (1.0 / 120 + square * (-1.0 / 5040)))};
    for (; halvings > 0; --halvings) chord = chord.times(chord) + chord * 2;
    return chord;
}

}  // namespace rigid::inline v1::detail::exact
