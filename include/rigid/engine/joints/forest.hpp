// The sets of joints that are shaped like chains or trees, which can be solved exactly in linear time.
//
// Static and kinematic bodies are no part of a tree, so a bridge held at both ends is one. Solving one exactly
// costs about as much again as iterating. It is used where a tree is long or heavy enough that iterating cannot keep
// up, while a chain swings fast, and for as long as any other tree's joints show that it has not.
#pragma once

#include <rigid/engine/joints/joints.hpp>

#include <span>

namespace rigid::inline v1::detail {

/// Its bodies are positions in the tree's own list.
struct Branch {
    Index joint = 0;
    Index parent = 0;
    Index child = no_index;  ///< None where the joint cannot move its other end.
    bool parent_is_b = false;
};

struct Tree {
    Index first_body = 0, body_count = 0;
    Index first_branch = 0, branch_count = 0;
    Index support = no_index;  ///< A body that it hangs from, and cannot push.
};

/// All of it follows from the joints that are awake.
class Forest {
public:
    explicit Forest(Memory* memory) : memory_(memory) {}

    void rebuild(const ObjectStore& objects, const BodyArrays& bodies, const Joints& joints);
    /// The trees to solve in this step, given the joints that are strained. A chain is chosen while one of its links
    /// moves past the next at the speed `fast`.
    std::span<const Index> choose(std::span<const Index> strained, const BodyArrays& arrays, const Motion* velocities,
                                  float fast);

    [[nodiscard]] std::span<const Index> bodies(Index tree) const {
        return std::span{bodies_}.subspan(trees_[tree].first_body, trees_[tree].body_count);
    }
    /// no_index if it has no support.
    [[nodiscard]] Index support_slot(Index tree, const BodyArrays& arrays) const {
        return trees_[tree].support == no_index ? no_index : arrays.slot_of[trees_[tree].support];
    }
    /// From the leaves in: each comes after all other branches of its child.
    [[nodiscard]] std::span<const Branch> branches(Index tree) const {
        return std::span{branches_}.subspan(trees_[tree].first_branch, trees_[tree].branch_count);
    }

private:
    struct Node {
        Index position = no_index;  ///< In its tree.
        Index depth = 0;
        Index joint = no_index;  ///< To its parent.
    };
    class TreeBuilder;

    void list_awake(const Joints& joints, Index end);

    Memory* memory_;
    Array<Tree> trees_{memory_};
    Array<Index> bodies_{memory_};
    Array<Branch> branches_{memory_};
    Array<Index> tree_of_{memory_};  ///< By joint.
    Array<Index> awake_{memory_};
    Array<std::uint64_t> awake_bits_{memory_};
    Array<Index> demanding_{memory_};
    Array<Index> chains_{memory_};  ///< The long ones of the rest.
    Array<Index> chosen_{memory_};
    Array<Node> nodes_{memory_};  ///< By slot, while rebuilding.
};

}  // namespace rigid::inline v1::detail
