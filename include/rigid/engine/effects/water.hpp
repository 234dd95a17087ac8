#pragma once

#include <rigid/collision/placed.hpp>
#include <rigid/effects.hpp>
#include <rigid/engine/effects/load.hpp>

namespace rigid::inline v1::detail {

/// The part of a body that is under one water. Positions are from its centre of mass, along the world's axes.
struct Submersion {
    MassData displaced{};  ///< At density 1.
    /// ∫ ds, ∫ s ds and ∫ s² ds over the waterline, where s is the arm about the centre of mass of an upward force.
    std::array<float, 3> waterline{};

    void add(const Submersion& part, float share);
};

/// `center` is the centre of mass in the frame of the piece; `up` is a unit vector, or zero.
[[nodiscard]] Submersion submersion_of(const Placed& piece, const Placed& water, Vec2 center, Vec2 up);

void add_water(Load& load, const Water& water, const Submersion& submersion, Vec2 gravity);

}  // namespace rigid::inline v1::detail
