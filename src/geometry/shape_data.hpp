#pragma once

#include <rigid/geometry/shape.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace rigid::inline v1::detail {

/// What the copies of a Shape share. The spans point into storage that the same allocation owns.
struct ShapeData {
    ShapeKind kind = ShapeKind::Circle;
    float radius = 0;
    MassData unit_mass{};  ///< At density 1.
    Aabb bounds{};
    std::span<Vec2> points{};
    std::span<Corner> corners{};  ///< Of all pieces and ghosts, padded.
    std::span<Piece> pieces{};    ///< The ghosts come last.
    std::size_t ghost_count = 0;

    [[nodiscard]] static Shape share(std::shared_ptr<const ShapeData> data) { return Shape(std::move(data)); }
};

[[nodiscard]] constexpr std::size_t padded_corner_count(std::size_t count) {
    return count <= 4 ? 4 : maximum(count, std::size_t{8});
}

/// `parts` are the corners of each piece, then of each ghost. Everything must already be valid.
[[nodiscard]] Shape make_shape(ShapeKind kind, float radius, Points outline, std::span<const Points> parts,
                               std::size_t ghost_count = 0);

/// Of kind TileGrid, with a copy of these pieces.
[[nodiscard]] Shape make_tile_shape(std::span<const Piece> pieces);
/// The same without pieces. It is what a collider of tiles holds, as those are in its body's meshes.
[[nodiscard]] Shape bare_tile_shape();

/// The error, if `point` is not finite or lies beyond max_coordinate.
[[nodiscard]] std::optional<Error> point_error(std::string_view call, std::string_view field, Vec2 point);

}  // namespace rigid::inline v1::detail
