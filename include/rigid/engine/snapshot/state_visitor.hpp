// The simulated state, field by field: what World::hash() covers and first_difference() compares.
#pragma once

#include <rigid/engine/base/state_digest.hpp>
#include <rigid/engine/snapshot/description.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/print.hpp>

namespace rigid::inline v1::detail {

/// In the order of the walk. A contact's id is its pair's index, and an input's that of its body.
enum class Part : std::uint8_t { World, Body, Collider, Joint, Contact, Input };

template <class Visitor>
class StateWalk {
public:
    StateWalk(const State& state, Visitor& visitor) : state_(state), objects_(state.objects), out_(visitor) {}

    void run() {
        settings();
        objects_.bodies.for_each([&](Index index) { body(index); });
        objects_.colliders.for_each([&](Index index) { collider(index); });
        objects_.joints.for_each([&](Index index) { joint(index); });
        for (Index index = 0; index < state_.contacts.pairs.size(); ++index) contact(index);
        inputs();
    }

private:
    void begin(Part part, std::uint64_t id) { out_.subject({static_cast<int>(part), id}); }

    void settings() {
        begin(Part::World, 0);
        for_each_setting(state_, [&](std::string_view name, const auto& value, const FieldOptions& options) {
            if (options.role != FieldRole::Label) out_.field(name, value);
        });
    }

    void body(Index index) {
        const BodyRecord& record = objects_.bodies[index];
        BodyDef now;
        for_each_field<BodyDef>([&](const auto& field) {
            if (field.options.role == FieldRole::Setting) now.*field.member = record.def.*field.member;
        });
        update_motion(state_, index, now);
        begin(Part::Body, objects_.bodies.id(index));
        visit_simulated_fields(out_, now);
        out_.field("mass", effective_mass(record), record.mass_source == MassSource::Hand);
        out_.field("time at rest", state_.bodies.quiet_time[state_.bodies.slot_of[index]]);
        out_.field("tiles", record.tiles ? digest(*record.tiles) : 0);
    }

    void collider(Index index) {
        const ColliderRecord& record = objects_.colliders[index];
        begin(Part::Collider, objects_.colliders.id(index));
        out_.field("body", record.body);
        out_.field("shape", digest(*record.shape));
        visit_simulated_fields(out_, record.def);
        out_.field("edge_materials", record.edge_materials ? digest(*record.edge_materials) : 0);
        if (!record.def.sensor) return;
        const std::optional<AreaEffect> effect = state_.areas.effect_of(ColliderId{objects_.colliders.id(index)});
        if (!effect) return out_.field("effect", false);
        std::visit([&](const auto& kind) { out_.field("effect", effect->index(), kind); }, *effect);
    }

    void joint(Index index) {
        const JointRecord& record = objects_.joints[index];
        const JointLoad load = state_.joints.load(index);
        begin(Part::Joint, objects_.joints.id(index));
        out_.field("kind", record.kind());
        out_.field("bodies", record.body[0], record.body[1]);
        out_.field("anchors", record.anchor[0], record.anchor[1]);
        out_.field("reference_angle", static_cast<float>(record.reference_angle));
        std::visit([&](const auto& kind) { visit_simulated_fields(out_, kind); }, record.settings);
        visit_simulated_fields(out_, record.def);
        out_.field("reaction_force", load.force);
        out_.field("reaction_torque", load.torque);
    }

    void contact(Index index) {
        const Pair& pair = state_.contacts.pairs[index];
        if (!pair.has_manifold()) return;
        const RowBlock& rows = state_.contacts.tables[pair.table].rows.block_of(pair.lane);
        const Index at = pair.lane % block_width;
        begin(Part::Contact, index);
        out_.field("contact pieces", pair.piece[0], pair.piece[1]);
        out_.field("contact color", pair.table);
        out_.field("contact normal", Vec2{rows.normal.x[at], rows.normal.y[at]});
        out_.field("contact impulses", rows.normal_impulse[0][at], rows.normal_impulse[1][at],
                   rows.tangent_impulse[at]);
    }

    void inputs() {
        for_each_input_list(state_, [&](std::string_view name, const auto& list, const FieldOptions&) {
            for (const auto& input : list) {
                begin(Part::Input, static_cast<std::uint64_t>(body_of(input)));
                out_.field(name, input);
            }
        });
    }

    [[nodiscard]] static BodyId body_of(const AppliedForce& input) { return input.body; }
    [[nodiscard]] static BodyId body_of(const PendingImpulse& input) { return input.applied.body; }
    [[nodiscard]] static BodyId body_of(const PendingMove& input) { return input.body; }

    [[nodiscard]] static std::uint64_t digest(const Shape& shape) {
        Hasher hasher;
        hasher.add(shape.kind(), shape.radius());
        for (const Vec2 point : shape.points()) hasher.add(point);
        for (const Points hole : shape.holes()) {
            hasher.add(hole.size());
            for (const Vec2 point : hole) hasher.add(point);
        }
        for (const Piece& ghost : shape.ghosts()) hasher.add(ghost.corners[0].point, ghost.corners[1].point);
        return hasher.value();
    }

    [[nodiscard]] static std::uint64_t digest(const std::vector<EdgeMaterial>& materials) {
        HashVisitor visitor;
        for (const EdgeMaterial& material : materials) visit_simulated_fields(visitor, material);
        return visitor.hasher.value();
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
    const ObjectStore& objects_;
    Visitor& out_;
};

}  // namespace rigid::inline v1::detail
