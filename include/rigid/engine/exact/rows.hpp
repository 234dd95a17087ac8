// Writes an island's contacts and joints as the rows of its Problem.
#pragma once

#include <rigid/engine/exact/island.hpp>

namespace rigid::inline v1::detail::exact {

enum class Pass : std::uint8_t {
    Curved,     ///< Velocities, such that joints hold at the end of the substep, however far their arms turn in it.
    Straight,   ///< Velocities along the tangents, which can only lose energy.
    Positions,  ///< Rigid rows alone.
};

struct RowWriter {
    Island& island;
    const Scene& scene;
    Pass pass;

    /// Replaces all rows.
    void write() const;
    /// For the pull that the joints' rows now have.
    void add_tension_rows() const;

    // For the kinds of constraint.
    void add_contact(IslandContact& contact) const;
    void add_joint(IslandJoint& joint) const;
    /// A rigid row without bounds, which starts from the impulse at `home`.
    Row& add(const Jacobian& jacobian, double unit, double* home) const;
};

/// b's point less a's, along a direction.
template <class Constraint>
Jacobian along(const Constraint& of, Vector direction, double arm_a, double arm_b) {
    return {of.a, of.b, of.block, {-direction.x, -direction.y, -arm_a}, {direction.x, direction.y, arm_b}};
}
template <class Constraint>
Jacobian along(const Constraint& of, Vector direction, Vector arm_a, Vector arm_b) {
    return along(of, direction, arm_a.cross(direction), arm_b.cross(direction));
}
template <class Constraint>
Jacobian turning(const Constraint& of) {
    return along(of, {}, 1.0, 1.0);
}

/// The impulse of a joint's rows on b, about its anchor.
[[nodiscard]] Triple impulse_of(const IslandJoint& joint, const Problem& problem);

}  // namespace rigid::inline v1::detail::exact
