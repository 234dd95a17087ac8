#include <rigid/collision/distance.hpp>
#include <rigid/collision/raycast.hpp>
#include <rigid/engine/model/one_sided.hpp>
#include <rigid/engine/queries/cuts.hpp>
#include <rigid/engine/queries/rays.hpp>

namespace rigid::inline v1::detail {
namespace {

class WorldRay {
public:
    WorldRay(const Scope& scope, Vec2 from, Vec2 to) : scope_(scope), ray_({}, from, to), to_(to) {}

    /// Calls visit(hit, limit) for the pieces that the ray enters before `limit`, which visit may lower.
    template <class Visit>
    void for_each_hit(Visit visit) const {
        if (!ray_.is_usable()) return;
        RayWalk walk{ray_.from, to_};
        scope_.broadphase.cast(walk, [&](Index piece) {
            if (const PieceHit hit = cast(piece, walk.limit); hit.found()) visit(hit, walk.limit);
        });
    }

    /// Whether the query wants this collider, and the ray starts outside all of it. Tiles of one kind are many separate
    /// things, so a ray that starts in them counts where it comes in again.
    [[nodiscard]] bool counts(const PieceHit& hit) {
        if (!scope_.objects.pieces[hit.piece].compound) return scope_.admits(hit.collider);
        if (scope_.objects.pieces[hit.piece].tile) return enters_tiles(hit) && scope_.admits(hit.collider);
        if (judged_ != hit.collider) {
            judged_ = hit.collider;
            verdict_ = !starts_in(scope_.objects.pieces[hit.piece]) && scope_.admits(hit.collider);
        }
        return verdict_;
    }

    /// Whether the ray enters no other piece of the same collider earlier.
    [[nodiscard]] bool is_first(const PieceHit& hit) {
        const PieceRecord& record = scope_.objects.pieces[hit.piece];
        if (!record.compound) return true;
        if (first_.collider != hit.collider) first_ = first_hit_on(record);
        return first_.piece == hit.piece;
    }

    /// At a vertex, the ray enters a cut as early as it does the outline.
    [[nodiscard]] PieceHit with_outer_normal(PieceHit hit) const {
        const PieceRecord& record = scope_.objects.pieces[hit.piece];
        if (record.radius > 0 || !has_cuts(scope_, record)) return hit;
        const Transform& frame = scope_.frame(record);
        const Vec2 local = untransform_point(frame, hit.point);
        // Generous, since a cut stays close to the outline for some way from a sharp vertex.
        const float reach = 64 * rounding_at(record.piece(), frame, ray_.from);
        for (const Corner& corner : record.piece().corners) {
            if (distance_squared(corner.point, local) > reach * reach) continue;
            hit.normal = outline_normal(scope_.shape(record), frame, hit.point, ray_.path);
            break;
        }
        return hit;
    }

private:
    [[nodiscard]] PieceHit cast(Index piece, float limit) const {
        const PieceRecord& record = scope_.objects.pieces[piece];
        prefetch(scope_.objects.colliders[record.collider].def.filter);  // For a hit, which is likely.
        const Transform& frame = scope_.frame(record);
        // As LocalRay's constructor would, less a square root and two divisions for each piece.
        LocalRay local = ray_;
        local.rotation = frame.rotation;
        local.origin = untransform_point(frame, ray_.from);
        local.direction = unrotate(frame.rotation, ray_.direction);
        local.magnitude += taxicab_length(frame.position);
        const std::optional<CastHit> hit = cast_ray(record.piece(), local, limit);
        if (!hit || (record.one_sided() && !runs_into_front(record, frame, ray_.direction))) return {};
        return {record.collider, piece, hit->point, hit->normal, hit->fraction};
    }

    [[nodiscard]] PieceHit first_hit_on(const PieceRecord& part) {
        constexpr std::size_t few_pieces = 16;
        PieceHit first;
        const auto keep = [&](const PieceHit& hit, float& limit) {
            if (hit.collider != part.collider || !hit.precedes(first) || (part.tile && !enters_tiles(hit))) return;
            first = hit;
            limit = hit.fraction;
        };
        if (part.tile || scope_.shape(part).pieces().size() > few_pieces) {
            for_each_hit(keep);
        } else {
            float limit = 1;
            scope_.objects.for_each_piece_of_collider(part.collider,
                                                      [&](Index piece) { keep(cast(piece, limit), limit); });
        }
        return first;
    }

