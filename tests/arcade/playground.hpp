// What the arcade tests share.
#pragma once

#include <rigid/arcade.hpp>
#include <rigid/arcade/print.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

namespace playground {

using namespace rigid;
using namespace rigid::arcade;

inline constexpr PhysicsWorldDef side_view{.gravity = {0, 1600}};
inline constexpr float tick = 1 / 60.f;

inline void steps(PhysicsWorld& world, int count) {
    for (int i = 0; i < count; ++i) world.step();
}

/// Its top is at y = 0.
inline ArcadeBody add_slab(PhysicsWorld& world) {
    return world.add({.type = BodyType::Static, .position = {0, 50}, .size = {20000, 100}});
}

inline void walk(PhysicsWorld& world, ArcadeBody body, float speed) {
    body.set_velocity({speed, body.velocity().y});
    world.step();
}

/// A body as a piece for the core's collision code, which the arcade world does not use.
class Outline {
public:
    explicit Outline(ArcadeBody body) : radius_(body.radius()) {
        const Vec2 half = body.size() / 2;
        if (radius_ == 0) corners_ = {{{-half}, {{half.x, -half.y}}, {half}, {{-half.x, half.y}}}};
        if (radius_ == 0) set_normals(corners_);
    }
    [[nodiscard]] Piece piece() const { return {std::span(corners_).first(radius_ > 0 ? 1 : 4), radius_}; }

private:
    std::array<Corner, 4> corners_{};
    float radius_;
};

/// How deep two pieces overlap, by separating axes: the normals of both, and the lines between their corners.
inline float overlap(const Piece& a, const Piece& b, Vec2 b_from_a) {
    float least = unlimited;
    const auto try_axis = [&](Vec2 axis) {
        if (axis == Vec2{}) return;
        float high = -unlimited, low = unlimited;
        for (const Corner& corner : a.corners) high = std::max(high, dot(axis, corner.point));
        for (const Corner& corner : b.corners) low = std::min(low, dot(axis, corner.point + b_from_a));
        least = std::min(least, high - low + a.radius + b.radius);
    };
    try_axis({0, 1});
    for (const Corner& corner : b.corners) try_axis(-corner.normal);
    for (const Corner& corner : a.corners) {
        try_axis(corner.normal);
        for (const Corner& other : b.corners) try_axis(normalized(other.point + b_from_a - corner.point));
    }
    return least;
}

inline float overlap(ArcadeBody a, ArcadeBody b) {
    if (!overlaps(a.bounds(), b.bounds())) return 0;
    return overlap(Outline{a}.piece(), Outline{b}.piece(), b.position() - a.position());
}

inline float depth_in_tiles(ArcadeBody body, const TileMap& map) {
    float deepest = 0;
    map.for_each(map.cells_near(body.bounds()), [&](TileRef tile) {
        if (map.kind(tile.tile).one_way || map.kind(tile.tile).sensor.value_or(false)) return;
        const Vec2 corner = map.cell_bounds(tile.column, tile.row).min - body.position();
        for (const Piece& piece : map.geometry(tile.tile).pieces)
            deepest = std::max(deepest, overlap(Outline{body}.piece(), piece, corner));
    });
    return deepest;
}

/// A walled map with every sort of tile, bodies of every sort, and a game that abuses them. Lengths are in tiles.
struct Mayhem {
    static constexpr int columns = 22, rows = 16;

    float unit;
    Vec2 origin;
    PhysicsWorld world;

    Mayhem(std::uint64_t seed, float tile, Vec2 corner = {}, float cell = 4,
           std::pmr::memory_resource* memory = nullptr)
        : unit(tile),
          origin(corner),
          world({.gravity = {0, seed % 5 == 4 ? 0 : 50 * tile}, .cell_size = cell * tile, .memory = memory}) {
        Rng rng{seed};
        TileMap map{columns, rows, {unit, unit}, origin};
        add_kinds(map, rng);
        map.fill(map.cells(), Tile::Solid);
        for (int row = 1; row < rows - 1; ++row) {
            for (int column = 1; column < columns - 1; ++column)
                map.set(column, row, rng.chance(0.16f) ? any_tile(map, rng) : Tile::Empty);
        }
        world.add_tile_map(map);
        for (int i = 0; i < 24; ++i) add_body(rng, BodyType::Dynamic);
        for (int i = 0; i < 3; ++i) add_body(rng, BodyType::Kinematic);
        add_body(rng, BodyType::Static);
    }

