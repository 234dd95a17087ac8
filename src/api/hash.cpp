#include <rigid/world.hpp>

#include "world/edits.hpp"
#include "world/handles.hpp"

#include <bit>

namespace rigid::inline v1 {

using detail::block_width;
using detail::Index;
using detail::State;

namespace {

class Hasher {
public:
    template <class... Values>
    void add(const Values&... values) {
        (mix(values), ...);
    }
    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    void mix(T value) {
        state_ = (state_ ^ static_cast<std::uint64_t>(value)) * 0x9e3779b97f4a7c15u;
        state_ ^= state_ >> 29;
    }
    // The sign of a zero can differ between SIMD widths, and nothing depends on it.
    void mix(float value) { mix(value == 0 ? 0u : std::bit_cast<std::uint32_t>(value)); }
    void mix(Vec2 value) { add(value.x, value.y); }
    void mix(const std::optional<float>& value) { add(value.has_value(), value.value_or(0)); }

    std::uint64_t state_ = 0x6a09e667f3bcc908u;
};

void add_settings(Hasher& hasher, const State& state) {
    const Tuning& t = state.tuning;
    hasher.add(state.def.gravity, state.def.hz, state.def.allow_sleep, state.def.continuous, state.step_count);
    hasher.add(t.substeps, t.velocity_iterations, t.position_iterations, t.warm_starting, t.baumgarte, t.max_correction,
               t.slop, t.contact_margin, t.restitution_threshold, t.hit_threshold, t.max_speed, t.sleep_linear,
               t.sleep_angular, t.time_to_sleep, t.linear_damping, t.angular_damping, t.friction_combine,
               t.restitution_combine);
    for (const auto* forces : {&state.call_forces, &state.step_forces}) {
        for (const detail::AppliedForce& applied : *forces) hasher.add(applied.body, applied.force, applied.torque);
    }
    for (const detail::MoveTarget& target : state.targets)
        hasher.add(target.body, target.pose.position, target.pose.angle);
}

void add_shape(Hasher& hasher, const Shape& shape) {
    hasher.add(shape.kind(), shape.radius());
    for (const Vec2 point : shape.points()) hasher.add(point);
    for (const Piece& ghost : shape.ghosts()) hasher.add(ghost.corners[0].point, ghost.corners[1].point);
}

void add_tiles(Hasher& hasher, const detail::TileRecord& tiles) {
    const TileGrid& grid = tiles.grid;
    hasher.add(grid.columns(), grid.rows(), grid.tile_size(), grid.origin(), tiles.y_axis, tiles.fingerprint);
    for (int id = 1; id < grid.kind_count(); ++id) {
        const std::vector<Shape>& shapes = grid.geometry(static_cast<TileId>(id)).shapes;
        hasher.add(shapes.size(), grid.kind(static_cast<TileId>(id)).one_way);
        for (const Shape& shape : shapes) add_shape(hasher, shape);
    }
}

void add_body(Hasher& hasher, const State& state, Index body) {
    const detail::BodyRecord& record = state.catalog.bodies[body];
    const BodyDef& def = record.def;
    const MassData mass = effective_mass(record);
    const Pose pose = pose_of(state, body);
    const detail::Motion velocity = velocity_of(state, body);
    const Index slot = state.movers.slot_of[body];
    hasher.add(state.catalog.bodies.id(body), pose.position, pose.angle, velocity.linear, velocity.angular, mass.mass,
               mass.center, mass.inertia, state.movers.is_awake(slot), state.movers.quiet_time[slot]);
    hasher.add(def.type, def.enabled, def.linear_damping, def.angular_damping, def.gravity_scale, def.fixed_rotation,
               def.bullet, def.allow_sleep, def.locks.x, def.locks.y, def.sleep_thresholds.linear,
               def.sleep_thresholds.angular, def.sleep_thresholds.time, record.mass_source == detail::MassSource::Hand);
    if (record.tiles) add_tiles(hasher, *record.tiles);
}

void add_collider(Hasher& hasher, const State& state, Index collider) {
    const detail::ColliderRecord& record = state.catalog.colliders[collider];
    const ColliderDef& def = record.def;
    hasher.add(state.catalog.colliders.id(collider), record.body, def.density, def.friction, def.restitution,
               def.rolling_resistance, def.surface_speed, def.filter.category, def.filter.mask, def.filter.group,
               def.sensor, def.one_way, def.events);
    add_shape(hasher, *record.shape);
}

void add_area(Hasher& hasher, const detail::Area& area) {
    hasher.add(area.sensor, area.effect.index());
    if (const auto* wind = std::get_if<Wind>(&area.effect)) hasher.add(wind->velocity, wind->drag);
    if (const auto* well = std::get_if<RadialGravity>(&area.effect))
        hasher.add(well->acceleration, well->surface_radius, well->center);
    if (const auto* water = std::get_if<Water>(&area.effect))
        hasher.add(water->density, water->linear_drag, water->angular_drag, water->flow);
}

void add_joint(Hasher& hasher, const State& state, Index joint) {
    const detail::JointRecord& record = state.catalog.joints[joint];
    const detail::JointLoad load = state.joints.load(joint);
    hasher.add(state.catalog.joints.id(joint), record.kind, record.body[0], record.body[1], record.anchor[0],
               record.anchor[1], static_cast<float>(record.reference_angle), record.axis, record.offset,
               record.pulley[0], record.pulley[1], record.ratio, record.def.enabled, record.def.collide_connected,
               record.def.break_force, record.def.break_torque, load.force, load.torque);
    for (const detail::Drive& drive : {record.angular, record.linear}) {
        hasher.add(drive.limits.lower, drive.limits.upper, drive.spring.hz, drive.spring.damping_ratio, drive.target,
                   drive.motor.speed, drive.motor.max_force);
    }
}

void add_contact(Hasher& hasher, const State& state, const detail::Pair& pair) {
    const detail::RowBlock& rows = state.contacts.tables[pair.table].rows.block_of(pair.lane);
    const Index at = pair.lane % block_width;
    hasher.add(pair.piece[0], pair.piece[1], pair.table, rows.normal.x[at], rows.normal.y[at],
               rows.normal_impulse[0][at], rows.normal_impulse[1][at], rows.tangent_impulse[at]);
}

}  // namespace

std::uint64_t World::hash() const {
    const State& state = detail::WorldCall{*this, "World::hash"}.state;
    Hasher hasher;
    add_settings(hasher, state);
    state.catalog.bodies.for_each([&](Index body) { add_body(hasher, state, body); });
    state.catalog.colliders.for_each([&](Index collider) { add_collider(hasher, state, collider); });
    for (const detail::Area& area : state.areas.all()) {
        if (area.find_in(state.catalog) != detail::no_index) add_area(hasher, area);
    }
    state.catalog.joints.for_each([&](Index joint) { add_joint(hasher, state, joint); });
    for (const detail::Pair& pair : state.contacts.pairs) {
        if (pair.has_manifold()) add_contact(hasher, state, pair);
    }
    return hasher.value();
}

}  // namespace rigid::inline v1
