#pragma once

#include <rigid/math/vec2.hpp>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// A few units in the last place of a float, as a fraction of its value.
inline constexpr float relative_rounding = 2.4e-7f;

/// A bound on the length that needs no square root.
[[nodiscard]] constexpr float taxicab_length(Vec2 v) { return absolute(v.x) + absolute(v.y); }

/// Finds where a ray from the origin enters a rounded convex outline, given its edges and corners in any order. Only
/// boundary that faces the ray counts, so a ray from inside finds nothing.
///
/// The ray has a width that covers rounding, so that none slips between two edges or two shapes that meet.
class RayEntry {
public:
    /// `direction` is a unit vector.
    constexpr RayEntry(Vec2 direction, float radius, float half_width)
        : direction_(direction), radius_(radius), half_width_(half_width) {}

    /// An edge of the core.
    constexpr void add_edge(Vec2 from, Vec2 to, Vec2 normal) {
        const float closing = -dot(normal, direction_);
        const float shift = radius_ * cross(direction_, normal);
        const float left = cross(direction_, from) + shift;
        const float right = cross(direction_, to) + shift;
        const bool crosses = closing > 0 && left >= -half_width_ && right <= half_width_;
        if (!crosses) return;
        const float height = -dot(normal, from) - radius_;
        if (height < 0) return;

        // The ray may meet the line of a nearly parallel edge anywhere, so keep to the edge itself.
        const float at_from = dot(direction_, from) - radius_ * closing;
        const float at_to = dot(direction_, to) - radius_ * closing;
        if (maximum(at_from, at_to) < -half_width_) return;
        const bool head_on = left >= 0 && right <= 0 && left - right > 2 * half_width_;
        const float along = height / closing;
        offer(head_on ? along : clamp(along, minimum(at_from, at_to), maximum(at_from, at_to)), normal, head_on);
    }

    /// The arc round a corner of the core, between two normals; the whole circle, if those are zero.
    void add_arc(Vec2 pivot, Vec2 normal_in, Vec2 normal_out) {
        const float aside = cross(direction_, pivot);
        const float ahead = dot(direction_, pivot);
        const bool crosses = absolute(aside) <= radius_ + half_width_ && ahead > 0;
        if (!crosses || length_squared(pivot) < radius_ * radius_) return;
        const float half_chord = square_root(maximum((radius_ - aside) * (radius_ + aside), 0.0f));
        const Vec2 normal = normalized(-aside * perp(direction_) - half_chord * direction_);
        const float within = minimum(cross(normal_in, normal), cross(normal, normal_out));
        if (within < -1e-3f || (dot(normal_in, normal_out) > 0 && dot(normal_in, normal) < 0)) return;
        offer(ahead - half_chord, normal, within >= 0);
    }

    [[nodiscard]] constexpr bool found() const { return candidates_ > 0; }
    [[nodiscard]] constexpr float travel() const { return travel_; }
    [[nodiscard]] constexpr Vec2 normal() const { return normal_; }

    /// Whether it enters at a sharp corner, where either of two normals would do.
    [[nodiscard]] constexpr bool is_ambiguous() const { return candidates_ > 1 && radius_ == 0; }

private:
    /// What the middle of the ray meets beats what only its width does; among the latter, the squarest wins.
    constexpr void offer(float along, Vec2 normal, bool head_on) {
        bool better = head_on;
        if (head_on == head_on_) better = head_on ? along < travel_ : dot(normal - normal_, direction_) < 0;
        if (candidates_++ > 0 && !better) return;
        travel_ = maximum(along, 0.0f);
        normal_ = normal;
        head_on_ = head_on;
    }

    Vec2 direction_;
    float radius_, half_width_;
    int candidates_ = 0;
    float travel_ = 0;
    Vec2 normal_{};
    bool head_on_ = false;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
