#pragma once

#include <rigid/engine/broadphase/band.hpp>
#include <rigid/engine/broadphase/level.hpp>
#include <rigid/math/vec2.hpp>

#include <bit>

namespace rigid::inline v1::detail {

/// A ray on its way through the bands. It stops beyond `limit`, a fraction of its length.
class RayWalk {
public:
    float limit = 1;

    RayWalk(Vec2 from, Vec2 to)
        : from_(from),
          span_(to - from),
          inverse_{inverse(span_.x), inverse(span_.y)},
          rounding_(1e-6f * (absolute(from.x) + absolute(from.y) + absolute(to.x) + absolute(to.y)) + 1e-12f) {}

    [[nodiscard]] bool crosses(const Aabb& box) const {
        const Slab x = slab(box.min.x, box.max.x, from_.x, inverse_.x),
                   y = slab(box.min.y, box.max.y, from_.y, inverse_.y);
        return maximum(maximum(x.enter, y.enter), 0.f) <= minimum(minimum(x.leave, y.leave), limit);
    }

    template <class Visit>
    void walk(const Level& level, const Band* bands, Visit& visit) {
        const bool rising = span_.y >= 0;
        const Index step = rising ? 1 : no_index;  // Adding no_index subtracts one.
        Index at = rising ? level.first_from(level.key_of(from_.y - rounding_))
                          : level.first_from(level.key_of(from_.y + rounding_) + 1) - 1;
        for (; at < level.bands.size(); at += step) {
            const Band& band = bands[level.bands[at]];
            const Slab within = slab(band.bottom, band.top, from_.y, inverse_.y);
            if (within.enter > limit) return;
            cross(band, within, visit);
        }
    }

private:
    struct Slab {
        float enter, leave;
    };

    static float inverse(float span) { return 1 / (span >= 0 ? maximum(span, 1e-20f) : minimum(span, -1e-20f)); }

    [[nodiscard]] Slab slab(float low, float high, float start, float inverse) const {
        const float a = (low - (start + rounding_)) * inverse, b = (high - (start - rounding_)) * inverse;
        return {minimum(a, b), maximum(a, b)};
    }
    [[nodiscard]] float x_at(float fraction) const { return from_.x + span_.x * fraction; }

    template <class Visit>
    void cross(const Band& band, Slab within, Visit& visit) {
        const Skyline& skyline = band.skyline;
        const float share = minimum(within.leave, limit) - maximum(within.enter, 0.f);
        if (!skyline.is_known() || share * absolute(span_.x) < 16 * (band.top - band.bottom))
            return scan(band, within, 0, band.size, visit);
        if (!crosses(skyline.whole)) return;
        for (Index i = 0; i < Skyline::stretch_count; ++i) {
            const Index k = span_.x >= 0 ? i : Skyline::stretch_count - 1 - i;
            if (!crosses(skyline.stretches[k].box)) continue;
            const Index end =
                k + 1 < Skyline::stretch_count ? band.first_from(skyline.stretches[k + 1].start) : band.size;
            scan(band, within, band.first_from(skyline.stretches[k].start), end, visit);
        }
    }

    /// Of the entries from `first` up to `last`.
    template <class Visit>
    void scan(const Band& band, Slab within, Index first, Index last, Visit& visit) {
        const float slack = 4 * rounding_;
        const float start = x_at(maximum(within.enter, 0.f));
        const BoxColumns& boxes = band.boxes;
        if (span_.x >= 0) {
            for (Index i = maximum(first, band.first_reaching(start - slack));
                 i < last && boxes.min_x[i] <= x_at(minimum(within.leave, limit)) + slack; i += Baseline::width) {
                for (unsigned found = crossed(boxes, i); found != 0; found &= found - 1) {
                    const Index at = i + static_cast<Index>(std::countr_zero(found));
                    if (at < last) offer(band, at, visit);
                }
            }
            return;
        }
        for (Index end = minimum(last, band.first_from(start + slack));
             end > first && boxes.min_x[end - 1] >= x_at(minimum(within.leave, limit)) - slack - band.widest;) {
            const Index i = end > first + Baseline::width ? end - Baseline::width : first;
            for (unsigned found = crossed(boxes, i) & ((1u << (end - i)) - 1); found != 0;
                 found ^= std::bit_floor(found)) {
                offer(band, i + 31 - static_cast<Index>(std::countl_zero(found)), visit);
            }
            end = i;
        }
    }

    [[nodiscard]] unsigned crossed(const BoxColumns& boxes, Index i) const {
        using Real = Baseline;
        const Real min_x = Real::load(&boxes.min_x[i]), max_x = Real::load(&boxes.max_x[i]);
        const Real x0 = (min_x - (from_.x + rounding_)) * inverse_.x, x1 = (max_x - (from_.x - rounding_)) * inverse_.x;
        const Real y0 = (Real::load(&boxes.min_y[i]) - (from_.y + rounding_)) * inverse_.y;
        const Real y1 = (Real::load(&boxes.max_y[i]) - (from_.y - rounding_)) * inverse_.y;
        const Real enter = maximum(maximum(minimum(x0, x1), minimum(y0, y1)), 0.f);
        const Real leave = minimum(minimum(maximum(x0, x1), maximum(y0, y1)), limit);
        return bits((enter <= leave) & (min_x <= max_x));
    }

    /// A box in two bands is visited from the one in which the ray enters it.
    template <class Visit>
    void offer(const Band& band, Index i, Visit& visit) {
        const Aabb box = band.boxes.at(i);
        const float enter = maximum(maximum(slab(box.min.x, box.max.x, from_.x, inverse_.x).enter,
                                            slab(box.min.y, box.max.y, from_.y, inverse_.y).enter),
                                    0.f);
        const float y = clamp(from_.y + span_.y * enter, box.min.y, box.max.y);
        if (enter <= limit && y >= band.bottom && y < band.top) visit(band.entries[i]);
    }

    Vec2 from_, span_, inverse_;
    float rounding_;  ///< More than the error in any point of the ray. Boxes and bands are widened by it.
};

}  // namespace rigid::inline v1::detail
