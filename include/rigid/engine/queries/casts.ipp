#include <rigid/collision/distance.hpp>
#include <rigid/collision/seams.hpp>
#include <rigid/engine/model/one_sided.hpp>
#include <rigid/engine/queries/casts.hpp>

#include <array>
#include <cstddef>

namespace rigid::inline v1::detail {
namespace {

bool is_solid_all_round(const ColliderDef& def) { return !def.sensor && def.one_way == Vec2{}; }

/// Whether two pieces make one surface: they stay together, and what meets one would meet the other.
bool is_one_surface(const Scope& scope, const PieceRecord& obstacle, const PieceRecord& other) {
    if (obstacle.collider == other.collider) return true;
    const Index slot = scope.bodies.slot_of[obstacle.body];
    const auto& colliders = scope.objects.colliders;
    return slot == scope.bodies.slot_of[other.body] && !scope.bodies.links[slot].dynamic &&
           !colliders[obstacle.collider].def.sensor && is_solid_all_round(colliders[other.collider].def) &&
           scope.admits(other.collider);
}

/// One piece of the moving shape, on its way.
class PieceCast {
public:
    PieceCast(const Scope& scope, const Placed& moving, Vec2 translation, Array<Placed>& neighbors)
        : scope_(scope),
          moving_(moving),
          translation_(translation),
          tolerance_(0.002f * scope.units_per_meter),
          box_(bounds(moving.piece, moving.transform)),
          neighbors_(neighbors) {
        const float magnitude = taxicab_length(box_.min) + taxicab_length(box_.max) + taxicab_length(translation);
        box_ = expanded(box_, tolerance_ + 4 * relative_rounding * magnitude);
    }

    /// Goes stretch by stretch, so that it neither looks far to the side of a diagonal nor far beyond a hit.
    void improve(PieceHit& first) {
        constexpr float most_stretches = 64;
        const float shortest = maximum(taxicab_length(size(box_)), scope_.units_per_meter);
        const int stretches = static_cast<int>(clamp(length(translation_) / (2 * shortest), 1.f, most_stretches));
        const auto fraction_at = [&](int stretch) {
            return static_cast<float>(stretch) / static_cast<float>(stretches);
        };

        RayWalk middle{center(box_), center(box_) + translation_};
        const Vec2 half = 0.5f * size(box_);
        Aabb searched = empty_box;
        for (int stretch = 0; stretch < stretches && fraction_at(stretch) <= first.fraction; ++stretch) {
            const Aabb swept = swept_box(fraction_at(stretch), fraction_at(stretch + 1));
            scope_.for_each_piece_near(swept, [&](Index index, const PieceRecord& obstacle) {
                const Aabb& box = scope_.broadphase.box(index);
                middle.limit = first.fraction;
                if (overlaps(box, searched) || !middle.crosses({box.min - half, box.max + half})) return;
                const std::optional<CastHit> hit = cast_at(index, obstacle, first.fraction);
                if (!hit || (obstacle.one_sided() && !meets_front(obstacle, *hit))) return;
                const PieceHit next{obstacle.collider, index, hit->point, hit->normal, hit->fraction};
                if (next.precedes(first)) first = next;
            });
            searched = swept;
        }
    }

private:
    [[nodiscard]] Aabb swept_box(float from, float to) const {
        return merged(translated(box_, from * translation_), translated(box_, to * translation_));
    }

    /// What starts partway through from behind goes on through, either way.
    [[nodiscard]] bool meets_front(const PieceRecord& edge, const CastHit& hit) const {
        const Transform& frame = scope_.frame(edge);
        return points_to_front(edge, frame, hit.normal) && runs_into_front(edge, frame, translation_) &&
               (hit.fraction > 0 || is_in_front(edge, frame, moving_));
    }

    std::optional<CastHit> cast_at(Index index, const PieceRecord& record, float limit) {
        const Placed obstacle{record.piece(), scope_.frame(record)};
        const std::optional<CastHit> plain =
            shape_cast(moving_.piece, moving_.transform, translation_, obstacle.piece, obstacle.transform, limit);
        // A miss that starts in overlap may have been judged by a buried face.
        const bool meets = plain || (overlaps(box_, scope_.broadphase.box(index)) &&
                                     overlaps(obstacle.piece, obstacle.transform, moving_.piece, moving_.transform));
        if (!meets || !scope_.admits(record.collider)) return std::nullopt;

        gather_neighbors(index, record, plain ? plain->fraction : 0);
        if (neighbors_.empty()) return plain;
        return shape_cast(moving_.piece, moving_.transform, translation_, obstacle, neighbors_, tolerance_, limit);
    }

    /// Those about the part of the obstacle that the rest of the path passes, by exact bounds, which have no history.
    void gather_neighbors(Index index, const PieceRecord& obstacle, float meeting) {
        neighbors_.clear();
        if (!obstacle.compound && scope_.bodies.links[scope_.bodies.slot_of[obstacle.body]].dynamic) return;
        const Transform& frame = scope_.frame(obstacle);
        const Aabb region =
            expanded(intersection(bounds(obstacle.piece(), frame), swept_box(meeting, 1)), length(size(box_)));
        scope_.for_each_piece_near(region, [&](Index other, const PieceRecord& piece) {
            if (other != index && overlaps(bounds(piece.piece(), scope_.frame(piece)), region) &&
                is_one_surface(scope_, obstacle, piece) &&
                (!piece.one_sided() || piece.collider == obstacle.collider ||
                 is_in_front(piece, scope_.frame(piece), moving_))) {
                neighbors_.push_back({piece.piece(), scope_.frame(piece)});
            }
        });
        for (const Piece& ghost : scope_.shape(obstacle).ghosts()) {
            if (overlaps(bounds(ghost, frame), region)) neighbors_.push_back({ghost, frame});
        }
    }

    const Scope& scope_;
    Placed moving_;
    Vec2 translation_;
    float tolerance_;
    Aabb box_;  ///< Round the piece at its start, with room to spare.
    Array<Placed>& neighbors_;
};

constexpr std::size_t usual_neighbors = 128;

/// For one growing array. More than the usual comes from the heap: the world's own memory need not be safe from
/// several threads.
class NeighborMemory final : public Memory {
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        return bytes == storage_.size() ? storage_.data() : pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        if (block != storage_.data()) pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

    alignas(Placed) std::array<std::byte, usual_neighbors * sizeof(Placed)> storage_;
};

}  // namespace

PieceHit first_cast_hit(const Scope& scope, const Shape& shape, const Transform& start, Vec2 translation) {
    NeighborMemory memory;
    Array<Placed> neighbors{&memory};
    neighbors.reserve(usual_neighbors);

    PieceHit first;
    if (translation == Vec2{}) return first;
    for (const Piece& piece : shape.pieces()) PieceCast{scope, {piece, start}, translation, neighbors}.improve(first);
    return first;
}

}  // namespace rigid::inline v1::detail