    [[nodiscard]] Vec2 any_place(Rng& rng) const {
        return origin + unit * rng.point_in({{2, 2}, {columns - 2, rows - 2}});
    }

    /// One step's input. With `edits` it also changes tiles, and adds, removes, resizes and teleports.
    void play(Rng& rng, bool edits) {
        for (const ArcadeBody body : world.bodies()) {
            if (body.type() == BodyType::Kinematic && rng.chance(0.05f)) {
                const Vec2 way = any_place(rng) - body.position();
                body.set_velocity(rng.chance(0.1f) ? 5 * way : 0.5f * way);
            }
            if (body.type() != BodyType::Dynamic) continue;
            steer(body, rng);
            if (edits) edit(body, rng);
        }
        if (edits && rng.chance(0.3f)) {
            const TileLayer layer = world.tile_layers()[0];
            const Tile tile = rng.chance(0.25f) ? any_tile(layer.map(), rng) : Tile::Empty;
            const int column = rng.integer(1, columns - 2);
            layer.set(column, rng.integer(1, rows - 2), tile);
        }
        world.step();
    }

private:
    void steer(ArcadeBody body, Rng& rng) const {
        if (rng.chance(0.2f)) body.set_velocity({unit * rng.uniform(-15, 15), body.velocity().y});
        if (rng.chance(0.03f)) body.kick({0, -20 * unit});
        if (rng.chance(0.01f)) {
            const float speed = rng.chance(0.5f) ? 1e7f : 500;
            body.set_velocity(unit * speed * rng.direction());
        }
        if (rng.chance(0.05f)) body.drop_through();
    }

    static Tile any_tile(const TileMap& map, Rng& rng) {
        return static_cast<Tile>(rng.integer(1, map.kind_count() - 1));
    }

    void add_kinds(TileMap& map, Rng& rng) const {
        for (int i = 0; i < 4; ++i)
            map.add_kind({.left = rng.uniform(), .right = rng.uniform(), .ceiling = i % 2 == 0});
        map.add_kind({.left = 0.2f, .one_way = true});
        map.add_kind({.shapes = {segment({0, 0.2f * unit}, {unit, 0.7f * unit})}});
        map.add_kind({.shapes = {circle(0.4f * unit).moved({unit / 2, unit / 2})}, .restitution = 0.8f});
        map.add_kind({.shapes = {box(unit, unit / 3).rounded(unit / 8).moved({unit / 2, 0}, 0.5f)}});
        map.add_kind({.shapes = {polygon({{0, 0}, {unit / 2, unit / 2}, {unit, 0}, {unit, unit}, {0, unit}})}});
        map.add_kind({.sensor = true, .user_data = 9});
        map.add_kind({.friction = 0.1f, .surface_speed = 2 * unit});
    }

    void add_body(Rng& rng, BodyType type) {
        ArcadeBodyDef def{.type = type, .position = any_place(rng), .drag = {unit * rng.uniform(0, 10), 0}};
        const Vec2 extent = unit * rng.point_in({{0.2f, 0.2f}, {type == BodyType::Dynamic ? 1.3f : 3, 1.3f}});
        if (rng.chance(0.4f)) {
            def.radius = extent.y / 2;
        } else {
            def.size = extent;
        }
        def.bounce = rng.chance(0.2f) ? rng.uniform() : 0;
        def.mass = rng.chance(0.2f) ? 100 : 1;
        def.gravity_scale = rng.chance(0.1f) ? -1 : 1;
        def.one_way = rng.chance(0.1f);
        def.sensor = rng.chance(0.05f);
        def.user_data = rng.bits();
        if (rng.chance(0.2f)) def.max_slope = 0;
        world.add(def);
    }

    void edit(ArcadeBody body, Rng& rng) {
        if (rng.chance(0.003f)) body.teleport(any_place(rng));
        if (rng.chance(0.002f)) body.set_radius(unit * rng.uniform(0.1f, 0.6f));
        if (rng.chance(0.003f)) {
            world.remove(body);
            add_body(rng, BodyType::Dynamic);
        }
    }
};

}  // namespace playground
