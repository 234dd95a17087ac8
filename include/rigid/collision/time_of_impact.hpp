// Conservative advancement, to second order. Separation along any axis is a lower bound on the signed distance. So at
// each time we take the best axis, fix it to one piece, and follow the height h of each corner of the other above it:
//   h(t + s) >= h + h' s - K s^2 / 2,  where K bounds |h''|.
// Nothing can reach the target before the first root of these parabolas. Without rotation K is zero, and sliding or
// moving away is settled in one step.
#pragma once

#include <rigid/collision/cast_hit.hpp>
#include <rigid/collision/detail/clip.hpp>

#include <cstddef>
#include <optional>

namespace rigid::inline v1 {

/// Motion from t = 0 to 1, in which the centre of mass and the angle change at a steady rate.
struct Sweep {
    Vec2 local_center{};
    Vec2 center{};  ///< In world space, at t = 0.
    float angle = 0;
    Vec2 translation{};
    float turn = 0;
    friend constexpr bool operator==(const Sweep&, const Sweep&) = default;
};

}  // namespace rigid::inline v1

namespace rigid::inline v1::inline RIGID_FLAVOR {

[[nodiscard]] constexpr Transform transform_at(const Sweep& sweep, float t) {
    const Rot turned = rotation(sweep.angle + t * sweep.turn);
    return {sweep.center + t * sweep.translation - rotate(turned, sweep.local_center), turned};
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// The first s at which gap + rate s - bend s^2 / 2 is zero, for a gap that is not negative.
[[nodiscard]] inline float time_to_close(float gap, float rate, float bend) {
    if (bend <= 1e-18f) return rate < -1e-18f ? gap / -rate : unlimited;
    const float root = square_root(rate * rate + 2 * bend * gap);
    return rate < 0 ? 2 * gap / (root - rate) : (root + rate) / bend;
}

/// A piece at one time of its sweep, with its centre of mass relative to that of a so as to be precise anywhere.
struct SweptPiece {
    SweptPiece(const Piece& swept, const Sweep& motion)
        : piece(&swept),
          sweep(&motion),
          core_reach(motion.turn == 0 ? 0 : reach(Piece{swept.corners, 0}, motion.local_center)),
          turn(core_reach > 0 ? motion.turn : 0),
          transform{{}, rotation(motion.angle)} {}

    void place(float t, Vec2 position) {
        if (turn != 0 && t > 0) transform.rotation = rotation(sweep->angle + t * turn);
        center = position;
        transform.position = position - rotate(transform.rotation, sweep->local_center);
    }

    [[nodiscard]] Vec2 corner(std::size_t index) const {
        return transform_point(transform, piece->corners[index].point);
    }

    const Piece* piece;
    const Sweep* sweep;
    float core_reach;
    float turn;  ///< Zero for a circle that spins about its own centre.
    Transform transform;
    Vec2 center{};
};

/// How long the core of `other` surely stays `level` above a plane that moves with `owner`. The plane touches the
/// owner's core at `base`, and the other's is now `lowest` above it.
[[nodiscard]] inline float time_above_plane(const SweptPiece& owner, const SweptPiece& other, Vec2 base, Vec2 normal,
                                            float lowest, float level) {
    // With D between the centres, v = D' and r from the other's centre to its corner, h = n.D + n.r + constant:
    //   h' = w_owner perp(n).D + n.v + (w_other - w_owner) n.perp(r)
    //   K  = w_owner^2 |D| + 2 |w_owner| |v| + (w_other - w_owner)^2 |r|
    // A piece that does not turn may have its centre anywhere, so each of its corners serves as its own.
    const Vec2 velocity = other.sweep->translation - owner.sweep->translation;
    const float speed = owner.turn == 0 ? 0 : length(velocity);
    const float spin = other.turn - owner.turn;
    const auto rate_at = [&](Vec2 point) {
        return dot(normal, velocity) + owner.turn * cross(normal, point - owner.center);
    };
    const auto bend_at = [&](Vec2 point) {
        if (owner.turn == 0) return 0.0f;
        return owner.turn * owner.turn * (distance(owner.center, point) + speed) + 2 * absolute(owner.turn) * speed;
    };

    float time = unlimited;
    for (std::size_t i = 0; i < other.piece->corners.size(); ++i) {
        const Vec2 corner = other.corner(i);
        const Vec2 pivot = other.turn == 0 ? corner : other.center;
        const float gap = maximum(dot(normal, corner - base), lowest) - level;
        const float rate = rate_at(pivot) + spin * cross(corner - pivot, normal);
        time = minimum(time, time_to_close(gap, rate, bend_at(pivot) + spin * spin * other.core_reach));
    }

    // However fast it spins, it stays within its bounding circle.
    const float clearance = dot(normal, other.center - base) - other.core_reach - level;
    if (other.turn == 0 || clearance <= 0) return time;
    return maximum(time, time_to_close(clearance, rate_at(other.center), bend_at(other.center)));
}

class SweptPair {
public:
    SweptPair(const Piece& a, const Sweep& sweep_a, const Piece& b, const Sweep& sweep_b)
        : a_(a, sweep_a), b_(b, sweep_b) {
        move_to(0);
    }

    void move_to(float t) {
        time_ = t;
        a_.place(t, {});
        b_.place(t, (b_.sweep->center - a_.sweep->center) + t * (b_.sweep->translation - a_.sweep->translation));
        b_in_a_ = relative_to(a_.transform, b_.transform);
        nearest_ = nearest_features(*a_.piece, *b_.piece, b_in_a_);
    }

    [[nodiscard]] float time() const { return time_; }
    [[nodiscard]] float gap() const { return nearest_.best.separation - a_.piece->radius - b_.piece->radius; }
    [[nodiscard]] Vec2 normal() const { return rotate(a_.transform.rotation, nearest_.best.normal); }

    /// A time until which the gap surely stays above `target`; it need not look beyond `horizon`.
    [[nodiscard]] float safe_until(float target, float horizon) const {
        const Axis& axis = nearest_.best;
        const float level = minimum(target + a_.piece->radius + b_.piece->radius, axis.separation);
        const auto fixed_to = [&](bool to_a) {
            return time_ +
                   (to_a ? time_above_plane(a_, b_, a_.corner(axis.corner_a), normal(), axis.separation, level)
                         : time_above_plane(b_, a_, b_.corner(axis.corner_b), -normal(), axis.separation, level));
        };
        // Both bounds hold. The one on the steadier piece is usually the better.
        const bool a_is_steadier = absolute(a_.turn) <= absolute(b_.turn);
        const float first = fixed_to(a_is_steadier);
        return first > horizon || (a_.turn == 0 && b_.turn == 0) ? first : maximum(first, fixed_to(!a_is_steadier));
    }

    [[nodiscard]] CastHit hit() const {
        const Vec2 on_b = witness_on_b(*a_.piece, *b_.piece, b_in_a_, nearest_);
        const Vec2 middle = on_b - (b_.piece->radius + gap() / 2) * nearest_.best.normal;
        const Vec2 origin = a_.sweep->center + time_ * a_.sweep->translation;
        return {origin + transform_point(a_.transform, middle), normal(), time_};
    }

private:
    SweptPiece a_, b_;
    float time_ = 0;
    Transform b_in_a_{};
    NearestFeatures nearest_{};
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// The first t at which the signed distance falls to `target`, or to within `tolerance` above it; 0 if it starts at or
/// below. The normal leads from a to b, and the point is midway between the surfaces.
///
/// A negative target is an allowed depth. Pieces too thin ever to overlap by that much hit where they first touch, if
/// one would go that far through the other. If 256 steps do not settle it, which takes tens of radians in near touch,
/// the result is a hit at the time reached, up to which the sweep is free.
[[nodiscard]] inline std::optional<CastHit> time_of_impact(const Piece& a, const Sweep& sweep_a, const Piece& b,
                                                           const Sweep& sweep_b, float target, float tolerance,
                                                           float max_fraction = 1) {
    detail::SweptPair pair(a, sweep_a, b, sweep_b);
    if (pair.gap() <= target) return pair.hit();
    float next = pair.safe_until(target, max_fraction);
    if (!(next <= max_fraction)) return std::nullopt;

    // Beyond half their thickness the signed distance rises again, so do not step past a depth that thin pieces reach.
    const float level = target < 0 ? maximum(target, -0.5f * (inner_radius(a) + inner_radius(b))) : target;
    const bool thin = level > target;
    const float close_enough = thin ? target + tolerance : target;
    constexpr int max_steps = 256;
    for (int step = 0; step < max_steps; ++step) {
        const bool arrived = pair.gap() <= level + tolerance;
        if (arrived && !thin) break;
        if (arrived) {
            // Follow the present axis down to the target. It is a hit unless they have gone past each other by then.
            const CastHit touch = pair.hit();
            pair.move_to(next);
            const bool went_through = dot(touch.normal, pair.normal()) < 0;
            if (went_through && pair.gap() <= tolerance - target) return touch;
        } else {
            // Stop short: two lines that touch exactly no longer show which side each came from.
            if (thin) next = pair.safe_until(level + tolerance / 2, max_fraction);
            if (next <= pair.time()) break;
            pair.move_to(next);
        }
        if (pair.gap() <= close_enough) break;
        next = pair.safe_until(target, max_fraction);
        if (!(next <= max_fraction)) return std::nullopt;
    }
    return pair.hit();
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
