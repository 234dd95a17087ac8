// The simulated state, field by field: what World::hash() covers and first_difference() compares.
//
// A surveyor is told subject(part, id) as each thing begins, and field(name, values...) for each of its fields.
#pragma once

#include <rigid/detail/bit_cast.hpp>

#include "world/edits.hpp"

namespace rigid::inline v1::detail {

/// In the order of the survey. A contact's id is its pair's index, and an input's its place in the queue.
enum class Part : std::uint8_t { World, Body, Collider, Joint, Contact, Input };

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
    void mix(float value) { mix(value == 0 ? 0u : detail::bit_cast<std::uint32_t>(value)); }
    void mix(Vec2 value) { add(value.x, value.y); }
    void mix(const std::optional<float>& value) { add(value.has_value(), value.value_or(0)); }

    std::uint64_t state_ = 0x6a09e667f3bcc908u;
};

template <class Surveyor>
class Survey {
public:
    Survey(const State& state, Surveyor& surveyor) : state_(state), catalog_(state.catalog), out_(surveyor) {}

    void run() {
        settings();
        catalog_.bodies.for_each([&](Index index) { body(index); });
        catalog_.colliders.for_each([&](Index index) { collider(index); });
        catalog_.joints.for_each([&](Index index) { joint(index); });
        for (Index index = 0; index < state_.contacts.pairs.size(); ++index) contact(index);
        inputs();
    }

private:
    void settings() {
        const WorldDef& def = state_.def;
        const Tuning& t = state_.tuning;
        out_.subject(Part::World, 0);
        out_.field("step_count", state_.step_count);
        out_.field("gravity", def.gravity);
        out_.field("hz", def.hz);
        out_.field("allow_sleep", def.allow_sleep);
        out_.field("continuous", def.continuous);
        out_.field("tuning", t.substeps, t.velocity_iterations, t.position_iterations, t.warm_starting, t.baumgarte,
                   t.max_correction, t.slop, t.contact_margin, t.restitution_threshold, t.hit_threshold, t.max_speed,
                   t.sleep_linear, t.sleep_angular, t.time_to_sleep, t.linear_damping, t.angular_damping,
                   t.friction_combine, t.restitution_combine);
    }

    void body(Index index) {
        const BodyRecord& record = catalog_.bodies[index];
        const BodyDef& def = record.def;
        const MassData mass = effective_mass(record);
        const Pose pose = pose_of(state_, index);
        const Motion velocity = velocity_of(state_, index);
        const Index slot = state_.movers.slot_of[index];
        out_.subject(Part::Body, catalog_.bodies.id(index));
        out_.field("type", def.type);
        out_.field("enabled", def.enabled);
        out_.field("position", pose.position);
        out_.field("angle", pose.angle);
        out_.field("velocity", velocity.linear);
        out_.field("angular_velocity", velocity.angular);
        out_.field("mass", mass.mass, mass.center, mass.inertia, record.mass_source == MassSource::Hand);
        out_.field("linear_damping", def.linear_damping);
        out_.field("angular_damping", def.angular_damping);
        out_.field("gravity_scale", def.gravity_scale);
        out_.field("fixed_rotation", def.fixed_rotation);
        out_.field("bullet", def.bullet);
        out_.field("allow_sleep", def.allow_sleep);
        out_.field("locks", def.locks.x, def.locks.y);
        out_.field("sleep_thresholds", def.sleep_thresholds.linear, def.sleep_thresholds.angular,
                   def.sleep_thresholds.time);
        out_.field("awake", state_.movers.is_awake(slot));
        out_.field("time at rest", state_.movers.quiet_time[slot]);
        out_.field("tiles", record.tiles ? digest(*record.tiles) : 0);
    }

    void collider(Index index) {
        const ColliderRecord& record = catalog_.colliders[index];
        const ColliderDef& def = record.def;
        out_.subject(Part::Collider, catalog_.colliders.id(index));
        out_.field("body", record.body);
        out_.field("shape", digest(*record.shape));
        out_.field("density", def.density);
        out_.field("friction", def.friction);
        out_.field("restitution", def.restitution);
        out_.field("rolling_resistance", def.rolling_resistance);
        out_.field("surface_speed", def.surface_speed);
        out_.field("filter", def.filter.category, def.filter.mask, def.filter.group);
        out_.field("sensor", def.sensor);
        out_.field("one_way", def.one_way);
        out_.field("events", def.events);
        if (def.sensor) effect(state_.areas.effect_of(ColliderId{catalog_.colliders.id(index)}));
    }

