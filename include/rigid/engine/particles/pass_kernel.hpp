// kernels.ipp reads this once for each RIGID_PARTICLE_TARGET. A lane adds up its own neighbours in their order, so
// every width gives the same bits.
#include <rigid/engine/particles/tasks.hpp>

#ifdef RIGID_PARTICLE_TARGET
namespace rigid::inline v1::detail::particles::RIGID_PARTICLE_TARGET {

template <class Real, bool Mixed>
RIGID_INLINE Columns<Real> substances_at(const Pass& pass, Index first) {
    if constexpr (Mixed) return Real::gather(pass.substances + first);
    return {pass.plain.mass, pass.plain.viscosity, pass.plain.friction, pass.plain.tension};
}

// A share of a lasting compression is forgiven, with a lag. That damps the slow breathing of a deep pool, which
// viscosity hardly touches.
template <class Real>
RIGID_INLINE Real pressure_of(const Pass& pass, Real excess, Real& relaxation) {
    constexpr float forgiven = 0.25f, most_excess = 0.3f;
    const Real compression = maximum(excess, 0.f);
    relaxation = minimum(relaxation + pass.relaxing * (forgiven * compression - relaxation), compression);
    return pass.stiffness * minimum(compression - relaxation, most_excess);
}

template <class Real, bool Mixed>
RIGID_INLINE void find_lane_pressures(const Pass& pass, const NeighborBlock& block, Index first) {
    const float per_radius = 1 / (kernel_radius * pass.spacing);
    const Columns<Real> self = Real::gather(pass.moving + first), substance = substances_at<Real, Mixed>(pass, first);
    const float eddy_rate = 0.3f * pass.h / pass.spacing;
    const Real walls = Real::gather(pass.pressing + first).w;
    Real density = walls, drag_x = 0.f, drag_y = 0.f;
    for (Index row = 0; row < block.rows; ++row) {
        const Index* indices = block.of[row].data() + first % block_width;
        const Columns<Real> other = Real::gather(Picked{pass.moving, indices});
        const Real x = other.x - self.x, y = other.y - self.y, slip_x = other.z - self.z, slip_y = other.w - self.w;
        const Real apart = square_root(x * x + y * y), weight = maximum(1.f - apart * per_radius, 0.f);
        density = density + weight * weight;
        // Eddies that are smaller than a particle take energy out of violent shear, or single drops would be shot away.
        const Real slip = absolute(slip_x) + absolute(slip_y), eddies = eddy_rate * slip;
        Real share = weight * minimum(substance.y + eddies, most_viscosity);
        if constexpr (Mixed) {
            const Columns<Real> others = Real::gather(Picked{pass.substances, indices});
            const Real grip = minimum(substance.z, others.z) * (grip_per_friction * pass.h * pass.contact_stiffness) *
                              maximum(pass.spacing - apart, 0.f);
            const Real rubbing =
                minimum(grip / (square_root(slip_x * slip_x + slip_y * slip_y) + 1e-4f * pass.spacing), 0.18f);
            share = maximum(weight * minimum(minimum(substance.y, others.y) + eddies, most_viscosity), rubbing) *
                    (2.f * others.x / (substance.x + others.x));
        }
        drag_x = drag_x + share * slip_x;
        drag_y = drag_y + share * slip_y;
    }
    Columns<Real> own = Real::gather(pass.own + first);
    const Real rest = select(substance.z > 0.f, Real{grain_density}, Real{liquid_density});
    const Real pressure = pressure_of<Real>(pass, density - rest, own.z);
    Real::scatter(pass.own + first, {drag_x, drag_y, own.z, own.w});
    Real::scatter(pass.pressing + first, {self.x, self.y, pressure, walls});
}

template <class Real, bool Mixed>
RIGID_INLINE void apply_lane_pressures(const Pass& pass, const NeighborBlock& block, Index first) {
    const float per_radius = 1 / (kernel_radius * pass.spacing), slope = 2 * per_radius;
    const Columns<Real> self = Real::gather(pass.pressing + first), substance = substances_at<Real, Mixed>(pass, first);
    Real force_x = 0.f, force_y = 0.f;
    for (Index row = 0; row < block.rows; ++row) {
        const Index* indices = block.of[row].data() + first % block_width;
        const Columns<Real> other = Real::gather(Picked{pass.pressing, indices});
        const Real x = self.x - other.x, y = self.y - other.y, apart = square_root(x * x + y * y);
        Real diameter = core_diameter * pass.spacing, stiffness = pass.contact_stiffness, tension = substance.w;
        if constexpr (Mixed) {
            const Columns<Real> others = Real::gather(Picked{pass.substances, indices});
            diameter = select(minimum(substance.z, others.z) > 0.f, Real{pass.spacing}, diameter);
            tension = minimum(tension, others.w);
            stiffness = stiffness * (2.f * substance.x * others.x / (substance.x + others.x));
        }
        const Real weight = maximum(1.f - apart * per_radius, 0.f);
        const Real attraction = tension * maximum(apart - pass.spacing, 0.f);
        const Real push =
            (((self.z + other.z) * slope - attraction) * weight + stiffness * maximum(diameter - apart, 0.f)) /
            maximum(apart, 1e-3f * pass.spacing);
        force_x = force_x + push * x;
        force_y = force_y + push * y;
    }
    const Columns<Real> old = Real::gather(pass.moving + first), own = Real::gather(pass.own + first);
    const Real response = pass.h / substance.x;
    const Real x = old.z + own.x + pass.h * pass.gravity.x + response * force_x;
    const Real y = old.w + own.y + pass.h * pass.gravity.y + response * force_y;
    const Real kept = own.w / maximum(square_root(x * x + y * y), own.w);
    Real::scatter(pass.moving + first,
                  {self.x + pass.h * (kept * x), self.y + pass.h * (kept * y), kept * x, kept * y});
}

template <class Real>
std::uint64_t find_near(const Pressing* points, const std::array<Index, 3>& windows, Vec2 from, float reach) {
    std::uint64_t found = 0;
    for (Index bit = 0; bit < 3 * window_size; bit += Real::width) {
        const Columns<Real> other = Real::gather(points + windows[bit / window_size] + bit % window_size);
        const Real x = other.x - from.x, y = other.y - from.y;
        found |= std::uint64_t{bits(x * x + y * y < reach * reach)} << bit;
    }
    return found;
}

template <class Real>
void find_pressures(const Pass& shared, Index begin, Index end) {
    const Pass pass = shared;  // Or each store might have changed it.
    for (Index first = begin * block_width; first < end * block_width; first += Real::width) {
        const NeighborBlock& block = pass.neighbors[first / block_width];
        pass.substances != nullptr ? find_lane_pressures<Real, true>(pass, block, first)
                                   : find_lane_pressures<Real, false>(pass, block, first);
    }
}

template <class Real>
void apply_pressures(const Pass& shared, Index begin, Index end) {
    const Pass pass = shared;
    for (Index first = begin * block_width; first < end * block_width; first += Real::width) {
        const NeighborBlock& block = pass.neighbors[first / block_width];
        pass.substances != nullptr ? apply_lane_pressures<Real, true>(pass, block, first)
                                   : apply_lane_pressures<Real, false>(pass, block, first);
    }
}

template <class Real>
constexpr PassKernels pass_kernels{find_near<Real>, find_pressures<Real>, apply_pressures<Real>};

}  // namespace rigid::inline v1::detail::particles::RIGID_PARTICLE_TARGET
#undef RIGID_PARTICLE_TARGET
#endif
