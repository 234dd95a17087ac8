// The pieces around a character, and casts against them. The world's own casts see bodies where they are, not where
// they will be, and know nothing of one-way faces.
//
// The character's collider is its shape less a skin. It stops a whole skin from a surface, which is flush, but only
// what comes within three quarters of one is in its way. So sliding never meets the same surface again, nor a seam in
// it, and the character fits a gap of exactly its size.
#pragma once

#include <rigid/collision/distance.hpp>
#include <rigid/collision/seams.hpp>
#include <rigid/engine/character/pieces.hpp>
#include <rigid/engine/character/prediction.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace rigid::inline v1::detail::character {

struct Obstacle {
    Placed placed{};
    Aabb box{};
    Body body{};
    Collider collider{};
    BodyType type = BodyType::Static;
    Vec2 facing{};  ///< Of a one-way collider, in the world.
    PlatformMotion motion{};

    bool one_way() const { return facing != Vec2{}; }
    bool dynamic() const { return type == BodyType::Dynamic; }
    Separation separation_from(Vec2 point) const { return separation(placed.piece, placed.transform, point); }
};

struct Hit {
    Obstacle obstacle{};
    Vec2 point{}, normal{};
    /// How far the character can go until it is flush; negative if it is already nearer than that.
    float travel = 0;
    float fraction = 0;  ///< Of a cast's path, where the obstacle came to be in the way.

    Vec2 velocity() const { return obstacle.motion.velocity_at(point); }
};

/// Copies of a character share one. The lists are kept between moves only so that a move need not allocate.
struct Workspace {
    WorldKey world{};
    std::vector<Obstacle> obstacles{};
    std::vector<Placed> terrain{};  ///< The static ones that are solid all round.
    std::vector<Corner> corners{};  ///< Of mirrored tiles.
};

/// For casts that everything may stop.
inline constexpr auto anything = [](const Hit&) { return true; };

class ObstacleCache {
public:
    static constexpr float shell = 0.75f;  ///< In skins, as are the next.
    static constexpr float inside = 0.5f;

    /// Corners of one-way colliders hold only along normals that rise toward their facing by `corner_cosine`.
    ObstacleCache(const World& world, Collider self, const Piece& core, float skin, const Predictor& predictor,
                  float corner_cosine, Workspace& workspace)
        : world_(world),
          self_(self.body()),
          filter_(self.filter()),
          core_(core),
          box_(expanded(bounds(core), 4 * skin)),
          skin_(skin),
          corner_cosine_(maximum(corner_cosine, one_way_cosine)),
          predictor_(predictor),
          workspace_(workspace) {}

    const Piece& core() const { return core_; }
    float skin() const { return skin_; }

    /// At least those within reach of this path. The next call, or cast, may replace them.
    const std::vector<Obstacle>& along(Vec2 from, Vec2 path = {}) {
        const Aabb needed = swept(from, path);
        if (!region_ || !contains(*region_, needed)) gather(expanded(needed, 0.75f * world_.units_per_meter()));
        return workspace_.obstacles;
    }

    template <class Blocks>
    std::optional<Hit> cast(Vec2 from, Vec2 path, Blocks blocks) {
        const Aabb reach = swept(from, path);
        std::optional<Hit> first;
        for (const Obstacle& obstacle : along(from, path)) {
            if (!overlaps(reach, obstacle.box)) continue;
            const std::optional<Hit> hit = cast_at(obstacle, from, path);
            if (hit && (!first || hit->fraction < first->fraction) && blocks(*hit)) first = hit;
        }
        return first;
    }

    std::optional<Hit> cast_at(const Obstacle& obstacle, Vec2 from, Vec2 path) const {
        const Piece grown{core_.corners, core_.radius + shell * skin_};
        const std::optional<CastHit> hit =
            shape_cast(grown, {from, {}}, path, obstacle.placed.piece, obstacle.placed.transform);
        if (!hit) return std::nullopt;
        const float span = length(path), closing = -dot(hit->normal, path) / span;
        if (closing < grazing) return std::nullopt;
        if (obstacle.one_way() && !holds(obstacle, *hit, from, from + hit->fraction * path)) return std::nullopt;
        const float travel = hit->fraction * span - (1 - shell) * skin_ / closing;
        return Hit{obstacle, hit->point, hit->normal, travel, hit->fraction};
    }

    /// From the obstacle to the core.
    Separation gap_to(const Obstacle& obstacle, Vec2 position) const {
        return separation(obstacle.placed.piece, obstacle.placed.transform, core_, {position, {}});
    }

