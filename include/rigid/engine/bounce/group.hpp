// One impact of a group of bodies, by Poisson's law. Compression finds the least impulses at which nothing closes.
// Expansion gives each contact its restitution times that again, while joints and inelastic contacts go on holding.
#pragma once

#include <rigid/engine/exact/island.hpp>

namespace rigid::inline v1::detail::bounce {

using exact::Work;

/// How a contact takes part.
struct Part {
    float restitution = 0;
    bool struck = false;  ///< Its points that close take part.
    bool holds = false;   ///< So do those that only touch.
};

/// Scratch space, and the answer.
struct Group {
    /// What became of a row of the island's Problem.
    struct RowHistory {
        double restitution = 0;
        double start_rate = 0, compressed_rate = 0;
        double compression = 0;  ///< An impulse, as is the next.
        double relaxed = 0;      ///< Kept while the exact solve is tried.
    };

    /// A row that relaxation can change, with what each pass would compute again.
    struct LiveRow {
        exact::Row* row = nullptr;
        double mass = 0, speed = 0;  ///< The impulse for a unit of rate, and the speed for a unit of impulse.
        exact::Triple moves_a{}, moves_b{};
        double change = 0, direction = 0;  ///< Of its impulse: in the last pass, and over the passes.
    };
    /// The same for a body's velocity.
    struct Heading {
        exact::Triple before{}, direction{};
    };

    Memory* memory;
    Array<Index> slots{memory}, pairs{memory}, joints{memory};
    Array<Part> parts{memory};  ///< Of the pairs.

    /// Afterwards its contacts and joints hold their total impulses, and its Problem the new velocities.
    exact::Island island{memory};
    Array<RowHistory> history{memory};
    Array<LiveRow> live{memory};
    Array<Heading> headings{memory};
    Work work = 0;  ///< It only adds up.
};

/// `time` is from the start of the step, and the velocities are those at its start. If relaxation does not converge, up
/// to `exact_work` goes into the exact solve. False if nothing happened.
[[nodiscard]] bool collide_group(Group& group, const exact::Scene& scene, std::span<const Index> index_of, float time,
                                 Work exact_work);

}  // namespace rigid::inline v1::detail::bounce
