#include <rigid/engine/joints/forest.hpp>

#include <algorithm>
#include <bit>

namespace rigid::inline v1::detail {

/// Grows one tree breadth first, and weighs it.
class Forest::TreeBuilder {
public:
    TreeBuilder(Forest& forest, const ObjectStore& objects, const BodyArrays& bodies, const Joints& joints)
        : forest_(forest),
          objects_(objects),
          bodies_(bodies),
          joints_(joints),
          tree_{.first_body = count(forest.bodies_), .first_branch = count(forest.branches_)} {}

    void grow(Index root) {
        reach(root, 0, no_index);
        for (Index next = 0; next < tree_.body_count; ++next) visit(next);
        tree_.branch_count = count(forest_.branches_) - tree_.first_branch;

        // Joints that close loops are left to the iterations. In a mesh they are so many that a tree is no help.
        if (tree_.branch_count < 2 || loop_ends_ / 2 > tree_.branch_count / 8 + 1) {
            forest_.bodies_.resize(tree_.first_body);
            forest_.branches_.resize(tree_.first_branch);
            return;
        }
        const auto branches = std::span{forest_.branches_}.subspan(tree_.first_branch);
        std::reverse(branches.begin(), branches.end());
        for (const Branch& branch : branches) forest_.tree_of_[branch.joint] = count(forest_.trees_);
        if (is_demanding()) {
            forest_.demanding_.push_back(count(forest_.trees_));
        } else if (depth_ >= long_chain) {
            forest_.chains_.push_back(count(forest_.trees_));
        }
        forest_.trees_.push_back(tree_);
    }

private:
    static constexpr Index long_chain = 8;  ///< The exact solve takes a shorter one when it whips.

    Node& node(Index body) { return forest_.nodes_[bodies_.slot_of[body]]; }

    void reach(Index body, Index depth, Index joint) {
        node(body) = {tree_.body_count++, depth, joint};
        forest_.bodies_.push_back(body);
        depth_ = maximum(depth_, depth);
    }

    void visit(Index position) {
        const Index body = forest_.bodies_[tree_.first_body + position];
        const Node own = node(body);
        int degree = 0;
        objects_.for_each_joint(body, [&](Index index) {
            const JointRecord& joint = objects_.joints[index];
            if (!joints_.in_force(index) || !can_be_rigid(joint_type_of(joint.kind()))) return;
            const Index slot = bodies_.slot_of[body], other_slot = bodies_.slot_of[joint.other(body)];
            if (bodies_.dominates(slot, other_slot)) return;
            ++degree;
            if (index == own.joint) return;
            const Index other = joint.other(body);
            const bool dynamic = bodies_.links[other_slot].dynamic && !bodies_.dominates(other_slot, slot);
            if (dynamic && node(other).position != no_index) {
                ++loop_ends_;
                return;
            }
            if (dynamic) reach(other, own.depth + 1, index);
            if (!dynamic && can_support(joint_type_of(joint.kind()))) tree_.support = other;
            forest_.branches_.push_back(
                {index, position, dynamic ? node(other).position : no_index, joint.side_of(body) == 1});
            bends_ = bends_ || joint.kind() == JointKind::Weld || joint.kind() == JointKind::Prismatic;
        });
        const float mass = objects_.bodies[body].mass.mass;
        total_mass_ += mass;
        if (degree > 1) lightest_link_ = minimum(lightest_link_, mass);
    }

    // Iterations pass a load along in about (length × load / lightest link) passes, and a bending load in length² times
    // as many. A ragdoll scores under 100.
    [[nodiscard]] bool is_demanding() const {
        const auto length = static_cast<float>(depth_ + 1);
        return length * (bends_ ? length * length : 1) * total_mass_ / lightest_link_ > 200;
    }

    Forest& forest_;
    const ObjectStore& objects_;
    const BodyArrays& bodies_;
    const Joints& joints_;
    Tree tree_;
    Index depth_ = 0, loop_ends_ = 0;
    float total_mass_ = 0, lightest_link_ = unlimited;
    bool bends_ = false;
};

// Through a set of bits, which is quicker than sorting.
void Forest::list_awake(const Joints& joints, Index end) {
    awake_bits_.assign(end / 64 + 1, 0);
    joints.for_each_table([&](Index table) {
        if (!can_be_rigid(Joints::joint_type_of(table))) return;
        for (Index lane = 0; lane < joints.tables[table].size(); ++lane) {
            const Index joint = joints.tables[table].joints.block_of(lane).joint[lane % block_width];
            awake_bits_[joint / 64] |= std::uint64_t{1} << joint % 64;
        }
    });
    awake_.clear();
    for (Index word = 0; word < awake_bits_.size(); ++word) {
        for (std::uint64_t left = awake_bits_[word]; left != 0; left &= left - 1)
            awake_.push_back(64 * word + static_cast<Index>(std::countr_zero(left)));
    }
}

void Forest::rebuild(const ObjectStore& objects, const BodyArrays& bodies, const Joints& joints) {
    trees_.clear();
    bodies_.clear();
    branches_.clear();
    demanding_.clear();
    chains_.clear();
    grow_to(tree_of_, objects.joints.end());
    grow_to(nodes_, bodies.awake_end);
    std::fill_n(nodes_.begin(), bodies.awake_end, Node{});

    // In order of index, so that a tree has the same root however often it has slept.
    list_awake(joints, objects.joints.end());
    for (const Index joint : awake_) tree_of_[joint] = no_index;
    for (std::size_t i = 0; i < awake_.size(); ++i) {
        const auto ahead = [&](std::size_t steps) -> const JointRecord& {
            return objects.joints[awake_[minimum(i + steps, awake_.size() - 1)]];
        };
        prefetch(ahead(32).settings);
        prefetch(ahead(32).anchor);
        prefetch(ahead(32).previous);
        for (const Index body : ahead(20).body) prefetch(objects.bodies[body].first_joint);
        const Index joint = awake_[i];
        for (const Index body : objects.joints[joint].body) {
            const Index slot = bodies.slot_of[body];
            if (bodies.links[slot].dynamic && nodes_[slot].position == no_index)
                TreeBuilder{*this, objects, bodies, joints}.grow(body);
        }
    }
}

std::span<const Index> Forest::choose(std::span<const Index> strained, const BodyArrays& arrays,
                                      const Motion* velocities, float fast) {
    chosen_.assign(demanding_.begin(), demanding_.end());
    for (const Index tree : chains_) {
        const auto velocity = [&](Index position) { return velocities[arrays.slot_of[bodies(tree)[position]]].linear; };
        const auto swings = [&](const Branch& branch) {
            return branch.child != no_index &&
                   distance_squared(velocity(branch.parent), velocity(branch.child)) > fast * fast;
        };
        if (std::any_of(branches(tree).begin(), branches(tree).end(), swings)) chosen_.push_back(tree);
    }
    for (const Index joint : strained) {
        if (tree_of_[joint] != no_index) chosen_.push_back(tree_of_[joint]);
    }
    sort_unique(chosen_);
    return chosen_;
}

}  // namespace rigid::inline v1::detail
