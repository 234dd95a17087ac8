#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/model/object_store.hpp>

#include <utility>

namespace rigid::inline v1::detail {
namespace {

/// Makes two pieces neighbours in a body's list; no_index stands for its ends.
void join_pieces(ObjectStore& objects, Index body, Index left, Index right) {
    (left == no_index ? objects.bodies.edit(body).first_piece : objects.pieces.edit(left).next) = right;
    (right == no_index ? objects.bodies.edit(body).last_piece : objects.pieces.edit(right).previous) = left;
}

void join_joints(ObjectStore& objects, Index body, Index left, Index right) {
    if (left == no_index) {
        objects.bodies.edit(body).first_joint = right;
    } else {
        JointRecord& joint = objects.joints.edit(left);
        joint.next[joint.side_of(body)] = right;
    }
    if (right == no_index) {
        objects.bodies.edit(body).last_joint = left;
    } else {
        JointRecord& joint = objects.joints.edit(right);
        joint.previous[joint.side_of(body)] = left;
    }
}

}  // namespace

ColliderDef ObjectStore::edge_material(Index piece) const {
    const ColliderRecord& collider = colliders[pieces[piece].collider];
    ColliderDef def = collider.def;
    if (!collider.edge_materials) return def;
    const EdgeMaterial& own = (*collider.edge_materials)[edge_number(piece)];
    def.friction = own.friction.value_or(def.friction);
    def.restitution = own.restitution.value_or(def.restitution);
    def.rolling_resistance = own.rolling_resistance.value_or(def.rolling_resistance);
    def.surface_speed = own.surface_speed.value_or(def.surface_speed);
    return def;
}

std::size_t ObjectStore::edge_number(Index piece) const {
    const Corner* first = colliders[pieces[piece].collider].shape->pieces()[0].corners.data();
    return static_cast<std::size_t>(pieces[piece].corners - first) / padded_corner_count(2);
}

bool ObjectStore::kept_apart(Index a, Index b) const {
    if (bodies[a].joint_count > bodies[b].joint_count) std::swap(a, b);
    bool apart = false;
    for_each_joint(a, [&](Index joint) {
        apart =
            apart || (joints[joint].other(a) == b && joints[joint].def.enabled && !joints[joint].def.collide_connected);
    });
    return apart;
}

void ObjectStore::add_pieces(Index collider, Index after) {
    const Index body = colliders[collider].body;
    const Index before = after == no_index ? bodies[body].first_piece : pieces[after].next;
    Index first = no_index;
    const Shape& shape = *colliders[collider].shape;
    for (const Piece& piece : shape.pieces()) {
        const Index added = pieces.add({.corners = piece.corners.data(),
                                        .radius = piece.radius,
                                        .count = static_cast<std::uint16_t>(piece.corners.size()),
                                        .compound = shape.pieces().size() + shape.ghosts().size() > 1,
                                        .sensor = colliders[collider].def.sensor,
                                        .character = colliders[collider].character,
                                        .solid_side = colliders[collider].def.solid_side,
                                        .collider = collider,
                                        .body = body});
        join_pieces(*this, body, after, added);
        sensor_pieces += pieces[added].sensor ? 1u : 0u;
        after = added;
        if (first == no_index) first = added;
    }
    join_pieces(*this, body, after, before);
    colliders.edit(collider).first_piece = first;
}

void ObjectStore::remove_pieces(Index collider) {
    Index piece = colliders[collider].first_piece;
    if (piece == no_index) return;
    const Index before = pieces[piece].previous;
    while (piece != no_index && pieces[piece].collider == collider) {
        sensor_pieces -= pieces[piece].sensor ? 1u : 0u;
        tile_pieces -= pieces[piece].tile ? 1u : 0u;
        pieces.remove(std::exchange(piece, pieces[piece].next));
    }
    join_pieces(*this, colliders[collider].body, before, piece);
}

TileRecord& ObjectStore::edit_tiles(Index body) {
    std::shared_ptr<TileRecord>& tiles = bodies.edit(body).edit_extras().tiles;
    if (tiles.use_count() > 1) tiles = std::make_shared<TileRecord>(*tiles);
    return *tiles;
}

Index ObjectStore::add_tile_piece(Index collider, const Piece& piece) {
    ColliderRecord& owner = colliders.edit(collider);
    const Index next = owner.first_piece;
    const Index previous = next != no_index ? pieces[next].previous : bodies[owner.body].last_piece;
    const Index added = pieces.add({.corners = piece.corners.data(),
                                    .radius = piece.radius,
                                    .count = static_cast<std::uint16_t>(piece.corners.size()),
                                    .compound = true,
                                    .sensor = owner.def.sensor,
                                    .tile = true,
                                    .collider = collider,
                                    .body = owner.body,
                                    .next = next,
                                    .previous = previous});
    (previous == no_index ? bodies.edit(owner.body).first_piece : pieces.edit(previous).next) = added;
    (next == no_index ? bodies.edit(owner.body).last_piece : pieces.edit(next).previous) = added;
    owner.first_piece = added;
    sensor_pieces += owner.def.sensor ? 1u : 0u;
    ++tile_pieces;
    return added;
}

void ObjectStore::remove_tile_piece(Index piece) {
    const PieceRecord gone = pieces[piece];
    if (colliders[gone.collider].first_piece == piece) {
        const bool has_more = gone.next != no_index && pieces[gone.next].collider == gone.collider;
        colliders.edit(gone.collider).first_piece = has_more ? gone.next : no_index;
    }
    join_pieces(*this, gone.body, gone.previous, gone.next);
    pieces.remove(piece);
    sensor_pieces -= gone.sensor ? 1u : 0u;
    --tile_pieces;
}

void ObjectStore::share(const ObjectStore& other) {
    bodies.share(other.bodies);
    colliders.share(other.colliders);
    pieces.share(other.pieces);
    joints.share(other.joints);
    sensor_pieces = other.sensor_pieces;
    tile_pieces = other.tile_pieces;
}

void ObjectStore::make_room_for(const ObjectStore& other) {
    bodies.make_room_for(other.bodies);
    colliders.make_room_for(other.colliders);
    pieces.make_room_for(other.pieces);
    joints.make_room_for(other.joints);
}

void ObjectStore::link_joint(Index joint) {
    const std::array<Index, 2> ends = joints[joint].body;
    for (const Index body : ends) {
        join_joints(*this, body, bodies[body].last_joint, joint);
        join_joints(*this, body, joint, no_index);
        ++bodies.edit(body).joint_count;
    }
}

void ObjectStore::unlink_joint(Index joint) {
    for (std::size_t side = 0; side < 2; ++side) {
        const Index body = joints[joint].body[side];
        join_joints(*this, body, joints[joint].previous[side], joints[joint].next[side]);
        --bodies.edit(body).joint_count;
    }
}

}  // namespace rigid::inline v1::detail
