// The pieces around a character, where they will be after the step, and casts against them.
//
// The character's collider is its shape less a skin. It stops a whole skin from a surface, which is flush, but only
// what comes within three quarters of one is in its way. So sliding never meets the same surface again, nor a seam in
// it, and the character fits a gap of exactly its size.
#pragma once

#include <rigid/collision/seams.hpp>
#include <rigid/engine/contacts/pairing.hpp>
#include <rigid/engine/world/edits.hpp>

#include <algorithm>
#include <optional>

namespace rigid::inline v1::detail::character {

/// A centimetre: half the default contact margin, so that what the character is flush with touches its collider.
[[nodiscard]] inline float skin_in(const State& state) { return 0.01f * state.def.units_per_meter; }

struct Hit {
    Obstacle obstacle{};
    Vec2 point{}, normal{};
    /// How far the character can go until it is flush; negative if it is already nearer than that.
    float travel = 0;
    float fraction = 0;  ///< Of a cast's path, where the obstacle came to be in the way.

    Vec2 velocity() const { return obstacle.motion.velocity_at(point); }
};

/// For casts that everything may stop.
inline constexpr auto anything = [](const Hit&) { return true; };

class ObstacleCache {
public:
    static constexpr float shell = 0.75f;  ///< In skins, as are the next.
    static constexpr float inside = 0.5f;

    /// Corners of one-way colliders hold only along normals that rise toward their facing by `corner_cosine`. With a
    /// `dt` of zero, the world stands still.
    ObstacleCache(State& state, const CharacterState& own, const Piece& core, float dt, Vec2 up, float corner_cosine)
        : state_(state),
          workspace_(state.characters),
          own_(own),
          self_(state.objects.colliders[static_cast<Index>(own.collider)].first_piece),
          ground_(own.motion.ground ? state.objects.bodies.find(static_cast<std::uint64_t>(own.motion.ground.body))
                                    : no_index),
          core_(core),
          skin_(skin_in(state)),
          box_(expanded(bounds(core), 4 * skin_)),
          dt_(dt),
          up_(up),
          corner_cosine_(maximum(corner_cosine, one_way_cosine)) {
        workspace_.shoved.clear();
    }

    const Piece& core() const { return core_; }
    float skin() const { return skin_; }

    /// A dynamic body is taken to stay, unless the character stands on it: the character's body, which nothing can
    /// stop, would otherwise ram a crate that has met a wall.
    PlatformMotion motion_of(Index body) const {
        const Pose now = pose_of(state_, body);
        PlatformMotion motion{.from = now, .to = now};
        const Index slot = state_.bodies.slot_of[body];
        if (slot == 0 || dt_ == 0) return motion;
        motion.pivot = state_.bodies.center[slot].position;
        motion.velocity = state_.bodies.velocity[slot].linear;
        motion.spin = state_.bodies.velocity[slot].angular;
        const bool dynamic = state_.bodies.links[slot].dynamic;
        if (dynamic && body != ground_) return motion;

        Vec2 shift = dt_ * motion.velocity;
        if (dynamic) shift -= minimum(dot(shift, up_), 0) * up_;
        const PlatformMotion about_pivot{{motion.pivot, 0}, {motion.pivot + shift, dt_ * motion.spin}};
        motion.to = {now.position + about_pivot.shift_at(now.position), now.angle + about_pivot.to.angle};
        // It makes up for a wrong guess, and follows ground that is moved by small teleports.
        const PlatformMotion surprise{own_.motion.ground_pose, now};
        if (body == ground_ && length(surprise.shift_at(own_.motion.position)) <= state_.def.units_per_meter)
            motion.from = surprise.from;
        return motion;
    }

    /// From now on, this dynamic body is not in the way.
    void shove(Index body) {
        workspace_.shoved.push_back(body);
        std::erase_if(workspace_.obstacles, [&](const Obstacle& obstacle) { return obstacle.body == body; });
    }

    /// The nearest ladder that the core is within `gap` of.
    const Obstacle* ladder_at(Vec2 position, float gap) {
        along(position);
        const Obstacle* found = nullptr;
        for (const Obstacle& ladder : workspace_.ladders) {
            const float distance = gap_to(ladder, position).distance;
            if (distance >= gap) continue;
            gap = distance;
            found = &ladder;
        }
        return found;
    }

