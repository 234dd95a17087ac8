// All sets of particles in a world.
#pragma once

#include <rigid/engine/particles/workspace.hpp>

namespace rigid::inline v1::detail::particles {

class Systems final : public Extension {
public:
    explicit Systems(Memory* resource) : memory(resource) {}

    /// Null if the world has never had particles.
    [[nodiscard]] static Systems* of(const State& state) {
        return static_cast<Systems*>(state.extension.get());
    }  // NOLINT(*-static-cast-downcast)
    [[nodiscard]] static Systems& made_for(State& state) {
        if (!state.extension) state.extension = std::make_unique<Systems>(state.memory);
        return *of(state);
    }
    [[nodiscard]] static System& add_system(State& state, ParticlesDef def) {
        Systems& systems = made_for(state);
        const float meter = state.def.units_per_meter;
        def.spacing = def.spacing.value_or(default_spacing * meter);
        systems.all.push_back({state.memory, ParticlesId{++systems.last_id}, def, *def.spacing, meter});
        return systems.all.back();
    }
    [[nodiscard]] System* find(ParticlesId id) {
        const auto found = std::find_if(all.begin(), all.end(), [&](const System& system) { return system.id == id; });
        return found != all.end() ? &*found : nullptr;
    }

    [[nodiscard]] bool empty() const override { return last_id == 0; }
    [[nodiscard]] Index work() const override;
    void before_solver(State& state, float dt) override;
    void after_solver(State& state, float dt) override;
    void explode(const Explosion& explosion) override;
    void shift_origin(Vec2 new_origin) override;
    void clear() override { all.clear(); }
    void draw(const State& state, DebugDraw& out) const override;
    void copy_to(std::unique_ptr<Extension>& copy, Memory* copy_memory) const override;
    [[nodiscard]] std::size_t size_in_bytes() const override;
    [[nodiscard]] std::uint64_t digest() const override;
    void write(Writer& writer) const override;
    void describe(std::vector<WithDrains<ColliderId>>& sets) const override;

    Memory* memory;
    Array<System> all{memory};
    std::uint64_t last_id = 0;
    Workspace workspace{memory};
};

void interpolate(const System& system, float alpha, std::vector<Vec2>& positions);
/// Reads what Systems::write wrote.
void read_systems(Reader& reader, State& state);
void add_described(State& state, const SavedParticles& saved, std::span<const ColliderId> drains);

}  // namespace rigid::inline v1::detail::particles
