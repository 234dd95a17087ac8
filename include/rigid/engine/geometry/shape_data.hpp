#pragma once

#include <rigid/geometry/shape_def.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace rigid::inline v1::detail {

struct Call;

/// What the copies of a Shape share. The spans point into storage that the same allocation owns.
struct ShapeData {
    ShapeKind kind = ShapeKind::Circle;
    float radius = 0;
    MassData unit_mass{};  ///< At density 1.
    Aabb bounds{};
    std::span<Vec2> points{};
    std::span<std::vector<Vec2>> holes{};
    std::span<Corner> corners{};  ///< Of all pieces and ghosts, padded.
    std::span<Piece> pieces{};    ///< The ghosts come last.
    std::size_t ghost_count = 0;

    [[nodiscard]] static Shape share(std::shared_ptr<const ShapeData> data) { return Shape(std::move(data)); }
};

/// So that wide code can load them whole, a piece's corners are stored repeated cyclically to this many.
[[nodiscard]] constexpr std::size_t padded_corner_count(std::size_t count) {
    return count <= 4 ? 4 : maximum(count, std::size_t{8});
}

/// `parts` are the corners of each piece, then of each ghost. Everything must already be valid.
[[nodiscard]] Shape make_shape(ShapeKind kind, float radius, Points outline, std::span<const Points> parts,
                               std::size_t ghost_count = 0, Holes holes = {});

/// The same with normals that are given, as those of a moved shape were turned and not derived.
[[nodiscard]] Shape make_shape(ShapeKind kind, float radius, Points outline, std::span<const Piece> parts,
                               std::size_t ghost_count, Holes holes);

/// A hull or a polygon, of simple rings that run the right way. None if they cross, or two corners all but touch.
[[nodiscard]] std::optional<Shape> make_area(Points outline, Holes holes = {});
[[nodiscard]] inline std::size_t corner_count(Points outline, Holes holes) {
    std::size_t count = outline.size();
    for (const Points hole : holes) count += hole.size();
    return count;
}

void check_factors(const Call& call, Vec2 factors);
[[nodiscard]] Shape scaled_shape(const Call& call, const Shape& shape, Vec2 factors);

/// Of kind TileGrid, with a copy of these pieces.
[[nodiscard]] Shape make_tile_shape(std::span<const Piece> pieces);
/// The same without pieces. It is what a collider of tiles holds, as those are in its body's meshes.
[[nodiscard]] Shape bare_tile_shape();

/// Each normal is a unit, square to its edge, with every corner behind it; all up to the rounding of a moved shape.
[[nodiscard]] bool is_sound_piece(std::span<const Corner> corners);

/// The error, if it has too many points to be rounded. Its mass would take time for each pair of them.
[[nodiscard]] std::optional<Error> rounding_error(std::string_view call_name, Points outline);

}  // namespace rigid::inline v1::detail
