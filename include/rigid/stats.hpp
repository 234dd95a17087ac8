#pragma once

namespace rigid::inline v1 {

/// Milliseconds that the last step took, stage by stage. The stages add up to `total`.
struct StageTimes {
    double broadphase = 0;   ///< Boxes, bands and new pairs.
    double narrowphase = 0;  ///< Manifolds, and the contacts that begin and end.
    double solver = 0;       ///< Velocities, restitution and position correction.
    double finalize = 0;     ///< New poses.
    double sweeps = 0;       ///< Fast bodies.
    double islands = 0;      ///< Sleeping.
    double total = 0;
};

struct Stats {
    int bodies = 0;  ///< Without World::ground().
    int awake_bodies = 0;
    int sleeping_bodies = 0;
    int colliders = 0;
    int joints = 0;
    int pairs = 0;     ///< Of convex pieces whose boxes overlap.
    int contacts = 0;  ///< Of those, the ones that touch, asleep too.
    int colors = 0;    ///< Batches of awake contacts that share no dynamic body.
    int bands = 0;     ///< Of the broadphase.

    // In the last step:
    int manifolds = 0;  ///< Computed afresh rather than kept.
    int swept_bodies = 0;
    StageTimes time{};
    int exact_islands = 0;  ///< Solved as one block, because iterating could not hold them.
};

}  // namespace rigid::inline v1
