// A wall stands in for the neighbours that a particle lacks on that side. It also stops the particle at a plane that
// has the whole convex piece behind it, so nothing tunnels.
#include <rigid/collision/raycast.hpp>
#include <rigid/engine/contacts/surfaces.hpp>
#include <rigid/engine/continuous/paths.hpp>
#include <rigid/engine/model/one_sided.hpp>
#include <rigid/engine/particles/workspace.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>

namespace rigid::inline v1::detail::particles {
namespace {

// A wall adds wall_weight (1 - gap / wall_reach)². At half a spacing, that and its slope are those of a row of
// particles.
constexpr float wall_reach = 0.95f, wall_weight = 1.6f;

template <class Visit>
void for_each_particle(std::span<WallContact> contacts, Visit visit) {
    for (std::size_t begin = 0, end = 0; begin < contacts.size(); begin = end) {
        while (end < contacts.size() && contacts[end].particle == contacts[begin].particle) ++end;
        visit(contacts.subspan(begin, end - begin));
    }
}

float travel_of(const BodyArrays& bodies, Index slot) {
    return bodies.is_awake(slot) ? Leg{sweep_of(bodies, slot)}.travel(bodies.form[slot]) : 0;
}

void add_impulse(Motion& velocity, const InverseMass& mass, Vec2 impulse, float turning) {
    velocity.linear += {mass.linear.x * impulse.x, mass.linear.y * impulse.y};
    velocity.angular += mass.angular * turning;
}

}  // namespace

Walls::Walls(State& state, System& system, Workspace& work, float dt)
    : state_(state), system_(system), work_(work), dt_(dt) {
    work.contacts.clear();
    work.obstacles.clear();
    if (work.obstacle_of.size() < state.objects.bodies.end())
        work.obstacle_of.resize(state.objects.bodies.end(), no_index);
    // The broadphase has the boxes from before the bodies moved.
    float body_travel = 0;
    for (Index slot = BodyArrays::first; slot < state.bodies.awake_end; ++slot)
        body_travel = maximum(body_travel, travel_of(state.bodies, slot));

    // One look round does for a short run of particles.
    constexpr Index longest_run = 24;
    const Index size = system.size();
    for (Index begin = 0, end = 0; begin < size; begin = end) {
        const Vec2 start = work.moving[begin].position;
        const float extent = longest_run * system.spacing;
        for (++end; end < minimum(size, begin + longest_run) &&
                    distance_squared(work.moving[end].position, start) < extent * extent;)
            ++end;
        find_contacts(begin, end, minimum(body_travel, 64 * system.spacing));
    }
    for (const Obstacle& obstacle : work.obstacles) work.obstacle_of[obstacle.body] = no_index;
    weigh_obstacles();
}

void Walls::find_contacts(Index begin, Index end, float body_travel) const {
    const ObjectStore& objects = state_.objects;
    const auto reach_of = [&](Index i) { return wall_reach * system_.spacing + dt_ * work_.own[i].top_speed; };
    Aabb around = empty_box;
    for (Index i = begin; i < end; ++i)
        around = merged(around, expanded({work_.moving[i].position, work_.moving[i].position}, reach_of(i)));

    Array<Index>& pieces = work_.pieces;
    pieces.clear();
    state_.broadphase.query(expanded(around, body_travel), [&](Index piece) {
        const ColliderId id{objects.colliders.id(objects.pieces[piece].collider)};
        if (objects.pieces[piece].sensor
                ? std::find(system_.drains.begin(), system_.drains.end(), id) != system_.drains.end()
                : can_meet(system_.def.filter, objects.material(piece).filter))
            pieces.push_back(piece);
        return true;
    });
    if (pieces.empty()) return;
    // What cannot be pushed has the last word.
    const auto rank = [&](Index piece) {
        const Index slot = state_.bodies.slot_of[objects.pieces[piece].body];
        return std::tuple{!state_.bodies.links[slot].dynamic, slot == 0, piece};
    };
    std::sort(pieces.begin(), pieces.end(), [&](Index a, Index b) { return rank(a) < rank(b); });

    for (Index i = begin; i < end; ++i) {
        const Vec2 position = work_.moving[i].position;
        for (const Index index : pieces) {
            const PieceRecord& piece = objects.pieces[index];
            const Index slot = state_.bodies.slot_of[piece.body];
            const float reach = reach_of(i) + travel_of(state_.bodies, slot);
            if (!contains(expanded(state_.broadphase.box(index), reach), position)) continue;
            const float gap = separation(piece.piece(), state_.frame(piece.body), position).distance;
            if (piece.sensor && gap <= 0) system_.kill(work_.order[i]);
            if (piece.sensor || !(gap < reach)) continue;
            reserve_more(work_.contacts, 1);
            work_.contacts.push_back({i, index, obstacle_for(piece.body)});
        }
    }
}

Index Walls::obstacle_for(Index body) const {
    Index& index = work_.obstacle_of[body];
    if (index == no_index) {
        index = count(work_.obstacles);
        work_.obstacles.push_back({.body = body, .slot = state_.bodies.slot_of[body], .frame = state_.frame(body)});
    }
    return index;
}

void Walls::weigh_obstacles() const {
    const BodyArrays& bodies = state_.bodies;
    for (const WallContact& contact : work_.contacts) ++work_.obstacles[contact.obstacle].touches;
    float lightest = unlimited;
    for (const ParticleMaterial& material : system_.materials) lightest = minimum(lightest, material.density);
    for (Obstacle& obstacle : work_.obstacles) {
        const Index slot = obstacle.slot;
        obstacle.center = bodies.center[slot].position;
        obstacle.load.body = bodies.id[slot];
        const auto known = std::partition_point(system_.loads.begin(), system_.loads.end(),
                                                [&](const BodyLoad& load) { return load.body < bodies.id[slot]; });
        if (known != system_.loads.end() && known->body == bodies.id[slot]) obstacle.load = *known;
        if (!bodies.is_awake(slot)) continue;
        obstacle.path = sweep_of(bodies, slot);
        obstacle.velocity = {obstacle.path.translation / dt_, obstacle.path.turn / dt_};
        // A body that is lighter than the particles round it would shake. It drags them along anyway.
        const InverseMass& mass = bodies.mass[slot];
        const float coat = 0.25f * static_cast<float>(obstacle.touches) * lightest * system_.spacing * system_.spacing;
        const float reach = bodies.form[slot].core_reach;
        obstacle.true_share =
            1 / maximum(coat * maximum(maximum(mass.linear.x, mass.linear.y), mass.angular * reach * reach / 3), 1.f);
        obstacle.mass = {obstacle.true_share * mass.linear, obstacle.true_share * mass.angular};
    }
}

void Walls::locate(WallContact& contact) const {
    const PieceRecord& piece = state_.objects.pieces[contact.piece];
    const Transform& frame = work_.obstacles[contact.obstacle].frame;
    const Separation apart = separation(piece.piece(), frame, work_.moving[contact.particle].position);
    const ColliderDef& def = state_.objects.material(contact.piece);
    const bool passes = (def.one_way != Vec2{} && (apart.distance <= 0 || !is_solid_along(def, frame, apart.normal))) ||
                        (piece.one_sided() && !points_to_front(piece, frame, apart.normal));
    contact.normal = apart.normal;
    contact.point = apart.point_a;
    contact.gap = passes ? unlimited : apart.distance;
}

void Walls::drop_neighbors_behind_walls() const {
    for (const WallContact& contact : work_.contacts) {
        if (contact.gap > search_radius * system_.spacing || contact.gap <= 0) continue;
        const Piece piece = state_.objects.pieces[contact.piece].piece();
        const Transform& frame = work_.obstacles[contact.obstacle].frame;
        NeighborBlock& block = work_.neighbors[contact.particle / block_width];
        for (Index row = 0; row < block.rows; ++row) {
            Index& other = block.of[row][contact.particle % block_width];
            const Vec2 there = work_.moving[other].position;
            if (other != work_.far_particle() && dot(there - contact.point, contact.normal) < 0 &&
                raycast(piece, frame, work_.moving[contact.particle].position, there))
                other = work_.far_particle();
        }
    }
}

void Walls::prepare(float time) const {
    for (Obstacle& obstacle : work_.obstacles) {
        if (!state_.bodies.is_awake(obstacle.slot)) continue;
        const Sweep& path = obstacle.path;
        const Rot turn = rotation(path.angle + time * path.turn + obstacle.shift.angular);
        obstacle.center = path.center + time * path.translation + obstacle.shift.linear;
        obstacle.frame = {obstacle.center - rotate(turn, path.local_center), turn};
    }
    const float reach = wall_reach * system_.spacing;
    for_each_particle(work_.contacts, [&](std::span<WallContact> contacts) {
        for (WallContact& contact : contacts) locate(contact);
        // The end of the next piece of a floor lies in the plane of this one, and is no second wall.
        const WallContact nearest = *std::min_element(contacts.begin(), contacts.end(),
                                                      [](const auto& a, const auto& b) { return a.gap < b.gap; });
        float density = 0;
        for (WallContact& contact : contacts) {
            if (contact.piece != nearest.piece && dot(contact.point - nearest.point, nearest.normal) < 0.02f * reach)
                contact.gap = unlimited;
            const float weight = clamp(1 - contact.gap / reach, 0.f, 1.f);
            density += wall_weight * weight * weight;
        }
        work_.pressing[nearest.particle].wall_density = density;
    });
}

void Walls::press(const Pass& pass, const WallContact& contact, float lightest_mass, bool with_pressure) const {
    if (contact.gap == unlimited) return;
    const Substance& substance = pass.substances != nullptr ? pass.substances[contact.particle] : pass.plain;
    Obstacle& obstacle = work_.obstacles[contact.obstacle];
    Vec2& velocity = work_.moving[contact.particle].velocity;
    const Vec2 arm = contact.point - obstacle.center, normal = contact.normal, tangent = perp(normal);
    const float mass = lightest_mass * substance.mass;
    const auto speed_along = [&](Vec2 way) {
        return dot(velocity - velocity_at(obstacle.velocity, arm) - velocity_at(obstacle.extra_velocity, arm), way);
    };
    const auto mass_along = [&](Vec2 way) {
        const Vec2 linear = obstacle.mass.linear;
        return 1 / (1 / mass + linear.x * way.x * way.x + linear.y * way.y * way.y +
                    obstacle.mass.angular * cross(arm, way) * cross(arm, way));
    };
    const auto apply = [&](Vec2 impulse) {
        velocity += impulse / mass;
        add_impulse(obstacle.extra_velocity, obstacle.mass, -impulse, -cross(arm, impulse));
        obstacle.impulse -= impulse;
    };

    const float reach = wall_reach * pass.spacing,
                weight = with_pressure ? clamp(1 - contact.gap / reach, 0.f, 1.f) : 0;
    const float pressing = work_.pressing[contact.particle].pressure * 2 * wall_weight / reach;
    float load = pass.h * lightest_mass * weight * (pressing - 0.2f * pass.spacing * substance.tension);
    if (load != 0) apply(load * normal);
    const float room = contact.gap - (substance.friction > 0 ? 0.5f : 0.4f) * pass.spacing;
    const float least_speed = room > 0 ? -room / pass.h : minimum(-room, pass.spacing) * minimum(0.2f / pass.h, 30.f);
    if (const float lacking = least_speed - speed_along(normal); lacking > 0) {
        apply(lacking * mass_along(normal) * normal);
        load += lacking * mass_along(normal);
    }
    if (load == 0 && weight == 0) return;
    obstacle.fastest = maximum(obstacle.fastest, length_squared(velocity));

    // Jelly and grains grip, and a liquid is held back by its viscosity.
    const bool is_solid = system_.materials[system_.material[work_.order[contact.particle]]].stiffness_hz > 0;
    const ColliderDef& surface = state_.objects.material(contact.piece);
    const float grip = maximum(load, 0.f) * square_root(surface.friction * (is_solid ? maximum(substance.friction, 0.6f)
                                                                                     : substance.friction));
    const float stopping = -(speed_along(tangent) + surface.surface_speed) * mass_along(tangent);
    const float viscous = minimum(4 * substance.viscosity * weight, 1.f) * stopping;
    apply((viscous + clamp(stopping - viscous, -grip, grip)) * tangent);
}

void Walls::respond(const Pass& pass, float lightest_mass) const {
    for (Obstacle& obstacle : work_.obstacles) {
        if (!state_.bodies.is_awake(obstacle.slot)) continue;
        // Its step has had the steady load already. The mass that was added to it has no weight.
        add_impulse(obstacle.extra_velocity, state_.bodies.mass[obstacle.slot], -pass.h * obstacle.load.force,
                    -pass.h * obstacle.load.torque);
        const Motion gravity = gravity_on(state_, state_.objects.bodies[obstacle.body].def);
        add_motion(obstacle.extra_velocity, gravity, -pass.h * (1 - obstacle.true_share));
    }
    for_each_particle(work_.contacts, [&](std::span<WallContact> contacts) {
        // In a corner each wall drives it into the other.
        for (int round = 0; round < (contacts.size() > 1 ? 3 : 1); ++round) {
            for (const WallContact& contact : contacts) press(pass, contact, lightest_mass, round == 0);
        }
        Moving& particle = work_.moving[contacts[0].particle];
        Vec2 path = pass.h * particle.velocity;
        for (const WallContact& contact : contacts) {
            const float closing = -dot(path, contact.normal), room = contact.gap - 0.1f * pass.spacing;
            if (!state_.bodies.is_awake(work_.obstacles[contact.obstacle].slot) && contact.gap > 0 &&
                closing > maximum(room, 0.f))
                path *= maximum(room, 0.f) / closing;
        }
        particle.position = work_.pressing[contacts[0].particle].position + path;
    });
    for (Obstacle& obstacle : work_.obstacles) {
        // This shift is not swept, so it must not take the body through anything.
        add_motion(obstacle.shift, obstacle.extra_velocity, pass.h);
        obstacle.shift = {clamp_length(obstacle.shift.linear, state_.bodies.form[obstacle.slot].safe_travel),
                          clamp(obstacle.shift.angular, -0.2f, 0.2f)};
    }
}

bool Walls::finish() const {
    BodyArrays& bodies = state_.bodies;
    Array<Index>& waking = work_.pieces;
    waking.clear();
    for (const BodyLoad& load : system_.loads) {
        const Index body = find_index(state_, load.body);
        const auto is_near = [&](const Obstacle& obstacle) { return obstacle.body == body; };
        if (body != no_index && bodies.is_asleep(bodies.slot_of[body]) && load.force != Vec2{} &&
            std::none_of(work_.obstacles.begin(), work_.obstacles.end(), is_near))
            waking.push_back(body);
    }
    system_.loads.clear();

    const float meter = state_.def.units_per_meter;
    bool all_asleep = true;
    for (Obstacle& obstacle : work_.obstacles) {
        const Index slot = obstacle.slot;
        all_asleep = all_asleep && !bodies.is_awake(slot);
        if (!bodies.links[slot].dynamic) continue;
        BodyLoad& load = system_.loads.emplace_back(obstacle.load);
        const float rate = minimum(10 * dt_, 0.3f), mass = bodies.mass[slot].mass();
        load.recent += rate * (obstacle.impulse / dt_ - load.recent);
        if (!bodies.is_awake(slot)) {
            if (obstacle.fastest > 0.25f * meter * meter || distance(load.recent, load.borne) > mass * meter)
                waking.push_back(obstacle.body);
            continue;
        }
        const InverseMass& inverse = bodies.mass[slot];
        load.borne = load.recent;
        load.force += rate * mass / dt_ * obstacle.extra_velocity.linear;
        if (inverse.angular > 0) load.torque += rate / (inverse.angular * dt_) * obstacle.extra_velocity.angular;
        add_motion(bodies.velocity[slot], obstacle.extra_velocity, 1);
        const Center& center = bodies.center[slot];
        const Vec2 place = clamp(center.position + obstacle.shift.linear, supported_range.min, supported_range.max);
        bodies.place(slot, {place, Heading::of(center.heading.total() + static_cast<double>(obstacle.shift.angular))});
        state_.solver.enlarged.items.push_back(slot);
    }
    if (!all_asleep) sort_unique(state_.solver.enlarged.items);
    std::sort(system_.loads.begin(), system_.loads.end(),
              [](const BodyLoad& a, const BodyLoad& b) { return a.body < b.body; });
    for (const Index body : waking) state_.wake(body);
    return all_asleep && waking.empty();
}

}  // namespace rigid::inline v1::detail::particles
