// All that a PhysicsWorld owns, and the edits that keep its parts in agreement.
#pragma once

#include <rigid/arcade/physics_world.hpp>
#include <rigid/engine/arcade/depenetration.hpp>
#include <rigid/engine/arcade/move_solver.hpp>
#include <rigid/engine/arcade/touches.hpp>
#include <rigid/engine/base/world_base.hpp>

namespace rigid::inline v1::detail::arcade_engine {

struct Engine : WorldBase {
    explicit Engine(const PhysicsWorldDef& def) : WorldBase(def.memory), space(def.cell_size, memory) {
        is_arcade = true;
        model.settings = def;
    }

    PhysicsWorld* owner = nullptr;
    Space space;
    Model& model = space.model;
    ContactRecorder recorder{memory};
    MoveSolver move_solver{space, recorder, memory};
    Depenetration depenetration{space, move_solver, recorder, memory};
    TouchFinder finder{space, memory};
    Array<std::uint64_t> moved_now{memory};  ///< In the last step.
    bool has_targets = false;

    /// After a change to tiles or to the bounds.
    void level_changed() {
        space.tiles_changed();
        finder.forget_all();
    }

    /// Something solid may have appeared there.
    void flag_overlaps(const DAabb& area) {
        space.hash.for_each(area, [&](Index index) {
            BodyRecord& body = model.bodies[index];
            if (body.collides && body.shape.box().grown(2 * body.skin).meets(area)) body.may_overlap = true;
        });
    }

    /// After a change that any body might feel.
    void wake_all() {
        for (BodyRecord& body : model.bodies) body.rests_on = 0;
    }

    /// After a change to where a body is or to what it meets.
    void placed(Index index) {
        BodyRecord& body = model.bodies[index];
        body.update();
        space.update_proxy(index);
        finder.forget(index);
        if (!body.collides) body.leave_ground();
        body.may_overlap = body.collides;
        body.changed = true;
        if (body.active && !body.dynamic() && !body.def.sensor) flag_overlaps(body.shape.box());
    }

    Index add(const ArcadeBodyDef& def) {
        if (model.free_slots.empty()) {
            model.free_slots.push_back(model.slots());
            model.bodies.push_back({.id = id_of(model.slots(), 0)});
        }
        const Index index = model.free_slots.back();
        model.free_slots.pop_back();
        BodyRecord& body = model.bodies[index];
        body = {.id = body.id,
                .alive = true,
                .shape = {to_double(def.position)},
                .previous = to_double(def.position),
                .def = def};
        if (def.type != BodyType::Static) body.velocity = to_double(def.velocity);
        body.def.position = body.def.velocity = {};
        placed(index);
        return index;
    }

    void remove(Index index) {
        BodyRecord& body = model.bodies[index];
        listeners->body_removed(body.id);
        const auto generation = static_cast<std::uint32_t>(body.id + 1);
        body = {.id = id_of(index, generation)};
        if (generation != 0) model.free_slots.push_back(index);  // A slot that has used up its ids retires.
        space.update_proxy(index);
    }

    /// Before a change to these cells, or to their kinds.
    void cells_changed(const TileGrid& grid, TileRect cells) {
        level_changed();
        const TileRect edited = grid.clipped(cells);
        // A change to a kind may lengthen its reach.
        const double spare = edited == grid.cells() ? max_tile_overhang * longer_side(to_double(grid.tile_size())) : 0;
        if (edited.columns > 0) flag_overlaps(reach_of(grid, edited).grown(spare));
    }

    void restore(const Model& saved) {
        model = saved;
        model.settings.cell_size = space.hash.cell_size();
        model.settings.memory = memory;
        for (BodyRecord& body : model.bodies) body.pushed_by = 0;  // The serials may be another world's.
        level_changed();
        space.hash.truncate(model.slots());
        for (Index index = 0; index < model.slots(); ++index) space.update_proxy(index);
        has_targets = true;
    }
};

}  // namespace rigid::inline v1::detail::arcade_engine
