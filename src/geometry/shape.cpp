#include <rigid/geometry/shape.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "outline_mass.hpp"
#include "shape_data.hpp"

namespace rigid::inline v1 {
namespace {

using detail::ShapeData;

/// One piece of up to four corners, in a single allocation.
struct InlineShapeData : ShapeData {
    std::array<Vec2, 4> point_storage{};
    std::array<Corner, 4> corner_storage{};
    std::array<Piece, 1> piece_storage{};
};

struct HeapShapeData : ShapeData {
    std::vector<Vec2> point_storage;
    std::vector<Corner> corner_storage;
    std::vector<Piece> piece_storage;
};

std::shared_ptr<ShapeData> allocate_shape_data(std::size_t points, std::size_t corners, std::size_t pieces) {
    if (points <= 4 && corners == 4) {
        auto data = std::make_shared<InlineShapeData>();
        data->points = std::span(data->point_storage).first(points);
        data->corners = data->corner_storage;
        data->pieces = data->piece_storage;
        return data;
    }
    auto data = std::make_shared<HeapShapeData>();
    data->point_storage.resize(points);
    data->corner_storage.resize(corners);
    data->piece_storage.resize(pieces);
    data->points = data->point_storage;
    data->corners = data->corner_storage;
    data->pieces = data->piece_storage;
    return data;
}

std::shared_ptr<ShapeData> copy_shape_data(const ShapeData& source) {
    auto data = allocate_shape_data(source.points.size(), source.corners.size(), source.pieces.size());
    data->kind = source.kind;
    data->radius = source.radius;
    data->unit_mass = source.unit_mass;
    data->ghost_count = source.ghost_count;
    std::copy(source.points.begin(), source.points.end(), data->points.begin());
    std::copy(source.corners.begin(), source.corners.end(), data->corners.begin());
    for (std::size_t i = 0; i < source.pieces.size(); ++i) {
        const std::span<const Corner> corners = source.pieces[i].corners;
        const auto first = static_cast<std::size_t>(corners.data() - source.corners.data());
        data->pieces[i] = {data->corners.subspan(first, corners.size()), source.radius};
    }
    return data;
}

MassData unit_mass_of(const ShapeData& data) {
    if (data.pieces.size() - data.ghost_count == 1) return mass_of(data.pieces[0], 1);
    return detail::OutlineMass(data.kind, data.points, data.radius).compute();
}

Aabb bounds_of(const ShapeData& data) {
    Aabb area{data.points[0], data.points[0]};
    for (const Vec2 point : data.points) area = merged(area, point);
    return expanded(area, data.radius);
}

void refuse_tile_shape(std::string_view call, const ShapeData& data) {
    if (data.kind != ShapeKind::TileGrid) return;
    detail::raise({ErrorCode::InvalidArgument,
                   fmt::format("{}: the shape is a tile grid, which only its body can move or change", call)});
}

}  // namespace

Shape detail::make_shape(ShapeKind kind, float radius, Points outline, std::span<const Points> parts,
                         std::size_t ghost_count) {
    std::size_t corner_count = 0;
    for (const Points part : parts) corner_count += padded_corner_count(part.size());

    auto data = allocate_shape_data(outline.size(), corner_count, parts.size());
    data->kind = kind;
    data->radius = radius;
    data->ghost_count = ghost_count;
    std::copy(outline.begin(), outline.end(), data->points.begin());

    std::span<Corner> unused = data->corners;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::size_t count = parts[i].size();
        const std::size_t padded = padded_corner_count(count);
        for (std::size_t k = 0; k < count; ++k) unused[k].point = parts[i][k];
        set_normals(unused.first(count));
        for (std::size_t k = count; k < padded; ++k) unused[k] = unused[k - count];
        data->pieces[i] = {unused.first(count), radius};
        unused = unused.subspan(padded);
    }
    data->unit_mass = unit_mass_of(*data);
    data->bounds = bounds_of(*data);
    return ShapeData::share(std::move(data));
}

Shape detail::make_tile_shape(std::span<const Piece> pieces) {
    std::size_t corner_count = 0;
    for (const Piece& piece : pieces) corner_count += padded_corner_count(piece.corners.size());

    auto data = allocate_shape_data(4, corner_count, pieces.size());
    data->kind = ShapeKind::TileGrid;
    std::span<Corner> unused = data->corners;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const std::size_t count = pieces[i].corners.size(), padded = padded_corner_count(count);
        for (std::size_t k = 0; k < padded; ++k) unused[k] = pieces[i].corners[k % count];
        data->pieces[i] = {unused.first(count), pieces[i].radius};
        unused = unused.subspan(padded);
        data->unit_mass = combined(data->unit_mass, mass_of(pieces[i], 1));
        data->bounds = i == 0 ? rigid::bounds(pieces[i]) : merged(data->bounds, rigid::bounds(pieces[i]));
    }
    const auto [low, high] = data->bounds;
    const std::array frame{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}};
    std::copy(frame.begin(), frame.end(), data->points.begin());
    return ShapeData::share(std::move(data));
}

