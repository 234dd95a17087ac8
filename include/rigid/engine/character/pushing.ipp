#include <rigid/engine/character/pushing.hpp>

namespace rigid::inline v1::detail::character {

Vec2 velocity_at(const State& state, Index body, Vec2 point) {
    return detail::velocity_at(velocity_of(state, body), point - center_of(state, body));
}

float mass_at(const State& state, Index body, Vec2 point, Vec2 direction) {
    const InverseMass& mass = state.bodies.mass[state.bodies.slot_of[body]];
    const float arm = cross(point - center_of(state, body), direction);
    const float response = mass.linear.x * direction.x * direction.x + mass.linear.y * direction.y * direction.y +
                           mass.angular * arm * arm;
    return 1 / maximum(response, 1e-15f);
}

Vec2 point_to_push(const State& state, const ObstacleCache& obstacles, const Hit& hit, Vec2 position) {
    const Placed& placed = hit.obstacle.placed;
    const Manifold face =
        collide(placed.piece, placed.transform, obstacles.core(), {position, {}}, 4 * obstacles.skin());
    if (face.count < 2) return hit.point;
    return nearest_on_segment(face.points[0].point, face.points[1].point, center_of(state, hit.obstacle.body));
}

void apply_impulse(State& state, Index body, Vec2 impulse, Vec2 point) {
    const Index slot = state.bodies.slot_of[body];
    if (!state.bodies.is_awake(slot)) return;
    const InverseMass& mass = state.bodies.mass[slot];
    Motion& velocity = state.bodies.velocity[slot];
    velocity.linear = within_magnitude(velocity.linear + Vec2{mass.linear.x * impulse.x, mass.linear.y * impulse.y});
    velocity.angular = clamp(velocity.angular + mass.angular * cross(point - center_of(state, body), impulse),
                             -max_magnitude, max_magnitude);
}

void push(State& state, Index body, Vec2 point, Vec2 direction, float speed, float& budget) {
    const float lacking = speed - dot(velocity_at(state, body, point), direction);
    const float impulse = clamp(lacking * mass_at(state, body, point, direction), 0.f, budget);
    if (impulse == 0) return;
    budget -= impulse;
    state.wake(body);
    apply_impulse(state, body, impulse * direction, point);
}

bool try_shove(State& state, Index pusher, Index body, Vec2 direction, float speed, float& budget) {
    constexpr std::size_t most_bodies = 128;
    const BodyArrays& bodies = state.bodies;
    Array<Index>& crowd = state.characters.crowd;
    crowd.assign(1, bodies.slot_of[body]);
    float needed = 0;
    bool jammed = false;
    for (std::size_t next = 0; next < crowd.size() && !jammed && needed <= budget; ++next) {
        const Index slot = crowd[next];
        const InverseMass& mass = bodies.mass[slot];
        jammed = bodies.links[slot].jointed || mass.linear.x == 0 || mass.linear.y == 0 || crowd.size() > most_bodies;
        needed += mass.mass() * maximum(speed - dot(bodies.velocity[slot].linear, direction), 0.f);
        state.contacts.for_each_pair_of(bodies, slot, [&](Index index, Index side) {
            const Pair& pair = state.contacts.pairs[index];
            if (!pair.has_manifold()) return;
            const RowBlock& rows = state.contacts.tables[pair.table].rows.block_of(pair.lane);
            const Index other = pair.slot[1 - side], at = pair.lane % block_width;
            if (other == bodies.slot_of[pusher]) {
                // Friction and slopes show in what it took to push in the last step.
                needed += next == 0 ? rows.total_impulse[at] : 0;
                return;
            }
            const float ahead = (side == 0 ? 1.f : -1.f) * dot(Vec2{rows.normal.x[at], rows.normal.y[at]}, direction);
            if (!bodies.links[other].dynamic || bodies.dominates(other, slot)) {
                jammed = jammed || ahead > 0.5f;
            } else if (ahead > 0.2f && std::find(crowd.begin(), crowd.end(), other) == crowd.end()) {
                crowd.push_back(other);
            }
        });
    }
    if (jammed || needed > budget) return false;
    budget -= needed;
    state.wake(body);
    return true;
}

Vec2 strongest_impact(const State& state, ObstacleCache& obstacles, const CharacterState& character, float dt) {
    const CharacterMotion& own = character.motion;
    Vec2 hardest{};
    for (const Obstacle& obstacle : obstacles.along(own.position)) {
        if (!obstacle.dynamic() || (own.ground && obstacle.body == static_cast<Index>(own.ground.body))) continue;
        const Separation apart = obstacles.gap_to(obstacle, own.position);
        if (apart.distance > state.tuning.contact_margin || !ObstacleCache::is_solid_along(obstacle, apart.normal))
            continue;
        if (obstacle.one_way() && apart.distance < 0) continue;

        const Vec2 point = point_to_push(state, obstacles, {obstacle, apart.point_a, apart.normal}, own.position);
        const float coming = dot(obstacle.motion.velocity_at(point) - own.carried, apart.normal);
        const float closing = coming - dot(own.own_velocity, apart.normal);
        // One that hardly moves is not hitting the character, but being pushed by it.
        if (coming * dt < 0.1f * obstacles.skin() || closing * dt <= maximum(apart.distance, 0)) continue;
        const float mass = mass_at(state, obstacle.body, point, apart.normal);
        const float change = closing * mass / (mass + *character.settings.mass);
        if (change > length(hardest)) hardest = change * apart.normal;
    }
    return hardest;
}

}  // namespace rigid::inline v1::detail::character
