// What lasts of a set of particles from one step to the next.
#pragma once

#include <rigid/engine/base/state_digest.hpp>
#include <rigid/engine/model/saved_particles.hpp>
#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail::particles {

inline constexpr float time_to_sleep = 1;
/// A new particle forgives any overlap that it is born into; see pressure_of.
inline constexpr float new_relaxation = 100;

struct Bond {
    Index a = 0, b = 0;
    float rest = 0;
};

struct Tap {
    EmitterId id{};
    Emitter emitter{};
    float travel = 0;  ///< Of its last row.
};

/// What the particles do to a body, on average. The rigid solver takes it as a steady force.
struct BodyLoad {
    BodyId body{};
    Vec2 force{};
    float torque = 0;
    Vec2 recent{}, borne{};  ///< The mean push of the particles, now and when the body was last awake.
};

struct System {
    Memory* memory;
    ParticlesId id{};
    ParticlesDef def{};
    float spacing = 0, meter = 1;
    std::uint64_t last_id = 0;
    float stiffness = 0;            ///< Pressure for each unit of excess density. It follows the load.
    float load = 0, last_load = 0;  ///< The typical pressure: a recent mean, and in the last step.
    float quiet_time = 0;
    Aabb bounds{};                   ///< As it fell asleep.
    std::uint64_t surroundings = 0;  ///< A digest of what lay within those.
    float least_life = unlimited;

    Array<ParticleMaterial> materials{memory};
    Array<Bond> bonds{memory};
    Array<Tap> taps{memory};
    Array<ColliderId> drains{memory};
    Array<BodyLoad> loads{memory};  ///< Sorted.

    // By particle, oldest first.
    Array<Vec2> position{memory}, previous{memory}, velocity{memory};
    Array<ParticleId> ids{memory};
    Array<std::uint64_t> user_data{memory};
    Array<Color> color{memory};
    Array<float> life{memory}, relaxation{memory};
    Array<std::uint8_t> material{memory};

    [[nodiscard]] Index size() const { return count(position); }
    [[nodiscard]] bool is_awake() const { return quiet_time < time_to_sleep; }
    [[nodiscard]] float mass_of(Index particle) const {
        return materials[material[particle]].density * spacing * spacing;
    }

    template <class Self, class Visit>
    static void for_each_column(Self& self, const Visit& visit) {
        const auto each = [&](auto&... columns) { (visit(columns), ...); };
        each(self.position, self.previous, self.velocity, self.ids, self.user_data, self.color, self.life,
             self.relaxation, self.material);
    }

    // sources.ipp
    /// no_index if there is no room for another.
    [[nodiscard]] Index find_or_add(const ParticleMaterial& wanted);
    void push(Vec2 place, const ParticleDef& particle, Index material_index);
    /// Those whose life has run out. `renumbered` is scratch space.
    void remove_dead(Array<Index>& renumbered);
    void kill(Index particle) { life[particle] = least_life = 0; }
    void age_and_emit(float dt);
};

/// The points of a square lattice that lie in the shape and in no solid collider, each with its column and row.
struct Site {
    Vec2 place{};
    int column = 0, row = 0;
};
[[nodiscard]] std::vector<Site> sites_in(const State& state, const System& system, const Shape& shape, Pose pose,
                                         std::size_t most);
void add_sites(System& system, std::span<const Site> sites, const ParticleDef& def, Index material_index);

}  // namespace rigid::inline v1::detail::particles
