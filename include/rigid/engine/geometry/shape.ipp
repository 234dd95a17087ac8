#include <rigid/geometry/shape.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include <rigid/engine/geometry/outline_mass.hpp>
#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/support/call.hpp>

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
    std::vector<std::vector<Vec2>> hole_storage;
};

std::shared_ptr<ShapeData> allocate_shape_data(std::size_t points, std::size_t corners, std::size_t pieces,
                                               Holes holes) {
    if (points <= 4 && corners == 4 && holes.empty()) {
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
    data->hole_storage.assign(holes.begin(), holes.end());
    data->points = data->point_storage;
    data->holes = data->hole_storage;
    data->corners = data->corner_storage;
    data->pieces = data->piece_storage;
    return data;
}

std::size_t corner_count_of(Points part) { return part.size(); }
std::size_t corner_count_of(const Piece& part) { return part.corners.size(); }

Piece put_corners(Points part, float radius, std::span<Corner> corners) {
    for (std::size_t k = 0; k < part.size(); ++k) corners[k].point = part[k];
    set_normals(corners);
    return {corners, radius};
}

Piece put_corners(const Piece& part, float /*radius*/, std::span<Corner> corners) {
    std::copy(part.corners.begin(), part.corners.end(), corners.begin());
    return {corners, part.radius};
}

/// All but its mass and bounds.
template <class Part>
std::shared_ptr<ShapeData> shape_data_of(ShapeKind kind, float radius, Points outline, std::span<const Part> parts,
                                         std::size_t ghost_count, Holes holes) {
    std::size_t corner_count = 0;
    for (const Part& part : parts) corner_count += detail::padded_corner_count(corner_count_of(part));

    auto data = allocate_shape_data(outline.size(), corner_count, parts.size(), holes);
    data->kind = kind;
    data->radius = radius;
    data->ghost_count = ghost_count;
    std::copy(outline.begin(), outline.end(), data->points.begin());
    std::span<Corner> unused = data->corners;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::size_t count = corner_count_of(parts[i]), padded = detail::padded_corner_count(count);
        data->pieces[i] = put_corners(parts[i], radius, unused.first(count));
        for (std::size_t k = count; k < padded; ++k) unused[k] = unused[k - count];
        unused = unused.subspan(padded);
    }
    return data;
}

std::shared_ptr<ShapeData> copy_shape_data(const ShapeData& source) {
    return shape_data_of<Piece>(source.kind, source.radius, source.points, source.pieces, source.ghost_count,
                                source.holes);
}

Aabb bounds_of(const ShapeData& data) {
    Aabb area{data.points[0], data.points[0]};
    for (const Vec2 point : data.points) area = merged(area, point);
    return expanded(area, data.radius);
}

Shape with_mass_and_bounds(std::shared_ptr<ShapeData> data) {
    data->unit_mass = data->pieces.size() - data->ghost_count == 1
                          ? mass_of(data->pieces[0], 1)
                          : detail::OutlineMass(data->kind, data->points, data->holes, data->radius).compute();
    data->bounds = bounds_of(*data);
    // The area of a sliver, by which its moment is divided, may be all rounding.
    data->unit_mass.center = clamp(data->unit_mass.center, data->bounds.min, data->bounds.max);
    return ShapeData::share(std::move(data));
}

void refuse_tile_shape(const detail::Call& call, const ShapeData& data) {
    call.require(data.kind != ShapeKind::TileGrid, "the shape is a tile grid, which only its body can move or change");
}

Shape moved_shape(const detail::Call& call, const ShapeData& source, Vec2 offset, float angle) {
    refuse_tile_shape(call, source);
    call.position("offset", offset);
    call.finite("angle", angle);
    const Transform transform = to_transform({offset, angle});
    auto data = copy_shape_data(source);
    for (Vec2& point : data->points) point = transform_point(transform, point);
    for (std::vector<Vec2>& hole : data->holes) {
        for (Vec2& point : hole) point = transform_point(transform, point);
    }
    // Normals are turned, not derived again: far from the origin, the points of a short edge have few bits to spare.
    for (Corner& corner : data->corners) {
        corner = {transform_point(transform, corner.point), rotate(transform.rotation, corner.normal)};
        call.position("a moved point", corner.point);
    }

    // A shape that comes back from far away brings the rounding of that place, which its normals know nothing of.
    const bool sound = std::all_of(data->pieces.begin(), data->pieces.end(),
                                   [](const Piece& piece) { return detail::is_sound_piece(piece.corners); });
    // The mass is not carried over: a copy from bytes has only the points to derive it from.
    if (sound) return with_mass_and_bounds(std::move(data));
    const Result<Shape> remade = try_shape(def_of(ShapeData::share(std::move(data))));
    call.require(static_cast<bool>(remade), "rounding has ruined the shape, which was too small for so far out");
    return *remade;
}

}  // namespace