    void effect(const std::optional<AreaEffect>& any) {
        if (!any) return out_.field("effect", 0);
        if (const auto* wind = std::get_if<Wind>(&*any)) out_.field("effect", 1, wind->velocity, wind->drag);
        if (const auto* well = std::get_if<RadialGravity>(&*any))
            out_.field("effect", 2, well->acceleration, well->surface_radius, well->center);
        if (const auto* water = std::get_if<Water>(&*any))
            out_.field("effect", 3, water->density, water->linear_drag, water->angular_drag, water->flow);
    }

    void joint(Index index) {
        const JointRecord& record = catalog_.joints[index];
        const JointLoad load = state_.joints.load(index);
        out_.subject(Part::Joint, catalog_.joints.id(index));
        out_.field("kind", record.kind);
        out_.field("bodies", record.body[0], record.body[1]);
        out_.field("anchors", record.anchor[0], record.anchor[1]);
        out_.field("reference_angle", static_cast<float>(record.reference_angle));
        out_.field("axis", record.axis);
        out_.field("offset", record.offset);
        out_.field("pulleys", record.pulley[0], record.pulley[1]);
        out_.field("ratio", record.ratio);
        for (const Drive& drive : {record.angular, record.linear}) {
            out_.field("limits", drive.limits.lower, drive.limits.upper);
            out_.field("spring", drive.spring.hz, drive.spring.damping_ratio);
            out_.field("target", drive.target);
            out_.field("motor", drive.motor.speed, drive.motor.max_force);
        }
        out_.field("enabled", record.def.enabled);
        out_.field("collide_connected", record.def.collide_connected);
        out_.field("break_force", record.def.break_force);
        out_.field("break_torque", record.def.break_torque);
        out_.field("reaction_force", load.force);
        out_.field("reaction_torque", load.torque);
    }

    void contact(Index index) {
        const Pair& pair = state_.contacts.pairs[index];
        if (!pair.has_manifold()) return;
        const RowBlock& rows = state_.contacts.tables[pair.table].rows.block_of(pair.lane);
        const Index at = pair.lane % block_width;
        out_.subject(Part::Contact, index);
        out_.field("contact pieces", pair.piece[0], pair.piece[1]);
        out_.field("contact color", pair.table);
        out_.field("contact normal", Vec2{rows.normal.x[at], rows.normal.y[at]});
        out_.field("contact impulses", rows.normal_impulse[0][at], rows.normal_impulse[1][at],
                   rows.tangent_impulse[at]);
    }

    void inputs() {
        std::uint64_t place = 0;
        const auto input = [&](std::string_view name, BodyId body, Vec2 linear, float angular) {
            out_.subject(Part::Input, place++);
            out_.field(name, body, linear, angular);
        };
        for (const auto* forces : {&state_.call_forces, &state_.step_forces}) {
            for (const AppliedForce& applied : *forces)
                input("applied force", applied.body, applied.force, applied.torque);
        }
        for (const PendingMove& target : state_.targets)
            input("move_to", target.body, target.pose.position, target.pose.angle);
    }

    [[nodiscard]] static std::uint64_t digest(const Shape& shape) {
        Hasher hasher;
        hasher.add(shape.kind(), shape.radius());
        for (const Vec2 point : shape.points()) hasher.add(point);
        for (const Piece& ghost : shape.ghosts()) hasher.add(ghost.corners[0].point, ghost.corners[1].point);
        return hasher.value();
    }

    [[nodiscard]] static std::uint64_t digest(const TileRecord& tiles) {
        const TileGrid& grid = tiles.grid;
        Hasher hasher;
        hasher.add(grid.columns(), grid.rows(), grid.tile_size(), grid.origin(), tiles.y_axis, tiles.fingerprint);
        for (int id = 1; id < grid.kind_count(); ++id) {
            const std::vector<Shape>& shapes = grid.geometry(static_cast<TileId>(id)).shapes;
            hasher.add(shapes.size(), grid.kind(static_cast<TileId>(id)).one_way);
            for (const Shape& shape : shapes) hasher.add(digest(shape));
        }
        return hasher.value();
    }

    const State& state_;
    const Catalog& catalog_;
    Surveyor& out_;
};

}  // namespace rigid::inline v1::detail
