#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/inputs.hpp>
#include <rigid/engine/world/reporting.hpp>

namespace rigid::inline v1::detail {
namespace {

Motion permitted(const BodyRecord& body, Motion velocity) {
    const CompactBodyDef& def = body.def;
    if (def.type == BodyType::Static) return {};
    const bool dynamic = def.type == BodyType::Dynamic;
    if (dynamic && def.locks.x) velocity.linear.x = 0;
    if (dynamic && def.locks.y) velocity.linear.y = 0;
    if (def.fixed_rotation || (dynamic && body.mass_source == MassSource::Hand && body.mass.inertia == 0))
        velocity.angular = 0;
    return velocity;
}

/// A step leaves a body at its limit but for rounding, and that must count as no change.
Motion within_speed_limit(const BodyRecord& body, Motion velocity) {
    if (body.max_speed() == unlimited || body.def.type != BodyType::Dynamic) return velocity;
    const float speed = length(velocity.linear);
    if (0.99999f * speed > body.max_speed()) velocity.linear *= body.max_speed() / speed;
    return velocity;
}

void store_pose(BodyRecord& body, Pose pose) {
    body.set_pose({clamp(pose.position, supported_range.min, supported_range.max), pose.angle});
}

void place_body_slot(BodyArrays& bodies, Index slot, Pose pose) {
    // The frame follows the heading, as it will after each step. For a huge angle the two would round differently.
    const Heading heading = Heading::of(static_cast<double>(pose.angle));
    bodies.frame[slot] = to_transform({pose.position, heading.angle});
    bodies.center[slot] = {transform_point(bodies.frame[slot], bodies.form[slot].local_center), heading};
    bodies.previous[slot] = bodies.center[slot];
    bodies.forget_drift(slot);
    bodies.slack[slot] = 0;
}

SleepRule sleep_rule_of(const State& state, const BodyRecord& body) {
    const CompactBodyDef& def = body.def;
    const SleepThresholds own = body.sleep_thresholds();
    const Tuning& tuning = state.tuning;
    const float time = def.allow_sleep && state.def.allow_sleep ? own.time.value_or(tuning.time_to_sleep) : unlimited;
    if (def.type == BodyType::Kinematic) return {.time = time};  // However slowly it was told to move, it must.
    const float linear = own.linear.value_or(tuning.sleep_linear);
    return {linear * linear, own.angular.value_or(tuning.sleep_angular), time};
}

void leave_simulation(State& state, Index body) {
    state.contacts.for_each_pair_of_body(state.objects, state.bodies, body,
                                         [&](Index pair, Index) { drop_pair(state, pair); });
    state.objects.for_each_joint(body, [&](Index joint) {
        wake_joint(state, joint);
        state.joints.remove(state.bodies, joint);
    });
    state.objects.for_each_piece_of_body(body, [&](Index piece) { state.broadphase.remove(piece); });
    if (state.bodies.slot_of[body] == 0) return;
    cancel_target(state, body);
    remove_body_slot(state.graph(), body);
}

}  // namespace

Index add_body(State& state, const BodyDef& def) {
    BodyRecord record{.mass = {.mass = nominal_mass(state.def)}};
    record.assign(def);
    const Motion velocity = within_speed_limit(record, permitted(record, {def.velocity, def.angular_velocity}));
    record.set_velocity(velocity.linear, velocity.angular);
    grow_to(state.bodies.slot_of, state.objects.bodies.end() + 1);
    const Index body = state.objects.bodies.add(std::move(record));
    state.names.add(def.name, body);
    if (def.enabled) put_in(state, body, def.awake);
    return body;
}

void remove_body(State& state, Index body) {
    ObjectStore& objects = state.objects;
    if (objects.bodies[body].def.enabled) leave_simulation(state, body);
    state.events.freeze(objects);
    state.listeners->body_removed(objects.bodies.id(body));
    if (const TileRecord* tiles = objects.bodies[body].tiles()) {
        for (std::size_t id = tiles->colliders.size(); --id > 0;) {
            objects.remove_pieces(tiles->colliders[id]);
            objects.colliders.remove(tiles->colliders[id]);
        }
    }
    while (objects.bodies[body].last_piece != no_index) {
        const Index collider = objects.pieces[objects.bodies[body].last_piece].collider;
        objects.remove_pieces(collider);
        objects.colliders.remove(collider);
    }
    while (objects.bodies[body].first_joint != no_index) remove_joint(state, objects.bodies[body].first_joint);
    state.characters.forget(body);
    state.names.remove(objects.bodies[body].name(), body);
    objects.bodies.remove(body);
}

void put_in(State& state, Index body, bool awake) {
    const BodyRecord& record = state.objects.bodies[body];
    const CompactBodyDef& def = record.def;
    if (def.type != BodyType::Static) {
        BodyArrays& bodies = state.bodies;
        const Index slot = add_body_slot(state.graph(), body);
        bodies.form[slot].local_center = effective_mass(record).center;
        place_body_slot(bodies, slot, record.pose());
        bodies.velocity[slot] = {def.velocity, def.angular_velocity};
        bodies.links[slot].fresh = bodies.links[slot].reshaped = true;
        state.fresh.push_back(body);
        state.reshaped.push_back(body);
        apply_settings(state, body);

        const bool driven = def.type == BodyType::Kinematic && (def.velocity != Vec2{} || def.angular_velocity != 0);
        if (awake || driven || bodies.sleep_rule[slot].time == unlimited) state.wake(body);
    }
    state.objects.for_each_piece_of_body(body, [&](Index piece) { insert_proxy(state, piece); });
    state.objects.for_each_joint(body, [&](Index joint) {
        state.joints.add(state.objects, state.bodies, joint);
        wake_joint(state, joint);
    });
    flush_if_many(state);
}

void take_out(State& state, Index body) {
    if (state.bodies.slot_of[body] != 0) {
        BodyRecord& record = state.objects.bodies.edit(body);
        store_pose(record, pose_of(state, body));
        const Motion velocity = velocity_of(state, body);
        record.set_velocity(velocity.linear, velocity.angular);
    }
    leave_simulation(state, body);
}

void set_enabled(State& state, Index body, bool enabled) {
    state.objects.bodies.edit(body).def.enabled = enabled;
    enabled ? put_in(state, body, true) : take_out(state, body);
}

Pose pose_of(const State& state, Index body) {
    const Index slot = state.bodies.slot_of[body];
    if (slot == 0) return state.objects.bodies[body].pose();
    return {state.bodies.frame[slot].position, static_cast<float>(state.bodies.center[slot].heading.total())};
}

Pose interpolated_pose(const State& state, Index body) {
    const BodyArrays& bodies = state.bodies;
    const Index slot = bodies.slot_of[body];
    const float alpha = state.clock.alpha;
    if (!bodies.is_awake(slot) || alpha == 1) return pose_of(state, body);
    // The centre of mass is what moves in a straight line.
    const Sweep sweep = sweep_of(bodies, slot);
    if (sweep.translation == Vec2{} && sweep.turn == 0) return pose_of(state, body);
    return {
        sweep.local_center == Vec2{} ? sweep.center + alpha * sweep.translation : transform_at(sweep, alpha).position,
        static_cast<float>(bodies.previous[slot].heading.total() + static_cast<double>(alpha * sweep.turn))};
}

Vec2 center_of(const State& state, Index body) {
    if (const Index slot = state.bodies.slot_of[body]; slot != 0) return state.bodies.center[slot].position;
    return transform_point(state.objects.bodies[body].frame, effective_mass(state.objects.bodies[body]).center);
}

void update_motion(const State& state, Index body, BodyDef& def) {
    const Pose pose = pose_of(state, body);
    const Motion velocity = velocity_of(state, body);
    def.position = pose.position;
    def.angle = pose.angle;
    def.velocity = velocity.linear;
    def.angular_velocity = velocity.angular;
    def.awake = state.bodies.is_awake(state.bodies.slot_of[body]);
}

Motion allowed_velocity(const State& state, Index body, const Motion& velocity) {
    const IeeeScope ieee;
    const BodyRecord& record = state.objects.bodies[body];
    return within_speed_limit(record, permitted(record, velocity));
}

void teleport(State& state, Index body, Pose pose) {
    const bool enabled = state.objects.bodies[body].def.enabled;
    keep_touches_of_body(state, body);
    note_teleport(state, body);
    if (enabled) wake_around(state, body);
    if (const Index slot = state.bodies.slot_of[body]; slot != 0) {
        place_body_slot(state.bodies, slot, pose);
    } else {
        store_pose(state.objects.bodies.edit(body), pose);
    }
    if (!enabled) return;
    state.objects.for_each_joint(body, [&](Index joint) { state.joints.refresh(state.objects, state.bodies, joint); });
    state.objects.for_each_piece_of_body(body, [&](Index piece) { move_proxy(state, piece); });
    state.contacts.for_each_pair_of_body(state.objects, state.bodies, body, [&](Index index, Index) {
        // What is left behind is no longer of its island, should it be put to sleep before the next step.
        const Pair& pair = state.contacts.pairs[index];
        if (pair.touching() && !overlaps(state.broadphase.box(pair.piece[0]), state.broadphase.box(pair.piece[1])))
            end_touch(state, index);
        state.contacts.invalidate(state.bodies, index);
    });
    flush_if_many(state);
}

void note_teleport(State& state, Index body) {
    Array<BodyId>& teleported = state.events.teleported;
    const BodyId id{state.objects.bodies.id(body)};
    if (body != ground_body && (teleported.empty() || teleported.back() != id)) teleported.push_back(id);
}

Motion gravity_on(const State& state, const CompactBodyDef& def) {
    if (def.type != BodyType::Dynamic) return {};
    const Vec2 gravity = def.gravity_scale * state.def.gravity;
    return {{def.locks.x ? 0 : gravity.x, def.locks.y ? 0 : gravity.y}};
}

void apply_settings(State& state, Index body) {
    BodyArrays& bodies = state.bodies;
    const Index slot = bodies.slot_of[body];
    if (slot == 0) return;
    const BodyRecord& record = state.objects.bodies[body];
    const CompactBodyDef& def = record.def;

    Links& links = bodies.links[slot];
    links.first_piece = record.first_piece;
    links.dynamic = def.type == BodyType::Dynamic;
    links.jointed = record.joint_count > 0;
    links.bullet = def.bullet && links.dynamic;
    bodies.list_as(body, !links.dynamic, links.bullet);
    if (links.jointed && links.dominance != def.dominance) state.joints.changed = true;
    links.dominance = def.dominance;
    bodies.any_dominance = bodies.any_dominance || def.dominance != 0;
    bodies.max_speed[slot] = minimum(record.max_speed(), state.tuning.max_speed);
    bodies.sleep_rule[slot] = sleep_rule_of(state, record);
    bodies.acceleration[slot] = gravity_on(state, def);
    bodies.velocity[slot] = permitted(record, bodies.velocity[slot]);
    if (!links.dynamic) return;

    const MassData mass = effective_mass(record);
    bodies.mass[slot] = {{def.locks.x ? 0 : 1 / mass.mass, def.locks.y ? 0 : 1 / mass.mass},
                         mass.inertia > 1e-30f ? 1 / mass.inertia : 0,
                         square_root(mass.mass)};
    const float drag = def.linear_damping + state.tuning.linear_damping;
    bodies.damping[slot] = {{drag, drag}, def.angular_damping + state.tuning.angular_damping};
}

void wake_around(State& state, Index body) {
    state.wake(body);
    if (state.bodies.slot_of[body] != 0) return;  // Its island has woken with it.
    state.contacts.for_each_pair_of_body(state.objects, state.bodies, body,
                                         [&](Index pair, Index) { wake_pair(state, pair); });
    state.objects.for_each_joint(body, [&](Index joint) { wake_joint(state, joint); });
}

}  // namespace rigid::inline v1::detail
