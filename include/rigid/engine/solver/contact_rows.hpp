#ifndef RIGID_HAS_CONTACT_ROWS
#define RIGID_HAS_CONTACT_ROWS

#include <rigid/engine/solver/wide_body.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
using PerPoint = std::array<Real, 2>;

// The two normal rows of a contact.
//   Cdot_i = n · (vb - va) + wb (rb_i × n) - wa (ra_i × n)
template <class Real>
struct NormalRows {
    WideVec<Real> normal;
    PerPoint<Real> arm_a, arm_b;

    RIGID_INLINE static NormalRows of(Cursor<Real> at, const RowBlock& rows) {
        return {at(rows.normal), {at(rows.arm_a[0]), at(rows.arm_a[1])}, {at(rows.arm_b[0]), at(rows.arm_b[1])}};
    }

    RIGID_INLINE PerPoint<Real> rate(const WideMotion<Real>& a, const WideMotion<Real>& b) const {
        const Real linear = normal.dot(b.linear - a.linear);
        return {linear + (b.angular * arm_b[0] - a.angular * arm_a[0]),
                linear + (b.angular * arm_b[1] - a.angular * arm_a[1])};
    }

    RIGID_INLINE void apply(WideMotion<Real>& a, WideMotion<Real>& b, const WideMass<Real>& mass_a,
                            const WideMass<Real>& mass_b, const PerPoint<Real>& impulse) const {
        const WideVec<Real> linear = normal * (impulse[0] + impulse[1]);
        a.pull(mass_a, linear, arm_a[0] * impulse[0] + arm_a[1] * impulse[1]);
        b.push(mass_b, linear, arm_b[0] * impulse[0] + arm_b[1] * impulse[1]);
    }
};

// Solves both normal rows at once without a branch: guess the first impulse from K⁻¹, as if both points pushed, then
// solve each row against the other, clamped. That is exact whether both, one or neither pushes.
//   d₀ = max(-λ₀, -(K⁻¹e)₀);  d₁ = max(-λ₁, -(e₁ + k₀₁d₀) / k₁₁);  d₀ = max(-λ₀, -(e₀ + k₀₁d₁) / k₀₀)
// The coefficients hold the minus signs.
template <class Real>
struct PointPair {
    Real normal_mass_0, normal_mass_1, block_mass_0, block_mass_1, coupling_0, coupling_1;

    RIGID_INLINE static PointPair of(const NormalRows<Real>& rows, const WideMass<Real>& a, const WideMass<Real>& b,
                                     typename Real::Mask both) {
        const Real linear = linear_response(rows.normal, a, b);
        const Real turn_a = a.angular * rows.arm_a[0], turn_b = b.angular * rows.arm_b[0];
        const Real k00 = linear + turn_a * rows.arm_a[0] + turn_b * rows.arm_b[0];
        const Real k01 = linear + turn_a * rows.arm_a[1] + turn_b * rows.arm_b[1];
        const Real k11 = linear + a.angular * rows.arm_a[1] * rows.arm_a[1] + b.angular * rows.arm_b[1] * rows.arm_b[1];

        const Real inverse_0 = -inverse_or_zero(k00), inverse_1 = select(both, -inverse_or_zero(k11), 0.f);
        const Real coupling_0 = k01 * inverse_0, coupling_1 = k01 * inverse_1;
        // det K / (k₀₀k₁₁). Where the rows are nearly the same row, K⁻¹ is noise and the first alone is the guess.
        const Real independence = 1.f - coupling_0 * coupling_1;
        const auto distinct = independence > 0.001f;
        const Real block_mass_0 = inverse_0 / select(distinct, independence, 1.f);
        return {inverse_0,  inverse_1, block_mass_0, select(distinct, block_mass_0 * coupling_1, 0.f),
                coupling_0, coupling_1};
    }

    /// The changes to two impulses that may not go below `lowest`.
    RIGID_INLINE PerPoint<Real> solve(const PerPoint<Real>& error, const PerPoint<Real>& lowest) const {
        const Real guess = maximum(block_mass_0 * error[0] + block_mass_1 * error[1], lowest[0]);
        const Real second = maximum(normal_mass_1 * error[1] + coupling_1 * guess, lowest[1]);
        return {maximum(normal_mass_0 * error[0] + coupling_0 * second, lowest[0]), second};
    }
};

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