    /// The deepest of those that are nearer than `gap` and count. Its travel is minus the way out to flush.
    template <class Counts>
    std::optional<Hit> deepest(Vec2 position, float gap, Counts counts) {
        std::optional<Hit> found;
        for (const Obstacle& obstacle : along(position)) {
            if (!overlaps(translated(box_, position), obstacle.box)) continue;
            Separation apart = gap_to(obstacle, position);
            if (apart.distance >= gap) continue;
            if (obstacle.type == BodyType::Static && !obstacle.one_way()) apart = exposed(obstacle, position, apart);
            const Hit hit{obstacle, apart.point_a, apart.normal, apart.distance - skin_};
            if ((!found || hit.travel < found->travel) && counts(hit)) found = hit;
        }
        return found;
    }

    /// The normal of the surface nearest to a point beside the character; zero from inside.
    Vec2 normal_near(Vec2 point) const {
        Separation nearest{.distance = unlimited};
        for (const Obstacle& obstacle : workspace_.obstacles) {
            if (!contains(expanded(obstacle.box, 2 * skin_), point)) continue;
            const Separation apart = obstacle.separation_from(point);
            if (apart.distance < nearest.distance && (apart.distance > 0 || !obstacle.one_way())) nearest = apart;
        }
        return nearest.distance > 0 ? nearest.normal : Vec2{};
    }

    static bool is_solid_along(const Obstacle& obstacle, Vec2 normal) {
        return !obstacle.one_way() || dot(obstacle.facing, normal) >= one_way_cosine;
    }

private:
    static constexpr float one_way_cosine = 0.5f;  ///< The engine's 60°.
    static constexpr float grazing = 1e-5f;        ///< What rounding leaves of a slide's motion into its surface.

    Aabb swept(Vec2 from, Vec2 path) const { return merged(translated(box_, from), translated(box_, from + path)); }

    void gather(const Aabb& region) {
        region_ = region;
        // Again if the corners have moved, which they do only at a new peak.
        std::size_t capacity = 0;
        do {
            capacity = workspace_.corners.capacity();
            workspace_.obstacles.clear();
            workspace_.terrain.clear();
            workspace_.corners.clear();
            world_.query_aabb(region, {.ignore = self_}, [&](Collider collider) {
                if (can_meet(filter_, collider.filter())) add(collider, region);
            });
        } while (workspace_.corners.capacity() != capacity);
    }

    void add(Collider collider, const Aabb& region) {
        const Body body = collider.body();
        const PlatformMotion motion = predictor_.motion_of(body);
        const Transform frame = to_transform(motion.to);
        const Vec2 facing = rotate(frame.rotation, normalized(collider.one_way()));
        const BodyType type = body.type();
        for_each_piece(collider, frame, region, workspace_.corners, [&](const Placed& placed) {
            const Aabb box = bounds(placed.piece, placed.transform);
            if (!overlaps(box, region)) return;
            workspace_.obstacles.push_back({placed, box, body, collider, type, facing, motion});
            if (type == BodyType::Static && facing == Vec2{}) workspace_.terrain.push_back(placed);
        });
    }

    /// What is partway through a one-way piece goes on through it, and past the corners of those that adjoin it.
    bool holds(const Obstacle& obstacle, const CastHit& hit, Vec2 from, Vec2 there) const {
        const auto is_entered = [&](const Obstacle& other, Vec2 at) {
            return gap_to(other, at).distance < inside * skin_;
        };
        if (!is_solid_along(obstacle, hit.normal) || is_entered(obstacle, from)) return false;

        const Vec2 local = unrotate(obstacle.placed.transform.rotation, hit.normal);
        const std::span<const Corner> corners = obstacle.placed.piece.corners;
        const auto is_its_face = [&](const Corner& corner) { return dot(corner.normal, local) > 0.9999f; };
        if (std::any_of(corners.begin(), corners.end(), is_its_face)) return true;

        return dot(obstacle.facing, hit.normal) >= corner_cosine_ &&
               std::none_of(workspace_.obstacles.begin(), workspace_.obstacles.end(), [&](const Obstacle& other) {
                   return other.one_way() && other.separation_from(hit.point).distance < skin_ &&
                          is_entered(other, there);
               });
    }

    /// The way out of a static piece that does not lead into its neighbour, if there is one.
    Separation exposed(const Obstacle& obstacle, Vec2 position, const Separation& plain) const {
        const Placed self{core_, {position, {}}};
        const Manifold found = collide(obstacle.placed.piece, obstacle.placed.transform, core_, self.transform, skin_);
        const Manifold open = without_ghosts(found, obstacle.placed, workspace_.terrain, self, skin_, 0.2f * skin_);
        if (open == found) return plain;
        // A buried piece still counts as overlap, but any other is a better guide.
        if (open.count == 0) return {maximum(plain.distance, inside * skin_), plain.normal, plain.point_a, {}};
        return {least_separation(open), open.normal, open.points[0].point, {}};
    }

    const World& world_;
    Body self_;
    Filter filter_;
    Piece core_;
    Aabb box_;
    float skin_, corner_cosine_;
    const Predictor& predictor_;
    Workspace& workspace_;
    std::optional<Aabb> region_;
};

}  // namespace rigid::inline v1::detail::character
