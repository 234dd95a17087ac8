// Follows the edges between solid and clear pixels, so a rectangle of pixels comes out exact, and simplifies those.
#include <rigid/cutting/trace.hpp>
#include <rigid/engine/cutting/grid.hpp>
#include <rigid/engine/cutting/overlay.hpp>
#include <rigid/engine/support/float_mode.hpp>

#include <algorithm>
#include <string>
#include <utility>

namespace rigid::inline v1::detail::cutting {
namespace {

std::size_t stride_of(const Mask& mask) {
    return mask.row_bytes != 0 ? mask.row_bytes
                               : static_cast<std::size_t>(mask.width) * static_cast<std::size_t>(mask.channels);
}

/// A stretch of edge that is being followed along a row or a column.
struct EdgeRun {
    int side = 0;  ///< Positive if it runs forward, and zero if there is none.
    Vec2 start{};

    void go_on(int new_side, Vec2 here, std::vector<SweptEdge>& edges) {
        if (side != 0) edges.push_back({start, here, static_cast<std::uint32_t>(edges.size()), side > 0});
        side = new_side;
        start = here;
    }
};

/// In columns and rows, with the solid on the left if rows are taken to run up.
std::vector<SweptEdge> pixel_edges(const Call& call, const Mask& mask, int threshold) {
    const auto width = static_cast<std::size_t>(mask.width), channels = static_cast<std::size_t>(mask.channels);
    // With a clear pixel at each end.
    std::vector<std::uint8_t> previous(width + 2), current(width + 2);
    std::vector<EdgeRun> columns(width + 1);
    std::vector<SweptEdge> edges;
    for (int y = 0; y <= mask.height; ++y) {
        const std::size_t first = static_cast<std::size_t>(y) * stride_of(mask) + channels - 1;
        for (std::size_t x = 0; x < width; ++x)
            current[x + 1] = y < mask.height && mask.bytes[first + x * channels] >= threshold ? 1 : 0;
        EdgeRun row;
        for (std::size_t x = 0; x <= width; ++x) {
            const int across = current[x + 1] - previous[x + 1], along = current[x] - current[x + 1];
            const Vec2 here{static_cast<float>(x), static_cast<float>(y)};
            if (across != row.side) row.go_on(across, here, edges);
            if (along != columns[x].side) columns[x].go_on(along, here, edges);
        }
        previous.swap(current);
        if (edges.size() > max_mask_edges)
            call.fail(ErrorCode::LimitExceeded, "the mask has more than " + std::to_string(max_mask_edges) + " edges");
    }
    return edges;
}

Precise place_of(Vec2 pixel, const TraceDef& def) {
    const Precise offset = to_precise({pixel.x, def.y_axis == YAxis::Up ? -pixel.y : pixel.y});
    return to_precise(def.origin) + static_cast<double>(def.pixel_size) * offset;
}

}  // namespace

void check(const Call& call, const Mask& mask, const TraceDef& def) {
    call.within("width", mask.width, 0, max_mask_side);
    call.within("height", mask.height, 0, max_mask_side);
    call.within("channels", mask.channels, 1, 16);
    const std::size_t row = static_cast<std::size_t>(mask.width) * static_cast<std::size_t>(mask.channels);
    call.require(stride_of(mask) >= row, "row_bytes is less than width times channels");
    if (row > 0 && mask.height > 0 &&
        (mask.bytes.size() < row ||
         (mask.bytes.size() - row) / stride_of(mask) + 1 < static_cast<std::size_t>(mask.height))) {
        call.complain("the mask has " + std::to_string(mask.bytes.size()) + " bytes, too few for " +
                      std::to_string(mask.width) + " by " + std::to_string(mask.height) + " pixels");
    }
    call.within("threshold", def.threshold, 1, 255);
    call.not_negative("tolerance", def.tolerance);
    call.not_negative("min_area", def.min_area);
    call.within("pixel_size", def.pixel_size, 1e-6f, max_coordinate);
    call.position("origin", def.origin);
    call.one_of("y_axis", def.y_axis, YAxis::Up);
    const Aabb box = bounds_of_mask(mask, def);
    call.position("the far corner", maximum(absolute(box.min), absolute(box.max)));
}

Aabb bounds_of_mask(const Mask& mask, const TraceDef& def) {
    const Vec2 farthest = to_vec2(place_of({static_cast<float>(mask.width), static_cast<float>(mask.height)}, def));
    return merged(Aabb{def.origin, def.origin}, farthest);
}

Rings traced(const Call& call, const Mask& mask, const TraceDef& def, const Grid& grid) {
    Polygons polygons = polygons_within(pixel_edges(call, mask, def.threshold));
    const auto is_speck = [&](const Ring& ring) { return absolute(area_of(ring)) < static_cast<double>(def.min_area); };
    std::erase_if(polygons, [&](const Polygon& polygon) { return is_speck(polygon.outline); });
    for (Polygon& polygon : polygons) std::erase_if(polygon.holes, is_speck);
    if (def.tolerance > 0) simplify(polygons, static_cast<double>(def.tolerance));

    Rings rings;
    std::size_t corners = 0;
    for (Ring& ring : rings_of(std::move(polygons))) {
        corners += ring.size();
        if (corners > max_cut_corners) {
            call.fail(ErrorCode::LimitExceeded, "the outlines have more than " + std::to_string(max_cut_corners) +
                                                    " corners; raise tolerance or min_area");
        }
        if (def.y_axis == YAxis::Up) std::reverse(ring.begin(), ring.end());
        Path path;
        path.reserve(ring.size());
        for (const Vec2 pixel : ring) path.push_back(grid.to_units(place_of(pixel, def)));
        grid.add_units(rings, std::move(path));
    }
    return rings;
}

}  // namespace rigid::inline v1::detail::cutting

namespace rigid::inline v1 {

std::vector<Shape> trace(const Mask& mask, const TraceDef& def) {
    using namespace detail::cutting;
    const detail::IeeeScope ieee;
    const detail::Call call{"trace"};
    detail::cutting::check(call, mask, def);
    const Grid grid = Grid::around(bounds_of_mask(mask, def));
    std::vector<Shape> shapes;
    for (Polygon& polygon : Overlay(call, traced(call, mask, def, grid), {}, Weld::None).polygons(Keep::Either))
        shapes.push_back(grid.shape_of(call, std::move(polygon)));
    return shapes;
}

}  // namespace rigid::inline v1
