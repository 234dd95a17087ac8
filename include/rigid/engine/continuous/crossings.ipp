#include <rigid/engine/continuous/crossings.hpp>

namespace rigid::inline v1::detail {

void Crossings::collect(const ObjectStore& objects, const BodyArrays& bodies, std::span<const Index> fast) {
    fast_ = fast;
    widest_ = 0;
    paths_.clear();
    for (const Index slot : fast) {
        const Sweep sweep = sweep_of(bodies, slot);
        for (Index piece = bodies.links[slot].first_piece; piece != no_index; piece = objects.pieces[piece].next) {
            paths_.push_back({swept_box(bodies, slot, sweep, objects.pieces[piece].piece()), piece});
            widest_ = maximum(widest_, 1.001f * size(paths_.back().box).x);
        }
    }
    std::sort(paths_.begin(), paths_.end(), [](const Path& a, const Path& b) { return a.box.min.x < b.box.min.x; });
}

}  // namespace rigid::inline v1::detail
