// Scratch space of a step, which all sets of a world share.
#pragma once

#include <rigid/collision/distance.hpp>
#include <rigid/collision/time_of_impact.hpp>
#include <rigid/engine/particles/system.hpp>
#include <rigid/engine/particles/tasks.hpp>

namespace rigid::inline v1::detail::particles {

/// A body that particles may meet. It has taken its step, under the steady load. In the substeps it follows that path,
/// and strays from it by what the particles do beyond that load.
struct Obstacle {
    Index body = no_index, slot = 0;
    Sweep path{};
    Motion velocity{};  ///< Along that path.
    InverseMass mass{};
    float true_share = 1;  ///< Its true mass over that one.
    BodyLoad load{};
    Motion extra_velocity{}, shift{};
    Vec2 impulse{};
    Transform frame{};
    Vec2 center{};
    float fastest = 0;  ///< The squared speed of the particles that press on it.
    Index touches = 0;
};

/// A particle and a piece that it may meet.
struct WallContact {
    Index particle = 0, piece = 0, obstacle = 0;
    Vec2 normal{}, point{};
    float gap = 0;  ///< Unlimited while another surface hides this one.
};

struct Workspace {
    Memory* memory;
    Array<std::uint32_t> keys{memory};
    Array<Index> order{memory}, spare{memory};  ///< The particles in the order of the search.
    Array<NeighborBlock> neighbors{memory};
    Array<Moving> moving{memory};
    Array<Pressing> pressing{memory};
    Array<Private> own{memory};
    Array<Substance> substances{memory};

    Array<Obstacle> obstacles{memory};
    Array<WallContact> contacts{memory};  ///< By particle.
    Array<Index> pieces{memory};
    Array<Index> obstacle_of{memory};  ///< By body. no_index between steps.

    [[nodiscard]] Index far_particle() const { return count(moving) - 1; }
};

// neighbors.ipp. Both go by where the particles will be in the middle of the step, which must be in `pressing` for the
// second.
void sort_particles(Workspace& work, const System& system, float dt);
void find_neighbors(Workspace& work, float spacing, const PassKernels& kernels, Executor& executor);

/// walls.ipp: how particles and bodies act on each other.
class Walls {
public:
    /// Finds the contacts, and drains particles.
    Walls(State& state, System& system, Workspace& work, float dt);

    void drop_neighbors_behind_walls() const;
    /// Places the bodies at this share of the step, and gives the particles their wall_density.
    void prepare(float time) const;
    void respond(const Pass& pass, float lightest_mass) const;
    /// Moves the bodies. Returns whether all of them sleep.
    [[nodiscard]] bool finish() const;

private:
    void find_contacts(Index begin, Index end, float body_travel) const;
    [[nodiscard]] Index obstacle_for(Index body) const;
    void weigh_obstacles() const;
    void locate(WallContact& contact) const;
    void press(const Pass& pass, const WallContact& contact, float lightest_mass, bool with_pressure) const;

    State& state_;
    System& system_;
    Workspace& work_;
    float dt_;
};

/// solver.ipp
void step_system(State& state, System& system, Workspace& work, float dt);

}  // namespace rigid::inline v1::detail::particles