Shape detail::make_shape(ShapeKind kind, float radius, Points outline, std::span<const Points> parts,
                         std::size_t ghost_count, Holes holes) {
    return with_mass_and_bounds(shape_data_of(kind, radius, outline, parts, ghost_count, holes));
}

Shape detail::make_shape(ShapeKind kind, float radius, Points outline, std::span<const Piece> parts,
                         std::size_t ghost_count, Holes holes) {
    return with_mass_and_bounds(shape_data_of(kind, radius, outline, parts, ghost_count, holes));
}

Shape detail::make_tile_shape(std::span<const Piece> pieces) {
    MassData mass;
    Aabb area = pieces.empty() ? Aabb{} : rigid::bounds(pieces[0]);
    for (const Piece& piece : pieces) {
        mass = combined(mass, mass_of(piece, 1));
        area = merged(area, rigid::bounds(piece));
    }
    const std::array frame{area.min, Vec2{area.max.x, area.min.y}, area.max, Vec2{area.min.x, area.max.y}};
    auto data = shape_data_of(ShapeKind::TileGrid, 0, frame, pieces, 0, {});
    data->unit_mass = mass;
    data->bounds = area;
    return ShapeData::share(std::move(data));
}

Shape detail::bare_tile_shape() {
    static const Shape bare = make_tile_shape({});
    return bare;
}

bool detail::is_sound_piece(std::span<const Corner> corners) {
    if (corners.empty() || corners.size() > max_hull_corners) return false;
    float slack = 0;
    for (const Corner& corner : corners)
        slack = maximum(slack, 1e-3f * (absolute(corner.point.x) + absolute(corner.point.y)));
    if (corners.size() == 1) return corners[0].normal == Vec2{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto height = [&](const Corner& of) { return dot(corners[i].normal, of.point - corners[i].point); };
        if (!(absolute(length_squared(corners[i].normal) - 1) < 1e-3f)) return false;
        if (height(corners[next_index(i, corners.size())]) < -slack) return false;
        if (std::any_of(corners.begin(), corners.end(), [&](const Corner& of) { return height(of) > slack; }))
            return false;
    }
    return corners.size() > 2 || dot(corners[0].normal, corners[1].normal) < -0.99f;
}

std::optional<Error> detail::rounding_error(std::string_view call_name, Points outline) {
    if (outline.size() <= max_polygon_corners) return std::nullopt;
    return Error{ErrorCode::LimitExceeded,
                 fmt::format("{}: it has {} points; a rounded line may have {}, so join several chains by ChainEnds",
                             call_name, outline.size(), max_polygon_corners)};
}

Shape Shape::moved(Vec2 offset, float angle) const { return moved_shape({"Shape::moved"}, *data_, offset, angle); }

Shape Shape::centered() const { return moved_shape({"Shape::centered"}, *data_, -data_->unit_mass.center, 0); }

Shape Shape::rounded(float radius) const {
    const detail::Call call{"Shape::rounded"};
    refuse_tile_shape(call, *data_);
    call.not_negative("radius", radius, max_coordinate);
    call.not_negative("the radius in all", data_->radius + radius, max_coordinate);
    if (radius == 0) return *this;
    if (const auto error = detail::rounding_error(call.name, data_->points)) detail::raise(*error);
    auto data = copy_shape_data(*data_);
    if (data->kind == ShapeKind::Segment) data->kind = ShapeKind::Capsule;
    data->radius += radius;
    for (Piece& piece : data->pieces) piece.radius = data->radius;
    return with_mass_and_bounds(std::move(data));
}

MassData Shape::mass(float density) const {
    detail::Call{"Shape::mass"}.not_negative("density", density, unlimited);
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
    detail::for_each_edge(*this, [&](Vec2 from, Vec2 to) {
        if ((from.y > point.y) != (to.y > point.y) && (detail::orientation(from, to, point) > 0) == (to.y > from.y)) {
            inside = !inside;
        }
    });
    return inside;
}

ShapeKind Shape::kind() const { return data_->kind; }
float Shape::radius() const { return data_->radius; }
std::span<const Vec2> Shape::points() const { return data_->points; }
Holes Shape::holes() const { return data_->holes; }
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
    const auto same_ring = [&](Points a, Points b) { return same(a, b, same_point); };
    if (!same(holes(), other.holes(), same_ring)) return false;
    return kind() == other.kind() && radius() == other.radius() && same(points(), other.points(), same_point) &&
           same(ghosts(), other.ghosts(), same_edge);
}

}  // namespace rigid::inline v1
