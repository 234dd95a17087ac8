#pragma once

#include <rigid/engine/model/body_arrays.hpp>

#include <array>

namespace rigid::inline v1::detail {

/// The forces of air and water on one body, by backward Euler, so that no drag is too strong and no body too light.
///
/// With C the drag and K the stiffness of the waterline,
///   (M + dt C + dt² K) a = M g + F - dt K v.
/// The solver gets the matrix as extra mass, so that it holds for contacts and joints too: a raft carries exactly what
/// Archimedes allows. Masses there are diagonal, so the matrix is replaced by a diagonal that is no smaller. That
/// leaves states of rest and terminal speeds as they are. Sums are doubles, as products of the largest inputs overflow
/// a float.
class Load {
public:
    Load(const InverseMass& mass, const Motion& velocity, float dt)
        : inverse_mass_{wide(mass.linear.x), wide(mass.linear.y), wide(mass.angular)},
          velocity_{wide(velocity.linear.x), wide(velocity.linear.y), wide(velocity.angular)},
          dt_(wide(dt)) {}

    /// A force of amount × direction, at an arm from the centre of mass.
    void push(double amount, Vec2 direction, Vec2 arm) { add_force(amount, row_of(direction, arm)); }

    /// A force of coefficient × (flow - the velocity at the arm), there.
    void drag(double coefficient, Vec2 flow, Vec2 arm) {
        resist(coefficient, row_of({1, 0}, arm), wide(flow.x));
        resist(coefficient, row_of({0, 1}, arm), wide(flow.y));
    }
    void drag_spin(double coefficient) { resist(coefficient, spin, 0); }

    /// How fast the forces that were given fall, as the point at the arm moves along a unit direction.
    void stiffen(double stiffness, Vec2 direction, Vec2 arm) { add_spring(stiffness, row_of(direction, arm)); }
    void stiffen_spin(double stiffness) { add_spring(stiffness, spin); }

    /// A locked axis has no inverse mass, and so stays locked.
    void apply(InverseMass& mass, Motion& acceleration) const {
        apply_along(0, mass.linear.x, acceleration.linear.x);
        apply_along(1, mass.linear.y, acceleration.linear.y);
        apply_along(2, mass.angular, acceleration.angular);
    }

    [[nodiscard]] static constexpr double wide(float value) { return static_cast<double>(value); }

private:
    using Row = std::array<double, 3>;  ///< x, y and angle.
    static constexpr Row spin{0, 0, 1};

    static Row row_of(Vec2 direction, Vec2 arm) {
        return {wide(direction.x), wide(direction.y), wide(cross(arm, direction))};
    }
    static float narrow(double value) { return static_cast<float>(clamp(value, -1e30, 1e30)); }

    void add_force(double amount, const Row& row) {
        for (std::size_t i = 0; i < 3; ++i) force_[i] += amount * row[i];
    }

    void resist(double coefficient, const Row& row, double target) {
        add_force(coefficient * (target - row[0] * velocity_[0] - row[1] * velocity_[1] - row[2] * velocity_[2]), row);
        for (std::size_t i = 0; i < 3; ++i) {
            for (std::size_t j = 0; j < 3; ++j) extra_mass_[i][j] += dt_ * coefficient * row[i] * row[j];
        }
    }

    /// A body that bobs faster than the step would overshoot into the air, drop back and chatter for ever. For such a
    /// one, three times the damping makes it rise to its level from below.
    void add_spring(double stiffness, const Row& row) {
        double phase_squared = 0;  // (ω dt)²
        for (std::size_t i = 0; i < 3; ++i) phase_squared += dt_ * dt_ * stiffness * inverse_mass_[i] * row[i] * row[i];
        resist(dt_ * stiffness * (1 + 2 * phase_squared / (1 + phase_squared)), row, 0);
    }

    void apply_along(std::size_t axis, float& inverse_mass, float& acceleration) const {
        // Gershgorin's bound, on the matrix scaled to a unit diagonal.
        double extra = 0;
        for (std::size_t other = 0; other < 3; ++other) {
            const double coupling = extra_mass_[axis][other],
                         scale = extra_mass_[axis][axis] * extra_mass_[other][other];
            if (scale > 0) extra += extra_mass_[axis][axis] * wide(square_root(narrow(coupling * coupling / scale)));
        }
        const double share = 1 / (1 + wide(inverse_mass) * extra);
        acceleration = narrow(share * (wide(acceleration) + wide(inverse_mass) * force_[axis]));
        if (inverse_mass > 0) inverse_mass = maximum(narrow(share * wide(inverse_mass)), least_inverse_mass);
    }

    static constexpr float least_inverse_mass = 1e-15f;  ///< That of the heaviest body that a game may make.

    Row inverse_mass_, velocity_;
    double dt_;
    Row force_{};
    std::array<Row, 3> extra_mass_{};
};

}  // namespace rigid::inline v1::detail
