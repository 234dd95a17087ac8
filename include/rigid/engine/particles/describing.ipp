// Particles in scene files.
#include <rigid/engine/particles/systems.hpp>

namespace rigid::inline v1::detail::particles {

void Systems::describe(std::vector<WithDrains<ColliderId>>& sets) const {
    for (const System& system : all) {
        auto& [saved, drains] = sets.emplace_back(WithDrains<ColliderId>{{system.def}});
        saved.materials.assign(system.materials.begin(), system.materials.end());
        drains.assign(system.drains.begin(), system.drains.end());
        for (Index i = 0; i < system.size(); ++i) {
            const bool painted = system.color[i] != system.materials[system.material[i]].color;
            saved.particles.push_back({system.position[i], system.velocity[i], system.material[i], system.life[i],
                                       system.user_data[i], painted ? std::optional{system.color[i]} : std::nullopt});
        }
        for (const auto& [a, b, rest] : system.bonds)
            saved.springs.push_back({static_cast<int>(a), static_cast<int>(b), rest});
        for (const Tap& tap : system.taps) saved.emitters.push_back(tap.emitter);
    }
}

void add_described(State& state, const SavedParticles& saved, std::span<const ColliderId> drains) {
    System& system = Systems::add_system(state, saved.def);
    system.materials.assign(saved.materials.begin(), saved.materials.end());
    system.drains.assign(drains.begin(), drains.end());
    for (const SavedParticle& particle : saved.particles) {
        const auto material = static_cast<Index>(particle.material);
        system.push(particle.position,
                    {saved.materials[material], particle.velocity, particle.lifetime, particle.user_data}, material);
        system.previous.back() = system.position.back() = particle.position;  // Without the nudge.
        system.color.back() = particle.color.value_or(system.color.back());
    }
    for (const auto& [a, b, rest] : saved.springs)
        system.bonds.push_back({static_cast<Index>(a), static_cast<Index>(b), rest});
    for (const Emitter& emitter : saved.emitters) system.taps.push_back({EmitterId{++system.last_id}, emitter});
}

}  // namespace rigid::inline v1::detail::particles
