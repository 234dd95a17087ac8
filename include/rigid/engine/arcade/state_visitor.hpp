// The model's fields by name, once, for its bytes, its hash and its differences. Their order is the format's.
#pragma once

#include <rigid/arcade/fields.hpp>
#include <rigid/engine/arcade/model.hpp>
#include <rigid/engine/base/field_bytes.hpp>
#include <rigid/engine/base/state_digest.hpp>

namespace rigid::inline v1::detail::arcade_engine {

/// A visitor that has a version reads or writes bytes.
template <class Visitor, class Def>
void visit_def(Visitor& visitor, Def& def) {
    if constexpr (requires { visitor.version; }) {
        transfer_fields(visitor, def, {FieldRole::Setting});
    } else {
        visit_simulated_fields(visitor, def);
    }
}

template <class Visitor, class AnyModel>
void visit_settings(Visitor& visitor, AnyModel& model) {
    visit_def(visitor, model.settings);
    visitor.field("step_count", model.step_count);
    visitor.field("time", model.time);
    visitor.field("layers made", model.layers_made);
}

template <class Visitor, class AnyRecord>
void visit_persistent(Visitor& visitor, AnyRecord& body) {
    visitor.field("position.x", body.shape.position.x);
    visitor.field("position.y", body.shape.position.y);
    visitor.field("velocity.x", body.velocity.x);
    visitor.field("velocity.y", body.velocity.y);
    visit_def(visitor, body.def);
    visitor.field("move_to", body.has_target, body.target.x, body.target.y);
}

template <class Visitor, class AnyRecord>
void visit_caches(Visitor& visitor, AnyRecord& body) {
    visitor.field("ground", body.ground_state, body.ground.kind, body.ground.id, body.ground.column, body.ground.row);
    visitor.field("ground normal", body.ground_normal.x, body.ground_normal.y);
    visitor.field("platform motion", body.anchor.x, body.anchor.y, body.platform_speed);
    visitor.field("previous position", body.previous.x, body.previous.y);
    visitor.field("skin", body.skin);
    visitor.field("down", body.down);
    visitor.field("blocked and touching sides", body.blocked, body.touched);
    visitor.field("crushed", body.crushed);
    visitor.field("pending edits", body.may_overlap, body.teleported, body.one_step_target);
    visitor.field("rest", body.rests_on, body.changed, body.supports[0], body.supports[1]);
}

/// The parts of a Subject. The id of a TileKind is its layer's, then 16 bits of its own.
enum Part : std::uint8_t { WorldPart, BodyPart, LayerPart, TileKindPart };

template <class Visitor>
void visit_layer(Visitor& visitor, const Layer& layer) {
    const TileGrid& grid = layer.map.grid();
    visitor.subject({LayerPart, layer.id});
    visitor.field("columns and rows", grid.columns(), grid.rows());
    visitor.field("tile_size", grid.tile_size());
    visitor.field("origin", grid.origin());
    visitor.field("kinds", grid.kind_count());
    grid.for_each(grid.cells(), [&](int column, int row, TileId id) {
        visitor.field("tile", column, row, id);
        return true;
    });
    visitor.field("tile", -1);  // The end.
    for (int id = 1; id < grid.kind_count(); ++id) {
        visitor.subject({TileKindPart, layer.id << 16U | static_cast<TileId>(id)});
        for_each_field<TileKind>([&]<class AnyField>(const AnyField& field) {
            if constexpr (!std::is_same_v<typename AnyField::Type, std::vector<Shape>>) {
                if (field.options.role == FieldRole::Setting)
                    visitor.field(field.name, grid.kind(static_cast<TileId>(id)).*field.member);
            }
        });
        const std::vector<Piece>& pieces = grid.geometry(static_cast<TileId>(id)).pieces;
        visitor.field("pieces", pieces.size());
        for (const Piece& piece : pieces) {
            visitor.field("piece", piece.corners.size(), piece.radius);
            for (const Corner& corner : piece.corners) visitor.field("corner", corner.point);
        }
    }
}

/// What hash() covers. Each count comes before what it counts, so two walks keep in step up to their first difference.
template <class Visitor>
void visit_state(Visitor& visitor, const Model& model) {
    visit_settings(visitor, model);
    visitor.field("body slots", model.slots());
    visitor.field("layers", model.layers.size());
    for (const Layer& layer : model.layers) visitor.field("layer id", layer.id);
    for (Index slot = 0; slot < model.slots(); ++slot) {
        const BodyRecord& body = model.bodies[slot];
        visitor.subject({BodyPart, slot});
        visitor.field("alive", body.alive);
        visitor.field("id", body.id);
        if (body.alive) visit_persistent(visitor, body);
    }
    for (const Layer& layer : model.layers) visit_layer(visitor, layer);
    // Last, as a difference in these mostly follows from another.
    for (Index slot = 0; slot < model.slots(); ++slot) {
        visitor.subject({BodyPart, slot});
        if (model.bodies[slot].alive) visit_caches(visitor, model.bodies[slot]);
    }
    visitor.subject({WorldPart});
    visitor.field("free slots", model.free_slots.size());
    for (const Index slot : model.free_slots) visitor.field("free slot", slot);
}

}  // namespace rigid::inline v1::detail::arcade_engine
