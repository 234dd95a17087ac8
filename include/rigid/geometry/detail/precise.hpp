#pragma once

#include <rigid/math/vec2.hpp>

#include <array>
#include <cstddef>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// A vector in double precision, for sums that cancel and for orientation tests. Its functions are hidden friends, so
/// that they do not hide those of Vec2 from the rest of this namespace.
struct Precise {
    double x = 0, y = 0;

    friend constexpr Precise operator+(Precise a, Precise b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Precise operator-(Precise a, Precise b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Precise operator*(double s, Precise v) { return {s * v.x, s * v.y}; }
    friend constexpr double dot(Precise a, Precise b) { return a.x * b.x + a.y * b.y; }
    friend constexpr double cross(Precise a, Precise b) { return a.x * b.y - a.y * b.x; }
    friend constexpr Precise perp(Precise v) { return {-v.y, v.x}; }
};

[[nodiscard]] constexpr Precise to_precise(Vec2 v) { return {static_cast<double>(v.x), static_cast<double>(v.y)}; }
[[nodiscard]] constexpr Vec2 to_vec2(Precise v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
[[nodiscard]] constexpr Precise precise_offset(Vec2 from, Vec2 to) { return to_precise(to) - to_precise(from); }

/// The sum with the right sign, however much cancels. Each addition leaves its rounding error behind as a smaller term
/// (Knuth's two-sum), so the terms end up in order of size and without overlap.
[[nodiscard]] constexpr double exact_sum(std::array<double, 6> terms) {
    for (std::size_t i = 1; i < terms.size(); ++i) {
        for (std::size_t k = 0; k < i; ++k) {
            const double sum = terms[i] + terms[k], taken = sum - terms[i];
            terms[k] = (terms[i] - (sum - taken)) + (terms[k] - taken);
            terms[i] = sum;
        }
    }
    double total = 0;
    for (const double term : terms) total += term;
    return total;
}

/// Twice the signed area of a triangle: positive if the path a, b, c turns left. The sign is exact.
[[nodiscard]] constexpr double orientation(Vec2 a, Vec2 b, Vec2 c) {
    const Precise u = precise_offset(a, b), v = precise_offset(a, c);
    const double quick = cross(u, v);
    if (absolute(quick) >= 1e-15 * absolute(u.x * v.y)) return quick;
    // A double holds the product of two floats exactly.
    const Precise p = to_precise(a), q = to_precise(b), r = to_precise(c);
    return exact_sum({p.x * q.y, -p.y * q.x, q.x * r.y, -q.y * r.x, r.x * p.y, -r.y * p.x});
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
