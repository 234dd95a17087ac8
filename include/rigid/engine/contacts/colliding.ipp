#include <rigid/collision/collide.hpp>
#include <rigid/engine/contacts/colliding.hpp>
#include <rigid/engine/contacts/storing.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

RIGID_INLINE Manifold collide_in_general(const Surfaces& surfaces, const Pair& pair) {
    const Placed a = surfaces.placed(pair, pair.piece[0]), b = surfaces.placed(pair, pair.piece[1]);
    return collide(a.piece, a.transform, b.piece, b.transform, surfaces.margin);
}

/// Returns its lane.
RIGID_INLINE Index add_to_batch(CollideBatch& batch, const ObjectStore& objects, const BodyArrays& bodies,
                                const Pair& pair) {
    const Index lane = batch.size++;
    const auto load = [&](PieceLanes& lanes, Index side) {
        const PieceRecord& piece = objects.pieces[pair.piece[side]];
        lanes.corners[lane] = piece.corners;
        lanes.frame[lane] = pair.slot[side] == 0 ? &objects.bodies[piece.body].frame : &bodies.frame[pair.slot[side]];
        lanes.radius[lane] = piece.radius;
        lanes.most_corners = std::max<Index>(lanes.most_corners, piece.count);
    };
    load(batch.leading, pair.b_leads ? 1 : 0);
    load(batch.trailing, pair.b_leads ? 0 : 1);
    batch.origin.x[lane] = bodies.center[pair.slot[1]].position.x;
    batch.origin.y[lane] = bodies.center[pair.slot[1]].position.y;
    return lane;
}

RIGID_INLINE void collide_batch(CollideBatch& batch, const ByWidth<NarrowKernels>& kernels, float margin) {
    for (PieceLanes* lanes : {&batch.leading, &batch.trailing}) {
        std::fill(lanes->corners.begin() + batch.size, lanes->corners.end(), lanes->corners[0]);
        std::fill(lanes->frame.begin() + batch.size, lanes->frame.end(), lanes->frame[0]);
    }
    batch.margin = margin;
    kernels.for_lanes(batch.size).collide(batch);
}

class Batcher {
public:
    Batcher(Narrowphase& narrowphase, Index part, Contacts& contacts, const BodyArrays& bodies,
            const NarrowInputs& inputs)
        : stale_(narrowphase.stale.items),
          kernels_(narrowphase.kernels),
          batches_(narrowphase.parts[part].batches),
          changes_(narrowphase.changes.of(part)),
          contacts_(contacts),
          bodies_(bodies),
          in_(inputs),
          margin_(inputs.tuning.contact_margin),
          surfaces_(surfaces_of(narrowphase.parts[part], contacts, bodies, inputs)) {}

    void run(Index begin, Index end) {
        for (Index position = begin; position < end; ++position) {
            if (position + 16 < end) prefetch(contacts_.pairs[stale_[position + 16]]);
            if (position + 8 < end) {
                for (const Index piece : contacts_.pairs[stale_[position + 8]].piece)
                    prefetch(in_.objects.pieces[piece]);
            }
            queue(position);
        }
        for (CollideBatch& batch : batches_) flush(batch);
    }

private:
    RIGID_INLINE void queue(Index position) {
        const Pair& pair = contacts_.pairs[stale_[position]];
        if (pair.route == Route::General) return settle(position, pair, {collide_in_general(surfaces_, pair)});
        CollideBatch& batch = batches_[static_cast<std::size_t>(pair.route)];
        batch.position[add_to_batch(batch, in_.objects, bodies_, pair)] = position;
        if (batch.size == block_width) flush(batch);
    }

    void flush(CollideBatch& batch) {
        if (batch.size == 0) return;
        collide_batch(batch, kernels_, margin_);
        for (Index lane = 0; lane < batch.size; ++lane) {
            const Pair& pair = contacts_.pairs[stale_[batch.position[lane]]];
            settle(batch.position[lane], pair, {batch.manifold(lane, pair.b_leads), batch.gap[lane]});
        }
        batch.size = batch.leading.most_corners = batch.trailing.most_corners = 0;
    }

    // By reference, and without a copy on the usual path: reading back whole what was just written in parts stalls.
    RIGID_INLINE void settle(Index position, const Pair& pair, const Found& found) {
        if (pair.is_plain() || pair.sensor || found.manifold.count == 0) return keep(position, pair, found);
        keep(position, pair, {surfaces_.without_seams(pair, found.manifold), found.gap});
    }

    RIGID_INLINE void keep(Index position, const Pair& pair, const Found& found) {
        const bool touching = found.manifold.count > 0;
        if (pair.sensor || pair.one_way || touching != pair.has_manifold() || !bodies_.is_awake(pair.slot[1])) {
            changes_.push_back({position, found});
        } else if (touching) {
            store_contact(contacts_, bodies_, pair, found.manifold, margin_);
        } else {
            store_recycling(contacts_, bodies_, pair, clearance(found.gap - margin_, margin_),
                            bodies_.form[pair.slot[1]].core_reach);
        }
    }

    std::span<const Index> stale_;
    const ByWidth<NarrowKernels>& kernels_;
    std::span<CollideBatch> batches_;
    Array<Change>& changes_;
    Contacts& contacts_;
    const BodyArrays& bodies_;
    const NarrowInputs& in_;
    float margin_;
    Surfaces surfaces_;
};

}  // namespace

Surfaces surfaces_of(Narrowphase::Part& part, const Contacts& contacts, const BodyArrays& bodies,
                     const NarrowInputs& inputs) {
    return {inputs.objects,
            bodies,
            inputs.broadphase,
            inputs.tuning.contact_margin,
            contacts.substep * static_cast<float>(inputs.tuning.substeps),
            part.neighbors,
            part.placed_neighbors};
}

Manifold collide_alone(const Surfaces& surfaces, const ByWidth<NarrowKernels>& kernels, const Pair& pair) {
    if (pair.route == Route::General) return collide_in_general(surfaces, pair);
    CollideBatch batch{};
    add_to_batch(batch, surfaces.objects, surfaces.bodies, pair);
    collide_batch(batch, kernels, surfaces.margin);
    return batch.manifold(0, pair.b_leads);
}

void collide_stale(Narrowphase& narrowphase, Contacts& contacts, const BodyArrays& bodies, const NarrowInputs& inputs) {
    narrowphase.changes.reset(narrowphase.executor);
    const Index stale = count(narrowphase.stale);
    if (stale == 0) return;
    // Seams ask the pair filter, and hooks run on the stepping thread only.
    narrowphase.executor.deal(stale, inputs.objects.hooks.allows ? stale : 256, [&](Share share) {
        Batcher{narrowphase, share.part, contacts, bodies, inputs}.run(share.begin, share.end);
    });
    narrowphase.changes.join();
}

}  // namespace rigid::inline v1::detail
