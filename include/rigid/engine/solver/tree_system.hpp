// Solves J M⁻¹ Jᵀ λ = -e exactly for constraints that form a tree, in time linear in their number.
//
// From the leaves in, each constraint is solved by itself and folded into its parent body, whose inverse mass W becomes
// that of the body with all that hangs from it. From the root out, each impulse is then amended for those that came
// after it. This is an LDLᵀ factorisation in the order that makes no fill-in, after Baraff's "Linear-Time Dynamics
// using Lagrange Multipliers". It works in doubles, as folding a heavy load into a light link cancels most of W.
#pragma once

#include <rigid/engine/support/array.hpp>

#include <array>
#include <span>

namespace rigid::inline v1::detail {

using Triple = std::array<double, 3>;  ///< x, y and angle; or one number for each row.
using Matrix = std::array<Triple, 3>;

struct Symmetric {
    double xx = 0, xy = 0, xz = 0, yy = 0, yz = 0, zz = 0;
};

struct TreeBody {
    Triple inverse_mass{};
    Triple impulse{};  ///< The result.

    Symmetric mobility{};  ///< W.
    Triple change{};       ///< Of its velocity, from the constraints folded so far.
};

struct TreeLink {
    Index parent = 0, child = no_index;
    Index rows = 0;
    Matrix on_parent{}, on_child{};  ///< The rows of J.
    Triple error{};
    Triple softness{};  ///< Added to the diagonal; zero for a rigid row.
    Triple impulse{};   ///< The result.

    Matrix yield{};  ///< How the impulse answers a later one on the parent.
};

/// Each link must come after all others of its child.
void solve_tree(std::span<TreeBody> bodies, std::span<TreeLink> links);

}  // namespace rigid::inline v1::detail
