#pragma once

#include <rigid/arcade/detail/spatial_hash.hpp>
#include <rigid/arcade/detail/tiles.hpp>

#include <cstddef>
#include <cstdint>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

/// A body, one piece of a tile, or a side of the bounds, as some body meets it.
struct Obstacle {
    Ref ref{};
    Figure figure{};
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
    Space(float cell_size, pmr::memory_resource* memory) : model(memory), hash(cell_size, memory) {}

    Model model;
    SpatialHash hash;

    /// After a body was added, removed or edited.
    void refile(Index index) {
        const BodyRecord& body = model.bodies[index];
        if (!body.active) return hash.remove(index);
        if (index >= hash.slots() || !is_covered(index)) file(index, body.form.box(), {});
    }
    void tiles_changed() { tile_version_ += 2; }

    void move(Index index, Point by) {
        BodyRecord& body = model.bodies[index];
        body.form.position += by;
        body.stirred = true;
        body.rests_on = 0;
        if (!is_covered(index)) file(index, body.form.box(), by);
    }

    /// Makes a body's box hold an area.
    void cover(Index index, const Box& area, Point heading = {}) {
        if (!hash.box(index).holds(area)) file(index, area, heading);
    }

    /// Visits, in any order, what a body's filter meets in an area, sensors too.
    template <class Visit>
    void for_each_obstacle(Index index, const Box& area, Visit visit) {
        for_each_body(index, area, visit);
        for_each_bound(index, area, visit);
        if (!may_meet_tiles(index, area)) return;
        for (const Layer& layer : model.layers)
            for_each_tile(layer, area, [&](const PlacedTile& tile) { offer(model.bodies[index], tile, visit); });
    }

    /// The same along a body's motion, as far as `limit`; see for_each_tile_along.
    template <class Visit>
    void for_each_obstacle_along(Index index, Point motion, const double& limit, Visit visit) {
        const BodyRecord& body = model.bodies[index];
        const Box start = body.form.box(), area = start.swept(motion);
        if (longer_side(motion) < 2 * body.thickness()) cover(index, area, motion);
        for_each_body(index, area, visit);
        for_each_bound(index, area, visit);
        if (!may_meet_tiles(index, area)) return;
        for (const Layer& layer : model.layers)
            for_each_tile_along(layer, start, motion, limit, [&](const PlacedTile& tile) { offer(body, tile, visit); });
    }

    template <class Visit>
    void for_each_body(Index index, const Box& area, Visit&& visit) {
        const BodyRecord& body = model.bodies[index];
        hash.for_each_near(index, area, [&](Index slot) { offer(body, model.bodies[slot], area, visit); });
    }

    /// As for_each_obstacle, but slower, as it neither uses nor keeps what each body remembers.
    template <class Visit>
    void survey(Index index, const Box& area, Visit visit) const {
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
    static void offer(const BodyRecord& body, const BodyRecord& other, const Box& area, Visit& visit) {
        if (other.form.box().meets(area) && other.active && can_meet(body.def.filter, other.def.filter))
            visit(Obstacle{other.ref(), figure_of(other.form, body.form), &other});
    }

    [[nodiscard]] bool is_covered(Index index) const {
        const BodyRecord& body = model.bodies[index];
        return hash.box(index).holds(body.form.box().grown(body.thickness() / 8));
    }

    void file(Index index, const Box& area, Point heading) {
        const double size = model.bodies[index].thickness();
        hash.file(index, area.grown(size / 3).swept(within(3 * heading, {2 * size, 2 * size})));
    }

    template <class Visit>
    static void offer(const BodyRecord& body, const PlacedTile& tile, Visit& visit) {
        if (!can_meet(body.def.filter, tile.filter())) return;
        tile.for_each_figure(body.form,
                             [&](const Figure& figure) { visit(Obstacle{tile.ref, figure, nullptr, tile.kind}); });
    }

    /// Each side is a box, which lies outside and reaches well past the corners.
    template <class Visit>
    void for_each_bound(Index index, const Box& area, Visit& visit) const {
        const BodyRecord& body = model.bodies[index];
        if (!model.settings.bounds || !body.def.bounded || !body.collides) return;
        const Box room = wide(*model.settings.bounds);
        if (room.grown(-body.skin).holds(area)) return;
        const Point size = room.high - room.low;
        for (std::size_t side = 0; side < axis_directions.size(); ++side) {
            const Point out{axis_directions[side].x * size.x, axis_directions[side].y * size.y};
            const Form wall{0.5 * (room.low + room.high) + 1.5 * out, size};
            if (wall.box().meets(area)) visit(Obstacle{{Kind::Bounds, side}, figure_of(wall, body.form)});
        }
    }

    /// Remembers, in the low bit of the hash's note, whether the body's box holds any tile.
    [[nodiscard]] bool may_meet_tiles(Index index, const Box& area) {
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

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
