// One step of a set of particles.
#include <rigid/engine/particles/workspace.hpp>

namespace rigid::inline v1::detail::particles {
namespace {

// Stiffness times (substep / spacing)². With much more, the substeps are unstable.
constexpr float most_stiffness = 1.15f, contact_stiffness = 0.4f;
constexpr int most_substeps = 32;
constexpr float least_rate = 180;  ///< Substeps in a second, at a spacing of 0.1 m.

/// The stiffness follows the load, so that the excess density stays near this at any depth.
constexpr float aimed_excess = 0.048f;
// Per second. A stiffness that followed the load faster would pump the pool's own breathing.
constexpr float stiffening_rate = 1.5f, softening_rate = 0.5f, relaxing_rate = 7;

/// A digest of all that would disturb a set that sleeps.
std::uint64_t surroundings_of(const State& state, const System& system) {
    const ObjectStore& objects = state.objects;
    Hasher whole;
    std::uint64_t sum = 0;
    state.broadphase.query(system.bounds, [&](Index index) {
        const PieceRecord& piece = objects.pieces[index];
        const ColliderDef& def = objects.material(index);
        if (piece.sensor ? system.drains.empty() : !can_meet(system.def.filter, def.filter)) return true;
        const Transform& frame = state.frame(piece.body);
        Hasher one;
        one.add(frame.position, frame.rotation.cos, frame.rotation.sin, piece.radius, def.one_way, def.surface_speed,
                piece.sensor, piece.solid_side);
        for (const Corner& corner : piece.piece().corners) one.add(corner.point);
        sum += one.value();
        return true;
    });
    whole.add(sum, state.def.gravity, state.def.allow_sleep);
    return whole.value();
}

class SystemStep {
public:
    SystemStep(State& state, System& system, Workspace& work, float dt)
        : state_(state), system_(system), work_(work), dt_(dt), size_(system.size()) {
        const float spacing = system.spacing, meter = state.def.units_per_meter;
        const float least_speed = least_rate * square_root(0.1f * meter * spacing),
                    fastest = most_substeps * spacing / dt;
        system.stiffness = minimum(maximum(system.stiffness, 0.99f * most_stiffness * least_speed * least_speed),
                                   most_stiffness * fastest * fastest);
        // Compressed liquid has more neighbours, and so is stiffer.
        const float stiffness = system.stiffness + 4 * system.last_load;
        substeps_ =
            1 + static_cast<int>(minimum(dt * square_root(stiffness / most_stiffness) / spacing, 2.f * most_substeps));
        h_ = dt / static_cast<float>(substeps_);
        for (const ParticleMaterial& material : system.materials) lightest_ = minimum(lightest_, material.density);
    }

    void run() {
        load();
        const PassKernels& kernels = pass_kernels_for(state_.def.simd);
        find_neighbors(work_, system_.spacing, kernels, state_.executor);
        const Walls walls{state_, system_, work_, dt_};
        const float spacing = system_.spacing;
        const Pass pass{work_.neighbors.data(),
                        work_.moving.data(),
                        work_.pressing.data(),
                        work_.own.data(),
                        work_.substances.empty() ? nullptr : work_.substances.data(),
                        substance_of(system_.materials[0]),
                        spacing,
                        h_,
                        system_.stiffness,
                        contact_stiffness / most_stiffness * system_.stiffness / (spacing * spacing),
                        minimum(relaxing_rate * h_, 1.f),
                        state_.def.gravity};
        for (int substep = 0; substep < substeps_; ++substep) {
            walls.prepare(static_cast<float>(substep) / static_cast<float>(substeps_));
            if (substep == 0) walls.drop_neighbors_behind_walls();
            pull_bonds();
            for (const auto kernel : {kernels.find_pressures, kernels.apply_pressures})
                state_.executor.split(blocks_for(size_), 16,
                                      [&](Share share) { kernel(pass, share.begin, share.end); });
            walls.respond(pass, lightest_ * spacing * spacing);
        }
        store(walls.finish());
    }

private:
    [[nodiscard]] Substance substance_of(const ParticleMaterial& material) const {
        constexpr float sum_of_weights = 2.8f, strongest_tension = 1000;  // The second is in m/s².
        const float mass = material.density / lightest_;
        return {mass, minimum(material.viscosity * h_ / sum_of_weights, most_viscosity), material.friction,
                material.surface_tension * mass * strongest_tension * state_.def.units_per_meter / system_.spacing};
    }

