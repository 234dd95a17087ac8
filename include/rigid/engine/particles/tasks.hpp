// The two passes of a substep, and their data. Particles are in the order of the search, in blocks.
//
// The liquid is weakly compressible: pressure follows the density, as in Clavet, Beaudoin and Poulin, "Particle-based
// viscoelastic fluid simulation" (2005). It is the density constraint of Macklin and Müller's position-based fluids
// with one iteration in each of several substeps, which is stiffer for its cost than more iterations are.
#pragma once

#include <rigid/engine/simd/lanes.hpp>
#include <rigid/math/vec2.hpp>
#include <rigid/simd.hpp>

namespace rigid::inline v1::detail::particles {

// In spacings.
inline constexpr float kernel_radius = 1.9f;
inline constexpr float search_radius = 2.1f;  ///< The neighbours are found once for all substeps.
inline constexpr float core_diameter = 0.8f;  ///< Any two that are nearer repel each other. Grains do so from 1.

/// Sums of (1 - r / kernel_radius)² over the neighbours. Grains lie closer, and touch before they have any pressure.
inline constexpr float liquid_density = 1.115f, grain_density = 1.35f;

/// Smooth discs that cannot turn heap less steeply than their friction would allow, so they grip harder.
inline constexpr float grip_per_friction = 4;

inline constexpr float most_viscosity = 0.25f;  ///< For one neighbour in one substep.

inline constexpr Index most_neighbors = 18;
inline constexpr Index window_size = 16;  ///< The candidates in each of three rows. Liquid has about 10.

struct alignas(16) Moving {
    Vec2 position{}, velocity{};
};

struct alignas(16) Pressing {
    Vec2 position{};
    float pressure = 0;
    float wall_density = 0;
};

struct alignas(16) Private {
    Vec2 drag{};  ///< The change of velocity that viscosity and friction make in this substep.
    float relaxation = 0;
    float top_speed = 0;  ///< So that it stays among the surfaces that were found for it.
};

/// A material, for one substep.
struct alignas(16) Substance {
    float mass = 1;  ///< Over that of the lightest.
    float viscosity = 0, friction = 0, tension = 0;
};

struct NeighborBlock {
    std::array<Indices, most_neighbors> of;  ///< Filled up with a particle that is far from all.
    Index rows;
};

struct Pass {
    const NeighborBlock* neighbors;
    Moving* moving;
    Pressing* pressing;
    Private* own;
    const Substance* substances;  ///< By particle. Null if all are of the plain liquid that follows.
    Substance plain;
    float spacing, h, stiffness, contact_stiffness;
    float relaxing;  ///< Its rate times the substep.
    Vec2 gravity;
};

struct PassKernels {
    /// A bit for each of the points in three windows that is within reach.
    std::uint64_t (*find_near)(const Pressing* points, const std::array<Index, 3>& windows, Vec2 from, float reach);
    // These take a range of blocks.
    void (*find_pressures)(const Pass&, Index, Index);
    void (*apply_pressures)(const Pass&, Index, Index);
};

[[nodiscard]] const PassKernels& pass_kernels_for(Simd simd);

}  // namespace rigid::inline v1::detail::particles
