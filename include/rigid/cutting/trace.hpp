#pragma once

#include <rigid/geometry/shape.hpp>
#include <rigid/geometry/tile_grid.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace rigid::inline v1 {

inline constexpr int max_mask_side = 1 << 15;
inline constexpr std::size_t max_mask_edges = 1 << 21;  ///< The straight runs between solid and clear pixels.

/// The pixels of a picture, row by row from the top. It does not own them.
struct Mask {
    std::span<const std::uint8_t> bytes{};
    int width = 0, height = 0;
    int channels = 1;           ///< Bytes in a pixel, up to 16. The last is its alpha, so RGBA is 4.
    std::size_t row_bytes = 0;  ///< From one row to the next. Default: width × channels.
};

struct TraceDef {
    int threshold = 128;  ///< The least alpha that is solid, from 1 to 255.
    /// How far the outline may stray from the edges of the pixels, in pixels. At 0 it follows them exactly.
    float tolerance = 1;
    float min_area = 0;    ///< Specks of fewer pixels are dropped, and such holes are filled.
    float pixel_size = 1;  ///< In world units.
    Vec2 origin{};         ///< Where the picture's top left corner goes.
    YAxis y_axis = YAxis::Up;

    friend bool operator==(const TraceDef&, const TraceDef&) = default;
};

/// A shape, with its holes, for each group of solid pixels that join side to side. No outline crosses itself or
/// another.
[[nodiscard]] std::vector<Shape> trace(const Mask& mask, const TraceDef& def = {});

}  // namespace rigid::inline v1