    void load() {
        for (Vec2& velocity : system_.velocity) {
            if (length_squared(velocity) > state_.tuning.max_speed * state_.tuning.max_speed)
                velocity = clamp_length(velocity, state_.tuning.max_speed);
        }
        sort_particles(work_, system_, dt_);
        const Index padded = blocks_for(size_) * block_width + window_size;
        const bool mixed = system_.materials.size() > 1 || system_.materials[0].friction > 0;
        const auto refill = [&]<class T>(Array<T>& array, Index size, T padding) {
            resize_tightly(array, size);
            std::fill(array.begin() + minimum(size_, size), array.end(), padding);
        };
        constexpr Vec2 nowhere{1e15f, 1e15f};
        refill(work_.moving, padded, Moving{nowhere});
        refill(work_.pressing, padded, Pressing{nowhere});
        refill(work_.own, padded, Private{.top_speed = 1});
        refill(work_.substances, mixed ? padded : 0, Substance{});

        const float leeway = system_.spacing / dt_ + dt_ * length(state_.def.gravity);
        for (Index i = 0; i < size_; ++i) {
            const Index particle = work_.order[i];
            const Vec2 position = system_.position[particle], velocity = system_.velocity[particle];
            work_.moving[i] = {position, velocity};
            work_.pressing[i] = {position + 0.5f * dt_ * velocity};
            work_.own[i] = {{}, system_.relaxation[particle], length(velocity) + leeway};
            if (mixed) work_.substances[i] = substance_of(system_.materials[system_.material[particle]]);
            work_.spare[particle] = i;
        }
    }

    /// Soft constraints, which are stable at any stiffness.
    void pull_bonds() const {
        constexpr float damping_ratio = 0.1f;
        for (const Bond& bond : system_.bonds) {
            Moving &a = work_.moving[work_.spare[bond.a]], &b = work_.moving[work_.spare[bond.b]];
            const float phase = 2 * pi * system_.materials[system_.material[bond.a]].stiffness_hz * h_;
            const float damping = phase * (phase + 2 * damping_ratio), apart = distance(a.position, b.position);
            const Vec2 along = (b.position - a.position) / maximum(apart, 1e-3f * bond.rest);
            const Vec2 change =
                0.5f * (phase * phase * (apart - bond.rest) / h_ + damping * dot(b.velocity - a.velocity, along)) /
                (1 + damping) * along;
            a.velocity += change;
            b.velocity -= change;
        }
    }

    void store(bool bodies_sleep) {
        system_.previous.swap(system_.position);
        double pressure = 0, pressure_squared = 0, speed_squared = 0;
        float fastest = 0;
        for (Index i = 0; i < size_; ++i) {
            const Index particle = work_.order[i];
            const auto [position, velocity] = work_.moving[i];
            system_.position[particle] = position;
            system_.velocity[particle] = velocity;
            system_.relaxation[particle] = work_.own[i].relaxation;
            if (!contains(supported_range, position)) system_.kill(particle);
            const auto own = static_cast<double>(maximum(work_.pressing[i].pressure, 0.f));
            pressure += own;
            pressure_squared += own * own;
            speed_squared += static_cast<double>(length_squared(velocity));
            fastest = maximum(fastest, length_squared(velocity));
        }
        const float typical = pressure > 0 ? static_cast<float>(pressure_squared / pressure) : 0;
        system_.last_load = typical;
        system_.load += minimum(stiffening_rate * dt_, 0.5f) * (typical - system_.load);
        const float lacking = minimum(system_.load / aimed_excess, 3 * system_.stiffness) - system_.stiffness;
        system_.stiffness += minimum((lacking > 0 ? stiffening_rate : softening_rate) * dt_, 0.5f) * lacking;

        const float slow = 0.03f * state_.def.units_per_meter;
        const bool quiet = state_.def.allow_sleep &&
                           static_cast<float>(speed_squared) < slow * slow * static_cast<float>(size_) &&
                           fastest < 100 * slow * slow;
        system_.quiet_time =
            quiet ? minimum(system_.quiet_time + dt_, bodies_sleep ? unlimited : 0.9f * time_to_sleep) : 0;
        if (!system_.is_awake()) fall_asleep();
    }

    void fall_asleep() {
        system_.previous = system_.position;
        std::fill(system_.velocity.begin(), system_.velocity.end(), Vec2{});
        system_.bounds = empty_box;
        for (const Vec2 position : system_.position)
            system_.bounds = merged(system_.bounds, expanded({position, position}, system_.spacing));
        system_.surroundings = surroundings_of(state_, system_);
    }

    State& state_;
    System& system_;
    Workspace& work_;
    float dt_, h_ = 0, lightest_ = unlimited;
    Index size_;
    int substeps_ = 1;
};

}  // namespace

void step_system(State& state, System& system, Workspace& work, float dt) {
    if (!system.is_awake() && system.surroundings != surroundings_of(state, system)) system.quiet_time = 0;
    if (system.size() == 0) {
        work.order.clear();
        (void)Walls{state, system, work, dt}.finish();
    } else if (system.is_awake()) {
        SystemStep{state, system, work, dt}.run();
    }
    system.age_and_emit(dt);
    system.remove_dead(work.spare);
}

}  // namespace rigid::inline v1::detail::particles
