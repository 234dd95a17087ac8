// Vectors and rotations across lanes, for any Real.
#ifndef RIGID_HAS_WIDE_MATH
#define RIGID_HAS_WIDE_MATH

#include <rigid/engine/simd/lanes.hpp>
#include <rigid/math/scalar.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
struct WideVec {
    Real x, y;

    RIGID_INLINE WideVec operator+(const WideVec& b) const { return {x + b.x, y + b.y}; }
    RIGID_INLINE WideVec operator-(const WideVec& b) const { return {x - b.x, y - b.y}; }
    RIGID_INLINE WideVec operator-() const { return {-x, -y}; }
    RIGID_INLINE WideVec operator*(Real s) const { return {x * s, y * s}; }
    [[nodiscard]] RIGID_INLINE Real dot(const WideVec& b) const { return x * b.x + y * b.y; }
    [[nodiscard]] RIGID_INLINE Real cross(const WideVec& b) const { return x * b.y - y * b.x; }
    [[nodiscard]] RIGID_INLINE WideVec perp() const { return {-y, x}; }
    [[nodiscard]] RIGID_INLINE Real length() const { return square_root(dot(*this)); }
    /// `turn` is (cos, sin).
    [[nodiscard]] RIGID_INLINE WideVec rotated(const WideVec& turn) const {
        return {turn.x * x - turn.y * y, turn.y * x + turn.x * y};
    }
};

template <class Real>
RIGID_INLINE WideVec<Real> select(typename Real::Mask mask, const WideVec<Real>& yes, const WideVec<Real>& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)};
}

template <class Real>
RIGID_INLINE Real clamp(Real value, Real lowest, Real highest) {
    return maximum(minimum(value, highest), lowest);
}

/// Zero where the value is not positive: a row that cannot move anything does nothing.
template <class Real>
RIGID_INLINE Real inverse_or_zero(Real value) {
    return select(value > 1e-30f, 1.f / value, 0.f);
}

/// Stops a decaying value short of the denormals, which some processors handle a hundred times slower.
template <class Real>
RIGID_INLINE Real flushed(Real value) {
    return select(absolute(value) > 1e-18f, value, 0.f);
}

/// To the nearest whole number, below 2^22: the sum has no bits left for a fraction.
template <class Real>
RIGID_INLINE Real rounded(Real value) {
    return (value + 12582912.f) - 12582912.f;
}

/// (cos, sin) within an eighth of a turn, from their series.
template <class Real>
RIGID_INLINE WideVec<Real> turn_near_zero(Real x) {
    const Real x2 = x * x;
    return {1.f + x2 * (-0.5f + x2 * (1.f / 24 + x2 * (-1.f / 720 + x2 * (1.f / 40320)))),
            x + x * x2 * (-1.f / 6 + x2 * (1.f / 120 + x2 * (-1.f / 5040 + x2 * (1.f / 362880))))};
}

/// (cos, sin), from the nearest quarter turn.
template <class Real>
RIGID_INLINE WideVec<Real> turn_by(Real angle) {
    const Real quarters = rounded(angle * (2 / pi));
    const Real x = (angle - quarters * 1.5703125f) - quarters * 4.83826795e-4f;
    const Real quadrant = quarters - 4.f * rounded(quarters * 0.25f);  // -2 to 2
    const Real along = 1.f - absolute(quadrant);
    const Real across = quadrant * (2.f - absolute(quadrant));
    return turn_near_zero(x).rotated({along, across});
}

/// The same values, and quicker for an angle that is nearly always small.
template <class Real>
RIGID_INLINE WideVec<Real> turn_by_little(Real angle) {
    return bits(absolute(angle) > 0.78f) == 0 ? turn_near_zero(angle) : turn_by(angle);
}

/// Where in a block a kernel stands. Reads and writes Real::width lanes from there.
template <class Real>
struct Cursor {
    Index lane;

    RIGID_INLINE Real operator()(const Floats& field) const { return Real::load(field.data() + lane); }
    RIGID_INLINE WideVec<Real> operator()(const Vectors& field) const { return {(*this)(field.x), (*this)(field.y)}; }
    RIGID_INLINE void put(Floats& field, Real value) const { value.store(field.data() + lane); }
    RIGID_INLINE void put(Vectors& field, const WideVec<Real>& value) const {
        put(field.x, value.x);
        put(field.y, value.y);
    }

    template <Quad T>
    [[nodiscard]] RIGID_INLINE Columns<Real> gather(const T* items, const Indices& indices) const {
        return Real::gather(Picked{items, indices.data() + lane});
    }
    template <Quad T>
    RIGID_INLINE void scatter(T* items, const Indices& indices, const Columns<Real>& columns) const {
        Real::scatter(Picked{items, indices.data() + lane}, columns);
    }
};

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
