// What the game has put in the world. Only edits change any of it; what a step changes is in BodyArrays and the stages.
#pragma once

#include <rigid/collider.hpp>
#include <rigid/engine/joint_kinds/settings.hpp>
#include <rigid/engine/model/body_record.hpp>
#include <rigid/engine/model/shared_name.hpp>
#include <rigid/engine/model/tile_mesh.hpp>
#include <rigid/engine/support/shared_pool.hpp>
#include <rigid/geometry/piece.hpp>
#include <rigid/joint.hpp>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace rigid::inline v1::detail {

inline constexpr Aabb supported_range{{-max_coordinate, -max_coordinate}, {max_coordinate, max_coordinate}};

/// An angle that keeps its precision however often it has gone round.
struct Heading {
    float angle = 0;  ///< Within half a turn of zero.
    float turns = 0;  ///< Whole ones.

    [[nodiscard]] static Heading of(double total) {
        const auto whole = static_cast<double>(static_cast<std::int64_t>(total / full_turn + (total < 0 ? -0.5 : 0.5)));
        return {static_cast<float>(total - whole * full_turn), static_cast<float>(whole)};
    }
    [[nodiscard]] double total() const { return static_cast<double>(angle) + static_cast<double>(turns) * full_turn; }

    static constexpr double full_turn = 6.283185307179586;
};

struct ColliderRecord {
    Index body = no_index;
    Index first_piece = no_index;  ///< Its pieces follow each other in the body's list. Only tiles may have none.
    TileId tile = 0;               ///< The kind of tile that it stands for, if any.
    bool character = false;
    ColliderDef def{};
    std::optional<Shape> shape{};                                       ///< That of tiles has no pieces.
    std::shared_ptr<const std::vector<EdgeMaterial>> edge_materials{};  ///< One for each piece, or null.
};

/// One convex part of a collider. Its index is also its proxy in the broadphase.
struct PieceRecord {
    const Corner* corners = nullptr;  ///< In the collider's shape or a TileMesh, padded to 4 or 8 by repeating them.
    float radius = 0;
    std::uint16_t count = 0;
    bool compound : 1 = false;  ///< Its collider has other pieces, or ghost edges.
    bool sensor : 1 = false;
    bool tile : 1 = false;
    bool character : 1 = false;
    SolidSide solid_side = SolidSide::Both;
    Index collider = no_index, body = no_index;
    Index next = no_index, previous = no_index;  ///< In the body.

    [[nodiscard]] Piece piece() const { return {{corners, count}, radius}; }
    [[nodiscard]] bool one_sided() const { return solid_side != SolidSide::Both; }
    /// The normal of a one-sided edge's solid side, in the body's frame.
    [[nodiscard]] Vec2 front() const { return corners[solid_side == SolidSide::Left ? 1 : 0].normal; }
};

[[nodiscard]] inline bool has_edges(const Shape& shape) {
    return shape.kind() == ShapeKind::Chain || shape.kind() == ShapeKind::Loop || shape.kind() == ShapeKind::Segment;
}

struct JointRecord {
    JointSettings settings{};
    std::array<Vec2, 2> anchor{};  ///< In each body's frame.
    std::array<Index, 2> body{no_index, no_index};
    std::array<Index, 2> next{no_index, no_index}, previous{no_index, no_index};  ///< In each body's list.
    double reference_angle = 0;                                                   ///< Of b less a, at creation.
    JointDef def{};
    SharedName name{};

    [[nodiscard]] JointKind kind() const { return kind_of(settings); }
    [[nodiscard]] std::size_t side_of(Index of_body) const { return body[1] == of_body ? 1 : 0; }
    [[nodiscard]] Index other(Index of_body) const { return body[1 - side_of(of_body)]; }
};

/// Of two materials.
struct Blend {
    float friction, restitution, surface_speed, rolling_resistance;
};

/// The game's own rules. The first three take colliders; a combine hook that failed gives nothing.
struct Hooks {
    std::function<bool(Index, Index)> allows;
    std::function<std::optional<float>(Index, Index)> friction, restitution;
    /// For two pieces that a sweep has found to meet. Nothing if they pass through each other.
    std::function<std::optional<Blend>(Index piece_a, Index piece_b, Vec2 point, Vec2 normal)> pre_solve;
};

struct ObjectStore {
    Memory* memory;
    SharedPool<BodyRecord> bodies{memory};
    SharedPool<ColliderRecord> colliders{memory};
    SharedPool<PieceRecord> pieces{memory};
    SharedPool<JointRecord> joints{memory};
    Index sensor_pieces = 0, tile_pieces = 0;
    Hooks hooks{};

    [[nodiscard]] const ColliderDef& material(Index piece) const { return colliders[pieces[piece].collider].def; }
    /// The same, with what its edge has of its own.
    [[nodiscard]] ColliderDef edge_material(Index piece) const;
    /// Which edge of its chain or loop it is.
    [[nodiscard]] std::size_t edge_number(Index piece) const;

    template <class Visit>
    void for_each_piece_of_body(Index body, Visit visit) const {
        for (Index piece = bodies[body].first_piece; piece != no_index; piece = pieces[piece].next) visit(piece);
    }
    template <class Visit>
    void for_each_piece_of_collider(Index collider, Visit visit) const {
        for (Index piece = colliders[collider].first_piece; piece != no_index && pieces[piece].collider == collider;
             piece = pieces[piece].next) {
            visit(piece);
        }
    }
    template <class Visit>
    void for_each_collider(Index body, Visit visit) const {
        if (const TileRecord* tiles = bodies[body].tiles()) {
            for (std::size_t id = 1; id < tiles->colliders.size(); ++id) visit(tiles->colliders[id]);
            return;
        }
        for_each_piece_of_body(body, [&](Index piece) {
            if (colliders[pieces[piece].collider].first_piece == piece) visit(pieces[piece].collider);
        });
    }
    template <class Visit>
    void for_each_joint(Index body, Visit visit) const {
        for (Index joint = bodies[body].first_joint; joint != no_index;
             joint = joints[joint].next[joints[joint].side_of(body)]) {
            visit(joint);
        }
    }

    /// Whether a joint between the two forbids them to collide.
    [[nodiscard]] bool kept_apart(Index a, Index b) const;

    /// Makes the pieces of a collider's shape, and lists them in its body after `after` (no_index: first).
    void add_pieces(Index collider, Index after);
    void remove_pieces(Index collider);

    /// Makes the body's record of tiles this object store's own.
    TileRecord& edit_tiles(Index body);
    /// The corners must be in a mesh of the collider's body.
    Index add_tile_piece(Index collider, const Piece& piece);
    void remove_tile_piece(Index piece);

    void link_joint(Index joint);
    void unlink_joint(Index joint);

    /// Takes on all of the other but its hooks. After make_room_for, that cannot fail.
    void share(const ObjectStore& other);
    void make_room_for(const ObjectStore& other);
};

}  // namespace rigid::inline v1::detail
