#include <rigid/engine/continuous/crossings.hpp>

namespace rigid::inline v1::detail {

Crossings::Path Crossings::path_of(const Paths& paths, Index piece, const Leg& leg) {
    const Aabb box = paths.swept_box(piece, leg);
    largest_ = maximum(largest_, 1.001f * size(box));
    return {box, piece, row_of(box.min.y)};
}

void Crossings::collect(const Paths& paths, std::span<const Index> fast, float short_travel,
                        std::optional<Aabb> wanted) {
    largest_ = {};
    farthest_short_ = 0;
    rows_per_unit_ = 0.05f / short_travel;
    long_paths_.clear();
    for (const Index slot : fast) {
        if (Vec2 travel{}; wanted && !overlaps(*wanted, paths.rough_box(slot, travel))) continue;
        const Index body = paths.bodies.links[slot].body;
        paths.for_each_leg(body, [&](const Leg& leg, float) {
            const float travel = leg.travel(paths.bodies.form[slot]);
            if (travel <= short_travel && paths.version(body) == no_index) {
                farthest_short_ = maximum(farthest_short_, travel);
                return;
            }
            paths.objects.for_each_piece_of_body(
                body, [&](Index piece) { long_paths_.push_back(path_of(paths, piece, leg)); });
        });
    }
    std::sort(long_paths_.begin(), long_paths_.end());
}

void Crossings::add(const Paths& paths, Index body) {
    paths.objects.for_each_piece_of_body(body, [&](Index piece) {
        const Path path = path_of(paths, piece, paths.leg(body));
        long_paths_.insert(std::upper_bound(long_paths_.begin(), long_paths_.end(), path), path);
    });
}

}  // namespace rigid::inline v1::detail