    float surface_speed(const Hit& hit) const {
        const auto& hook = state_.objects.hooks.pre_solve;
        const std::optional<Blend> blend = hook ? hook(hit.obstacle.piece, self_, hit.point, hit.normal) : std::nullopt;
        return blend ? blend->surface_speed : state_.objects.edge_material(hit.obstacle.piece).surface_speed;
    }

    /// At least those within reach of this path. The next call, or cast, may replace them.
    const Array<Obstacle>& along(Vec2 from, Vec2 path = {}) {
        const Aabb needed = swept(from, path);
        if (!region_ || !contains(*region_, needed)) gather(expanded(needed, 0.25f * state_.def.units_per_meter));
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
        if (!is_enabled(obstacle, hit->point, hit->normal)) return std::nullopt;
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
            if ((!found || hit.travel < found->travel) && counts(hit) && is_enabled(obstacle, hit.point, hit.normal))
                found = hit;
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
        return !obstacle.one_way() || dot(obstacle.facing, normal) >= (obstacle.one_sided ? 0.01f : one_way_cosine);
    }

private:
    static constexpr float one_way_cosine = 0.5f;  ///< The engine's 60°.
    static constexpr float grazing = 1e-5f;        ///< What rounding leaves of a slide's motion into its surface.

    Aabb swept(Vec2 from, Vec2 path) const { return merged(translated(box_, from), translated(box_, from + path)); }

    bool is_enabled(const Obstacle& obstacle, Vec2 point, Vec2 normal) const {
        const auto& hook = state_.objects.hooks.pre_solve;
        return !hook || hook(obstacle.piece, self_, point, normal);
    }

    void gather(const Aabb& region) {
        region_ = region;
        const ObjectStore& objects = state_.objects;
        Array<Index>& pieces = workspace_.pieces;
        pieces.clear();
        // Boxes are from before the step, so what moves is looked for farther away.
        const Aabb around = expanded(region, dt_ > 0 ? 0.5f * state_.def.units_per_meter : 0);
        state_.broadphase.query(around, [&](Index piece) {
            if (state_.bodies.slot_of[objects.pieces[piece].body] != 0 ||
                overlaps(state_.broadphase.box(piece), region))
                pieces.push_back(piece);
            return true;
        });
        std::sort(pieces.begin(), pieces.end());
        workspace_.obstacles.clear();
        workspace_.ladders.clear();
        workspace_.terrain.clear();
        for (const Index piece : pieces) {
            const bool is_ladder = (objects.material(piece).filter.category & own_.settings.ladders) != 0;
            const bool shoved = std::find(workspace_.shoved.begin(), workspace_.shoved.end(),
                                          objects.pieces[piece].body) != workspace_.shoved.end();
            if ((is_ladder || !objects.pieces[piece].sensor) && !shoved &&
                can_collide(objects, state_.bodies, piece, self_))
                add(piece, region);
        }
    }

    void add(Index piece, const Aabb& region) {
        const PieceRecord& record = state_.objects.pieces[piece];
        const PlatformMotion motion = motion_of(record.body);
        const bool moves = state_.bodies.slot_of[record.body] != 0;
        const Placed placed{record.piece(), moves ? to_transform(motion.to) : state_.frame(record.body)};
        const Vec2 facing = record.one_sided() ? record.front() : normalized(state_.objects.material(piece).one_way);
        const Obstacle obstacle{placed,
                                bounds(placed.piece, placed.transform),
                                piece,
                                record.body,
                                state_.objects.bodies[record.body].def.type,
                                record.character,
                                record.one_sided(),
                                rotate(placed.transform.rotation, facing),
                                motion};
        if (!overlaps(obstacle.box, region)) return;
        (record.sensor ? workspace_.ladders : workspace_.obstacles).push_back(obstacle);
        if (!moves && !record.sensor && facing == Vec2{}) workspace_.terrain.push_back(placed);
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

        return (obstacle.one_sided || dot(obstacle.facing, hit.normal) >= corner_cosine_) &&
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

    State& state_;
    Characters& workspace_;
    const CharacterState& own_;
    Index self_;    ///< Its piece.
    Index ground_;  ///< The body that it stood on.
    Piece core_;
    float skin_;
    Aabb box_;
    float dt_;
    Vec2 up_;
    float corner_cosine_;
    std::optional<Aabb> region_;
};

}  // namespace rigid::inline v1::detail::character
