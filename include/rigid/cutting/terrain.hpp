#pragma once

#include <rigid/body.hpp>
#include <rigid/cutting/booleans.hpp>
#include <rigid/cutting/trace.hpp>

#include <cstddef>
#include <optional>
#include <vector>

namespace rigid::inline v1 {

inline constexpr std::size_t max_fill_chunks = 1 << 18;  ///< That the bounds of one fill may cover.

struct TerrainDef {
    ColliderDef material{};  ///< Of what is filled in. Not a sensor, and not one-way.
    /// In world units, rounded down to a power of two. From 1/8 m to 1 km. Default: 2 m.
    std::optional<float> chunk_size{};
    int circle_corners = 24;  ///< As in CutDef.

    friend bool operator==(const TerrainDef&, const TerrainDef&) = default;
};

/// Ground that no longer joins the rest. It is good until the terrain's next edit.
struct LoosePart {
    std::vector<Collider> colliders{};
    float area = 0;
    Aabb bounds{};  ///< In the world.
};

struct TerrainChange {
    float area = 0;  ///< That was dug out or filled in.
    Aabb bounds{};   ///< Holds all that changed, in the world.
    /// Where a dig has parted the ground, all parts but the largest. Only with Loose::Find.
    std::vector<LoosePart> loose{};

    explicit operator bool() const { return area > 0; }
};

/// Ground that can be dug and filled. It is a static body with many small colliders, and has no other state: so it is
/// in snapshots and scene files, and rolls back. This class is a handle to that body. Shapes and results are in the
/// world.
///
/// Corners lie on a grid of 0.25 to 0.5 mm, which reaches 4 to 8 km from the body's origin.
class Terrain {
public:
    enum class Loose { Ignore, Find };

    Terrain() = default;
    /// Of a static body that is empty, or that was a terrain with the same chunk_size, as after loading a world.
    explicit Terrain(Body body, const TerrainDef& def = {});

    [[nodiscard]] bool valid() const noexcept { return body_.valid(); }
    explicit operator bool() const noexcept { return valid(); }
    [[nodiscard]] Body body() const { return body_; }
    [[nodiscard]] TerrainDef def() const { return def_; }  ///< With the chunk_size in use.

    // An edit takes time for the colliders that it touches, and wakes what lies on those.

    /// Finding the loose parts also takes time for their size.
    TerrainChange dig(ShapeList shapes, Loose loose = Loose::Ignore) const;  // NOLINT(*-nodiscard)
    TerrainChange fill(ShapeList shapes) const;                              // NOLINT(*-nodiscard)
    TerrainChange fill(const Mask& mask, const TraceDef& def = {}) const;    // NOLINT(*-nodiscard)
    /// Makes a dynamic body of it, in its place.
    Body drop(const LoosePart& part) const;  // NOLINT(*-nodiscard)

    /// Closed rings with the ground on their left, so holes run clockwise. The edges between colliders are left out.
    [[nodiscard]] std::vector<std::vector<Vec2>> outline() const;
    /// Of the ground within an area, and closed along its sides. Takes time for that ground alone.
    [[nodiscard]] std::vector<std::vector<Vec2>> outline(const Aabb& area) const;

private:
    Body body_{};
    TerrainDef def_{};
};

/// On a new static body at the origin.
Terrain add_terrain(World& world, ShapeList shapes, const TerrainDef& def = {});
Terrain add_terrain(World& world, const Mask& mask, const TraceDef& trace_def = {}, const TerrainDef& def = {});

}  // namespace rigid::inline v1