    /// Whether a hit is from the open, and not on a face that another piece of the same tiles buries.
    [[nodiscard]] bool enters_tiles(const PieceHit& hit) {
        const PieceRecord& record = scope_.objects.pieces[hit.piece];
        const auto is_inside = [&](Vec2 point) {
            bool inside = false;
            scope_.for_each_piece_near({point, point}, [&](Index, const PieceRecord& piece) {
                inside = inside || (piece.collider == hit.collider &&
                                    contains(piece.piece(), untransform_point(scope_.frame(piece), point)));
            });
            return inside;
        };
        if (std::exchange(tiles_judged_, hit.collider) != hit.collider) starts_in_tiles_ = is_inside(ray_.from);
        if (!starts_in_tiles_) return true;
        // Either probe alone can be wrong: one for a grazing ray, the other in a hollow corner.
        const float step = 4 * rounding_at(record.piece(), scope_.frame(record), ray_.from);
        return !is_inside(hit.point - step * ray_.direction) || !is_inside(hit.point + step * hit.normal);
    }

    /// Whether the ray starts in the collider that this is a part of. From its surface and heading in, it does not.
    [[nodiscard]] bool starts_in(const PieceRecord& part) const {
        if (part.count == 2 && part.radius == 0) return false;
        const Transform& frame = scope_.frame(part);
        const float rounding = rounding_at(part.piece(), frame, ray_.from);
        bool inside = false, on_an_edge = false;
        scope_.for_each_piece_near(expanded({ray_.from, ray_.from}, rounding), [&](Index index, const auto& piece) {
            if (piece.collider != part.collider) return;
            if (piece.radius > 0) {
                inside =
                    inside || (contains(piece.piece(), untransform_point(frame, ray_.from)) && !cast(index, 1).found());
            } else {
                const float gap = separation(piece.piece(), frame, ray_.from).distance;
                const float margin = rounding_at(piece.piece(), frame, ray_.from);
                inside = inside || gap < -margin;
                on_an_edge = on_an_edge || gap <= margin;
            }
        });
        return inside || (on_an_edge && !raycast(scope_.shape(part), frame, ray_.from, to_));
    }

    const Scope& scope_;
    LocalRay ray_;  ///< In the world's frame.
    Vec2 to_;

    // A ray tends to meet the pieces of one collider in a row.
    Index judged_ = no_index, tiles_judged_ = no_index;
    bool verdict_ = false, starts_in_tiles_ = false;
    PieceHit first_{};
};

}  // namespace

PieceHit nearest_ray_hit(const Scope& scope, Vec2 from, Vec2 to) {
    WorldRay ray{scope, from, to};
    PieceHit nearest;
    ray.for_each_hit([&](const PieceHit& hit, float& limit) {
        if (!hit.precedes(nearest) || !ray.counts(hit)) return;
        nearest = hit;
        limit = hit.fraction;
    });
    return nearest.found() ? ray.with_outer_normal(nearest) : nearest;
}

bool ray_hits_any(const Scope& scope, Vec2 from, Vec2 to) {
    WorldRay ray{scope, from, to};
    bool any = false;
    ray.for_each_hit([&](const PieceHit& hit, float& limit) {
        if (!ray.counts(hit)) return;
        any = true;
        limit = -1;  // Ends the walk.
    });
    return any;
}

void find_ray_hits(const Scope& scope, Vec2 from, Vec2 to, Sink<PieceHit>& found) {
    WorldRay ray{scope, from, to};
    ray.for_each_hit([&](const PieceHit& hit, float& /*limit*/) {
        if (ray.counts(hit) && ray.is_first(hit)) found.take(ray.with_outer_normal(hit));
    });
}

}  // namespace rigid::inline v1::detail
