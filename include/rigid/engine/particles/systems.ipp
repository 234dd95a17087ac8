#include <rigid/engine/particles/systems.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>

namespace rigid::inline v1::detail::particles {
namespace {

/// visit(slot, load), for the bodies that still are dynamic.
template <class Visit>
void for_each_load(State& state, const Array<System>& systems, Visit visit) {
    for (const System& system : systems) {
        for (const BodyLoad& load : system.loads) {
            const Index body = find_index(state, load.body);
            if (body != no_index && state.bodies.links[state.bodies.slot_of[body]].dynamic)
                visit(state.bodies.slot_of[body], load);
        }
    }
}

}  // namespace

Index Systems::work() const {
    Index particles = 0;
    for (const System& system : all) particles += system.is_awake() ? system.size() : 0;
    return particles / 2;
}

void Systems::before_solver(State& state, float /*dt*/) {
    for_each_load(state, all, [&](Index slot, const BodyLoad& load) {
        const InverseMass& mass = state.bodies.mass[slot];
        add_motion(state.bodies.acceleration[slot],
                   {{mass.linear.x * load.force.x, mass.linear.y * load.force.y}, mass.angular * load.torque}, 1);
    });
}

void Systems::after_solver(State& state, float dt) {
    for_each_load(state, all, [&](Index slot, const BodyLoad&) {
        state.bodies.acceleration[slot] = gravity_on(state, state.objects.bodies[state.bodies.links[slot].body].def);
    });
    for (System& system : all) step_system(state, system, workspace, dt);
}

// A particle gets the impulse of a body of a square metre, scaled down to its own area.
void Systems::explode(const Explosion& explosion) {
    for (System& system : all) {
        for (Index i = 0; i < system.size() && (system.def.filter.category & explosion.mask) != 0; ++i) {
            const Vec2 outward = system.position[i] - explosion.position;
            if (length(outward) > explosion.radius) continue;
            const float speed = explosion.speed + explosion.impulse / (system.materials[system.material[i]].density *
                                                                       system.meter * system.meter);
            system.velocity[i] =
                clamp_length(system.velocity[i] + strength_at(explosion, length(outward)) * speed * normalized(outward),
                             max_magnitude);
            system.quiet_time = 0;
        }
    }
}

void Systems::shift_origin(Vec2 new_origin) {
    const auto shift = [&](Vec2& point) {
        point = clamp(point - new_origin, supported_range.min, supported_range.max);
    };
    for (System& system : all) {
        for (Array<Vec2>* points : {&system.position, &system.previous})
            std::for_each(points->begin(), points->end(), shift);
        for (Tap& tap : system.taps) shift(tap.emitter.position);
        system.quiet_time = 0;
    }
}

void interpolate(const System& system, float alpha, std::vector<Vec2>& positions) {
    positions.resize(system.size());
    for (Index i = 0; i < system.size(); ++i)
        positions[i] = system.position[i] - (1 - alpha) * (system.position[i] - system.previous[i]);
}

void Systems::draw(const State& state, DebugDraw& out) const {
    std::vector<Vec2> positions;
    std::vector<Color> colors;
    for (const System& system : all) {
        interpolate(system, out.options.interpolated ? state.clock.alpha : 1, positions);
        colors.clear();
        for (Index i = 0; i < system.size(); ++i) {
            if (out.options.view && !contains(expanded(*out.options.view, system.spacing), positions[i])) continue;
            positions[colors.size()] = positions[i];
            colors.push_back(system.color[i]);
        }
        out.particles(std::span{positions}.first(colors.size()), colors, system.spacing);
    }
}

}  // namespace rigid::inline v1::detail::particles
