#pragma once

#include <rigid/engine/arcade/spatial_hash.hpp>
#include <rigid/engine/arcade/tiles.hpp>

namespace rigid::inline v1::detail::arcade_engine {

/// A body, one piece of a tile, or a side of the bounds, as some body meets it.
struct Obstacle {
    Ref ref{};
    Minkowski sum{};
    const BodyRecord* body = nullptr;
    const TileKind* kind = nullptr;

    [[nodiscard]] bool sensor() const {
        return body != nullptr ? body->def.sensor : kind != nullptr && kind->sensor.value_or(false);
    }
    [[nodiscard]] bool one_way() const {
        return body != nullptr ? body->def.one_way : kind != nullptr && kind->one_way;
    }
    [[nodiscard]] bool dynamic() const { return body != nullptr && body->dynamic(); }
    [[nodiscard]] bool stationary() const { return body == nullptr || body->def.type == BodyType::Static; }
};

/// The model, and what finds things in it. Each active body, with twice its skin, lies within its box in the hash.
class Space {
public:
    Space(float cell_size, Memory* memory) : model(memory), hash(cell_size, memory) {}

    Model model;
    SpatialHash hash;

    /// After a body was added, removed or edited.
    void update_proxy(Index index) {
        const BodyRecord& body = model.bodies[index];
        if (!body.active) return hash.remove(index);
        if (index >= hash.slots() || !is_covered(index)) set_box(index, body.shape.box(), {});
    }
    void tiles_changed() { tile_version_ += 2; }

    void move(Index index, DVec2 by) {
        BodyRecord& body = model.bodies[index];
        body.shape.position += by;
        body.changed = true;
        body.rests_on = 0;
        if (!is_covered(index)) set_box(index, body.shape.box(), by);
    }

    /// Makes a body's box hold an area.
    void cover(Index index, const DAabb& area, DVec2 heading = {}) {
        if (!hash.box(index).holds(area)) set_box(index, area, heading);
    }

    /// Visits, in any order, what a body's filter meets in an area, sensors too.
    template <class Visit>
    void for_each_obstacle(Index index, const DAabb& area, Visit visit) {
        for_each_body(index, area, visit);
        for_each_bound(index, area, visit);
        if (!may_meet_tiles(index, area)) return;
        for (const Layer& layer : model.layers)
            for_each_tile(layer, area, [&](const PlacedTile& tile) { offer(model.bodies[index], tile, visit); });
    }

    /// The same along a body's motion, as far as `limit`; see for_each_tile_along.
    template <class Visit>
    void for_each_obstacle_along(Index index, DVec2 motion, const double& limit, Visit visit) {
        const BodyRecord& body = model.bodies[index];
        const DAabb start = body.shape.box(), area = start.swept(motion);
        if (longer_side(motion) < 2 * body.thickness()) cover(index, area, motion);
        for_each_body(index, area, visit);
        for_each_bound(index, area, visit);
        if (!may_meet_tiles(index, area)) return;
        for (const Layer& layer : model.layers)
            for_each_tile_along(layer, start, motion, limit, [&](const PlacedTile& tile) { offer(body, tile, visit); });
    }

    template <class Visit>
    void for_each_body(Index index, const DAabb& area, Visit&& visit) {
        const BodyRecord& body = model.bodies[index];
        hash.for_each_near(index, area, [&](Index slot) { offer(body, model.bodies[slot], area, visit); });
    }

    /// As for_each_obstacle, but slower, as it neither uses nor keeps what each body remembers.
    template <class Visit>
    void for_each_obstacle_uncached(Index index, const DAabb& area, Visit visit) const {
        const BodyRecord& body = model.bodies[index];
        hash.for_each(area, [&](Index slot) {
            if (slot != index) offer(body, model.bodies[slot], area, visit);
        });
        for_each_bound(index, area, visit);
        for (const Layer& layer : model.layers)
            for_each_tile(layer, area, [&](const PlacedTile& tile) { offer(body, tile, visit); });
    }

private:
    template <class Visit>
    static void offer(const BodyRecord& body, const BodyRecord& other, const DAabb& area, Visit& visit) {
        if (other.shape.box().meets(area) && other.active && can_meet(body.def.filter, other.def.filter))
            visit(Obstacle{other.ref(), minkowski_sum(other.shape, body.shape), &other});
    }

    [[nodiscard]] bool is_covered(Index index) const {
        const BodyRecord& body = model.bodies[index];
        return hash.box(index).holds(body.shape.box().grown(body.thickness() / 8));
    }

    void set_box(Index index, const DAabb& area, DVec2 heading) {
        const double size = model.bodies[index].thickness();
        hash.set_box(index, area.grown(size / 3).swept(within(3 * heading, {2 * size, 2 * size})));
    }

    template <class Visit>
    static void offer(const BodyRecord& body, const PlacedTile& tile, Visit& visit) {
        if (!can_meet(body.def.filter, tile.filter())) return;
        tile.for_each_sum(body.shape,
                          [&](const Minkowski& sum) { visit(Obstacle{tile.ref, sum, nullptr, tile.kind}); });
    }

    /// Each side is a box, which lies outside and reaches well past the corners.
    template <class Visit>
    void for_each_bound(Index index, const DAabb& area, Visit& visit) const {
        const BodyRecord& body = model.bodies[index];
        if (!model.settings.bounds || !body.def.bounded || !body.collides) return;
        const DAabb room = to_double(*model.settings.bounds);
        if (room.grown(-body.skin).holds(area)) return;
        const DVec2 size = room.high - room.low;
        for (std::size_t side = 0; side < axis_directions.size(); ++side) {
            const DVec2 out{axis_directions[side].x * size.x, axis_directions[side].y * size.y};
            const Primitive wall{0.5 * (room.low + room.high) + 1.5 * out, size};
            if (wall.box().meets(area)) visit(Obstacle{{Kind::Bounds, side}, minkowski_sum(wall, body.shape)});
        }
    }

    /// Remembers, in the low bit of the hash's note, whether the body's box holds any tile.
    [[nodiscard]] bool may_meet_tiles(Index index, const DAabb& area) {
        if (!hash.box(index).holds(area)) return true;
        std::uint64_t& note = hash.note(index);
        if (note < tile_version_) {
            note = tile_version_;
            for (const Layer& layer : model.layers)
                for_each_tile(layer, hash.box(index), [&](const PlacedTile&) { note |= 1U; });
        }
        return (note & 1U) != 0;
    }

    std::uint64_t tile_version_ = 2;
};

}  // namespace rigid::inline v1::detail::arcade_engine
