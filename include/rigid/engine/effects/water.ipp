#include <rigid/collision/overlap_area.hpp>
#include <rigid/engine/effects/water.hpp>

namespace rigid::inline v1::detail {

void Submersion::add(const Submersion& part, float share) {
    displaced =
        combined(displaced, {share * part.displaced.mass, part.displaced.center, share * part.displaced.inertia});
    for (std::size_t power = 0; power < waterline.size(); ++power) waterline[power] += share * part.waterline[power];
}

Submersion submersion_of(const Placed& piece, const Placed& water, Vec2 center, Vec2 up) {
    const Vec2 local_up = unrotate(piece.transform.rotation, up);
    Submersion under;
    // The integrals are signed, so those along a cut between two pieces of the water cancel.
    const auto add_to_waterline = [&](Vec2 from, Vec2 to) {
        const float a = cross(from - center, local_up), b = cross(to - center, local_up);
        under.waterline[0] += a - b;
        under.waterline[1] += (a - b) * (a + b) / 2;
        under.waterline[2] += (a - b) * (a * a + a * b + b * b) / 3;
    };
    under.displaced =
        overlap_in_frame(piece.piece, water.piece, relative_to(water.transform, piece.transform), add_to_waterline);
    under.displaced.center = rotate(piece.transform.rotation, under.displaced.center - center);
    return under;
}

void add_water(Load& load, const Water& water, const Submersion& submersion, Vec2 gravity) {
    const auto [area, arm, moment] = submersion.displaced;
    if (area <= 0) return;
    const double density = Load::wide(water.density), weight = density * Load::wide(length(gravity));
    const Vec2 up = -normalized(gravity);
    load.push(weight * Load::wide(area), up, arm);
    load.drag(density * Load::wide(area) * Load::wide(water.linear_drag), water.flow, arm);
    load.drag_spin(density * Load::wide(moment) * Load::wide(water.angular_drag));

    // Heaving changes the lift at the middle of the waterline. Rolling shifts the lift along it, and swings its arm.
    const auto [width, first, second] = submersion.waterline;
    float righting = area * dot(arm, up);
    if (width > 0) {
        const float middle = first / width;
        load.stiffen(weight * Load::wide(width), up, -middle * perp(up));
        righting += second - middle * first;
    }
    load.stiffen_spin(weight * Load::wide(maximum(righting, 0.f)));
}

}  // namespace rigid::inline v1::detail
