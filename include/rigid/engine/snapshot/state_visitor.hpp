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
        objects_.bodies.for_each([&](Index index) {
            body(index);
            if (state_.bodies.slot_of[index] != 0) motion(state_.bodies.slot_of[index]);
        });
        objects_.colliders.for_each([&](Index index) {
            collider(index);
            if (objects_.colliders[index].def.sensor) effect(ColliderId{objects_.colliders.id(index)});
        });
        objects_.joints.for_each([&](Index index) {
            joint(index);
            load(index);
        });
        for (Index index = 0; index < state_.contacts.pairs.size(); ++index) contact(index);
        inputs();
    }

    /// Covers the same as run(). It is a sum over things, so that what only edits change is hashed once.
    [[nodiscard]] static std::uint64_t hash(const State& state) {
        const auto hash_with = [&]<class Thing>(void (StateWalk::*walk)(Thing)) {
            return [&state, walk](Thing thing) {
                HashVisitor visitor;
                (StateWalk{state, visitor}.*walk)(thing);
                return visitor.hasher.value();
            };
        };
        const ObjectStore& objects = state.objects;
        const bool keep = !state.in_hook;  // An edit may be halfway through a record.
        std::uint64_t sum = objects.bodies.digest(keep, hash_with(&StateWalk::body)) +
                            objects.colliders.digest(keep, hash_with(&StateWalk::collider)) +
                            objects.joints.digest(keep, hash_with(&StateWalk::joint));
        for (Index slot = BodyArrays::first; slot < state.bodies.end(); ++slot)
            sum += hash_with(&StateWalk::motion)(slot);
        for (const Area& area : state.areas.all()) {
            if (area.find_in(objects) != no_index) sum += hash_with(&StateWalk::effect)(area.sensor);
        }
        objects.joints.for_each([&](Index index) { sum += hash_with(&StateWalk::load)(index); });
        for (Index index = 0; index < state.contacts.pairs.size(); ++index) {
            if (state.contacts.pairs[index].has_manifold()) sum += hash_with(&StateWalk::contact)(index);
        }
        HashVisitor rest;
        rest.hasher.add(sum);
        StateWalk walk{state, rest};
        walk.settings();
        walk.inputs();
        return rest.hasher.value();
    }

private:
    void begin(Part part, std::uint64_t id) { out_.subject({static_cast<int>(part), id}); }

    void settings() {
        begin(Part::World, 0);
        for_each_setting(state_, [&](std::string_view name, const auto& value, const FieldOptions& options) {
            if (options.role != FieldRole::Label) out_.field(name, value);
        });
        out_.field("particles", state_.extension ? state_.extension->digest() : 0);
    }

    void body(Index index) {
        const BodyRecord& record = objects_.bodies[index];
        BodyDef def = record.settings();
        // The record of a body that moves has its motion as it was long ago.
        if (!def.enabled || def.type == BodyType::Static) update_motion(state_, index, def);
        def.awake = false;
        begin(Part::Body, objects_.bodies.id(index));
        visit_simulated_fields(out_, def);
        out_.field("mass", effective_mass(record), record.mass_source == MassSource::Hand);
        out_.field("tiles", record.has_tiles() ? digest(*record.tiles()) : 0);
    }

    void motion(Index slot) {
        const BodyArrays& bodies = state_.bodies;
        begin(Part::Body, static_cast<std::uint64_t>(bodies.id[slot]));
        out_.field("position", bodies.frame[slot].position);
        out_.field("angle", static_cast<float>(bodies.center[slot].heading.total()));
        out_.field("velocity", bodies.velocity[slot].linear);
        out_.field("angular_velocity", bodies.velocity[slot].angular);
        out_.field("awake", bodies.is_awake(slot));
        out_.field("time at rest", bodies.quiet_time[slot]);
    }

    void collider(Index index) {
        const ColliderRecord& record = objects_.colliders[index];
        begin(Part::Collider, objects_.colliders.id(index));
        out_.field("body", record.body);
        out_.field("shape", digest(*record.shape));
        visit_simulated_fields(out_, record.def);
        out_.field("edge_materials", record.edge_materials ? digest(*record.edge_materials) : 0);
    }

    void effect(ColliderId id) {
        begin(Part::Collider, static_cast<std::uint64_t>(id));
        const std::optional<AreaEffect> effect = state_.areas.effect_of(id);
        if (!effect) return out_.field("effect", false);
        std::visit([&](const auto& kind) { out_.field("effect", effect->index(), kind); }, *effect);
    }

    void joint(Index index) {
        const JointRecord& record = objects_.joints[index];
        begin(Part::Joint, objects_.joints.id(index));
        out_.field("kind", record.kind());
        out_.field("bodies", record.body[0], record.body[1]);
        out_.field("anchors", record.anchor[0], record.anchor[1]);
        out_.field("reference_angle", static_cast<float>(record.reference_angle));
        std::visit([&](const auto& kind) { visit_simulated_fields(out_, kind); }, record.settings);
        visit_simulated_fields(out_, record.def);
    }

    void load(Index index) {
        const JointLoad load = state_.load(index);
        begin(Part::Joint, objects_.joints.id(index));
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
    [[nodiscard]] static BodyId body_of(const CharacterState& input) { return input.body; }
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
