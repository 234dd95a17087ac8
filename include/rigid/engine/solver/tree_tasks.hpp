// What the tree solver hands to its kernels. Trees are solved side by side, one in each lane.
#pragma once

#include <rigid/engine/model/body_arrays.hpp>
#include <rigid/engine/simd/lanes.hpp>

namespace rigid::inline v1::detail {

/// Each member is four floats, so that a kernel can gather it.
struct alignas(16) TreeJoint {
    /// Cdot = direction · (vb - va) + arm_b wb - arm_a wa
    struct Row {
        Vec2 direction{};
        float arm_a = 0, arm_b = 0;
    };
    struct Errors {
        std::array<float, 3> of_row{};
        float sign = 0;  ///< That its first impulse must have, if any: a rope may not push, nor a strut pull.
    };
    struct Give {
        std::array<float, 3> of_row{};  ///< Added to the diagonal. Zero for a row that is not in use.
        float forced = 0;               ///< The impulse of the first row, if it is not.
    };

    Row first{}, second{};  ///< The third is the angle.
    Errors error{};
    Give give{};
};

/// A body, with all that has been folded into it. Likewise.
struct TreeBody {
    /// A row of its inverse mass, and the change of that velocity so far.
    struct Row {
        float x = 0, y = 0, angle = 0, change = 0;
    };

    Row x{}, y{}, angle{};
    Motion impulse{};  ///< The result.
};

/// One joint of each tree. Index 0 is a joint without rows, and a body that does not move.
struct TreeLinkBlock {
    Indices joint{}, parent{}, child{};
    Floats side{};         ///< 1 if the parent is b, or else -1.
    bool in_line = false;  ///< Each child is known to be the parent of the link before.
};

/// Scratch space of a TreeLinkBlock.
struct TreeFactorBlock {
    std::array<Vectors, 2> direction{};
    std::array<Floats, 2> parent_arm{}, child_arm{};
    std::array<std::array<Floats, 3>, 3> yield{};  ///< How each impulse answers a later one on the parent.
    std::array<Floats, 3> lower{};                 ///< Of L: 10, 20 and 21.
    std::array<Floats, 3> impulse{};               ///< The result.
};

/// Each link comes after all others of its child.
struct TreeTask {
    const TreeJoint* joints;
    TreeBody* bodies;
    std::span<const TreeLinkBlock> links;
    TreeFactorBlock* factors;
    Index lanes;
};

/// By the lanes of the joints.
struct TreeWorkBlock {
    struct End {
        Vectors velocity{};  ///< As the substep began.
        Floats spin{};
    };

    End a{}, b{};
    Floats first_work{}, later_work{};  ///< Of the rigid rows, in this step's first substep and in the rest.
    Floats torque{};                    ///< The angular impulse of pushing on anchors that are apart.
};

/// One member of some structs, as the items of a gather or scatter.
template <auto Member, class T>
struct PickedMember {
    T* items;
    const Index* indices;
    RIGID_INLINE auto& operator[](Index lane) const { return items[indices[lane]].*Member; }
};

}  // namespace rigid::inline v1::detail