Shape detail::bare_tile_shape() {
    static const Shape bare = make_tile_shape({});
    return bare;
}

std::optional<Error> detail::point_error(std::string_view call, std::string_view field, Vec2 point) {
    if (is_finite(point) && maximum(absolute(point.x), absolute(point.y)) <= max_coordinate) return std::nullopt;
    return Error(ErrorCode::InvalidArgument,
                 fmt::format("{}: {} is ({}, {}); it must be finite and within {:g} of zero", call, field, point.x,
                             point.y, max_coordinate));
}

Shape Shape::moved(Vec2 offset, float angle) const {
    refuse_tile_shape("Shape::moved", *data_);
    if (const auto error = detail::point_error("Shape::moved", "offset", offset)) detail::raise(*error);
    if (!is_finite(angle)) {
        detail::raise({ErrorCode::InvalidArgument, fmt::format("Shape::moved: angle is {}; it must be finite", angle)});
    }
    const Transform transform = to_transform({offset, angle});
    auto data = copy_shape_data(*data_);
    for (Vec2& point : data->points) {
        point = transform_point(transform, point);
        if (const auto error = detail::point_error("Shape::moved", "a moved point", point)) detail::raise(*error);
    }
    // Normals are turned, not derived again: far from the origin, the points of a short edge have few bits to spare.
    for (Corner& corner : data->corners) {
        corner = {transform_point(transform, corner.point), rotate(transform.rotation, corner.normal)};
    }
    data->unit_mass.center = transform_point(transform, data->unit_mass.center);
    data->bounds = bounds_of(*data);
    return Shape(std::move(data));
}

Shape Shape::rounded(float radius) const {
    refuse_tile_shape("Shape::rounded", *data_);
    if (!is_finite(radius) || radius < 0 || data_->radius + radius > max_coordinate) {
        detail::raise(
            {ErrorCode::InvalidArgument,
             fmt::format("Shape::rounded: radius is {}; it must be finite, not negative, and at most {:g} in all",
                         radius, max_coordinate)});
    }
    if (radius == 0) return *this;
    auto data = copy_shape_data(*data_);
    if (data->kind == ShapeKind::Segment) data->kind = ShapeKind::Capsule;
    data->radius += radius;
    for (Piece& piece : data->pieces) piece.radius = data->radius;
    data->unit_mass = unit_mass_of(*data);
    data->bounds = bounds_of(*data);
    return Shape(std::move(data));
}

Shape Shape::centered() const {
    refuse_tile_shape("Shape::centered", *data_);
    return moved(-data_->unit_mass.center);
}

MassData Shape::mass(float density) const {
    if (!is_finite(density) || density < 0) {
        detail::raise({ErrorCode::InvalidArgument,
                       fmt::format("Shape::mass: density is {}; it must be finite and not negative", density)});
    }
    const MassData& unit = data_->unit_mass;
    return {unit.mass * density, unit.center, unit.inertia * density};
}

Aabb Shape::bounds() const { return data_->bounds; }

bool Shape::contains(Vec2 point) const {
    if (!rigid::contains(data_->bounds, point)) return false;
    const std::span<const Piece> all = pieces();
    if (std::any_of(all.begin(), all.end(), [point](const Piece& piece) { return rigid::contains(piece, point); })) {
        return true;
    }
    if (data_->kind != ShapeKind::Polygon) return false;

    // Rounding can put a point on a cut outside both of its pieces, so count crossings of the outline too.
    bool inside = false;
    Vec2 from = data_->points.back();
    for (const Vec2 to : data_->points) {
        if ((from.y > point.y) != (to.y > point.y) && (detail::orientation(from, to, point) > 0) == (to.y > from.y)) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

ShapeKind Shape::kind() const { return data_->kind; }
float Shape::radius() const { return data_->radius; }
std::span<const Vec2> Shape::points() const { return data_->points; }
std::span<const Piece> Shape::pieces() const { return data_->pieces.first(data_->pieces.size() - data_->ghost_count); }
std::span<const Piece> Shape::ghosts() const { return data_->pieces.last(data_->ghost_count); }

bool Shape::operator==(const Shape& other) const {
    if (data_ == other.data_) return true;
    const auto same_point = [](Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; };
    const auto same_edge = [&](const Piece& a, const Piece& b) {
        return same_point(a.corners[0].point, b.corners[0].point) && same_point(a.corners[1].point, b.corners[1].point);
    };
    const auto same = [](auto a, auto b, auto test) {
        return std::equal(a.begin(), a.end(), b.begin(), b.end(), test);
    };
    const auto same_piece = [&](const Piece& a, const Piece& b) {
        return a.radius == b.radius && same(a.corners, b.corners, [&](const Corner& p, const Corner& q) {
                   return same_point(p.point, q.point);
               });
    };
    if (kind() == ShapeKind::TileGrid && !same(pieces(), other.pieces(), same_piece)) return false;
    return kind() == other.kind() && radius() == other.radius() && same(points(), other.points(), same_point) &&
           same(ghosts(), other.ghosts(), same_edge);
}

}  // namespace rigid::inline v1
