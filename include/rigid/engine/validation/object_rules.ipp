#include <rigid/engine/validation/validation.hpp>

namespace rigid::inline v1::detail {
namespace {

/// Returns how many it has.
Index validate_piece_list(const ObjectStore& objects, Index body, Findings& findings) {
    Index last = no_index, length = 0;
    for (Index piece = objects.bodies[body].first_piece; piece != no_index; piece = objects.pieces[piece].next) {
        if (!findings.expect(objects.pieces.has(piece) && objects.pieces[piece].previous == last,
                             "list its pieces both ways"))
            return length;
        const PieceRecord& record = objects.pieces[piece];
        if (!findings.expect(record.body == body && objects.colliders.has(record.collider) &&
                                 objects.colliders[record.collider].body == body,
                             "list only the pieces of its own colliders"))
            return length;
        const bool starts = last == no_index || objects.pieces[last].collider != record.collider;
        findings.expect(starts == (objects.colliders[record.collider].first_piece == piece),
                        "list each collider's pieces together");
        last = piece;
        ++length;
    }
    findings.expect(objects.bodies[body].last_piece == last, "know its last piece");
    return length;
}

Index validate_joint_list(const ObjectStore& objects, Index body, Findings& findings) {
    Index last = no_index, length = 0;
    for (Index joint = objects.bodies[body].first_joint; joint != no_index; ++length) {
        if (!findings.expect(objects.joints.has(joint), "list only joints that exist")) return length;
        const JointRecord& record = objects.joints[joint];
        const std::size_t side = record.side_of(body);
        if (!findings.expect(record.body[side] == body && record.previous[side] == last, "list its joints both ways"))
            return length;
        last = std::exchange(joint, record.next[side]);
    }
    findings.expect(objects.bodies[body].last_joint == last && objects.bodies[body].joint_count == length,
                    "know its last joint, and how many it has");
    return length;
}

void validate_collider(const ObjectStore& objects, Index collider, Findings& findings) {
    findings.about("collider", collider);
    const ColliderRecord& record = objects.colliders[collider];
    if (!findings.expect(objects.bodies.has(record.body) && record.shape, "have a body and a shape")) return;
    const TileRecord* tiles = objects.bodies[record.body].tiles();
    findings.expect(tiles != nullptr
                        ? record.tile < tiles->colliders.size() && tiles->colliders[record.tile] == collider
                        : record.tile == 0,
                    "stand for a kind of tile just if its body is of tiles");

    const std::span<const Piece> own = record.shape->pieces();
    std::size_t seen = 0;
    objects.for_each_piece_of_collider(collider, [&](Index index) {
        const PieceRecord& piece = objects.pieces[index];
        findings.expect(piece.sensor == record.def.sensor && piece.solid_side == record.def.solid_side &&
                            piece.tile == (tiles != nullptr),
                        "agree with its pieces");
        findings.expect(piece.tile || (seen < own.size() && piece.corners == own[seen].corners.data() &&
                                       piece.count == own[seen].corners.size() && piece.radius == own[seen].radius),
                        "have the pieces of its shape");
        ++seen;
    });
    findings.expect(tiles != nullptr || seen == own.size(), "have all pieces of its shape");
    findings.expect(!record.edge_materials || (has_edges(*record.shape) && record.edge_materials->size() == own.size()),
                    "have a material for each edge, or for none");
}

}  // namespace

void validate_objects(const ObjectStore& objects, Findings& findings) {
    Index pieces = 0, joint_ends = 0;
    objects.bodies.for_each([&](Index body) {
        findings.about("body", body);
        const BodyRecord& record = objects.bodies[body];
        pieces += validate_piece_list(objects, body, findings);
        joint_ends += validate_joint_list(objects, body, findings);
        findings.expect(contains(supported_range, record.frame.position), "have a position in range");
        findings.expect(record.mass.mass > 0 && is_finite(record.mass.mass) && record.mass.inertia >= 0 &&
                            is_finite(record.mass.inertia) && is_finite(record.mass.center),
                        "have a finite mass");
    });
    findings.about("the world");
    findings.expect(pieces == objects.pieces.size(), "have each piece on a body");
    findings.expect(joint_ends == 2 * objects.joints.size(), "have each joint on two bodies");
    if (!findings.empty()) return;

    Index sensors = 0, tiles = 0;
    objects.pieces.for_each([&](Index piece) {
        sensors += objects.pieces[piece].sensor ? 1u : 0u;
        tiles += objects.pieces[piece].tile ? 1u : 0u;
    });
    findings.expect(sensors == objects.sensor_pieces && tiles == objects.tile_pieces, "count its sensors and tiles");
    objects.colliders.for_each([&](Index collider) { validate_collider(objects, collider, findings); });
}

}  // namespace rigid::inline v1::detail
