#ifndef RIGID_HAS_INSTANTIATE
#define RIGID_HAS_INSTANTIATE

#include <rigid/engine/broadphase/box_kernel.hpp>
#include <rigid/engine/broadphase/prune_kernel.hpp>
#include <rigid/engine/contacts/collide_kernel.hpp>
#include <rigid/engine/contacts/recycle_kernel.hpp>
#include <rigid/engine/kernels/kernels.hpp>
#include <rigid/engine/solver/body_kernel.hpp>
#include <rigid/engine/solver/bounce_kernel.hpp>
#include <rigid/engine/solver/contact_correction_kernel.hpp>
#include <rigid/engine/solver/contact_kernel.hpp>
#include <rigid/engine/solver/finalize_kernel.hpp>
#include <rigid/engine/solver/hinge_kernel.hpp>
#include <rigid/engine/solver/joint_kernel.hpp>
#include <rigid/engine/solver/tension_kernel.hpp>
#include <rigid/engine/solver/tree_rows_kernel.hpp>
#include <rigid/engine/solver/tree_work_kernel.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real, class Rows>
constexpr decltype(JointKernels::tree_rows) tree_rows_of() {
    if constexpr (can_be_rigid(joint_type<Rows>))
        return {write_tree_rows<Real, Rows, false>, write_tree_rows<Real, Rows, true>, add_tree_work<Real, Rows, true>,
                add_tree_work<Real, Rows, false>};
    return {};
}

template <class Real, class Rows>
constexpr JointKernels joint_kernels_of() {
    if constexpr (Rows::layout == Layout::Point) {
        return {{prepare_hinges<Real>, iterate_hinges<Real>, correct_hinges<Real>},
                tally_hinges<Real>,
                finish_hinges<Real>,
                tree_rows_of<Real, Rows>()};
    } else {
        return {{prepare_joints<Real, Rows>, iterate_joints<Real, Rows>, correct_joints<Real, Rows>},
                tally_joints<Real, Rows::layout>,
                finish_joints<Real, Rows>,
                tree_rows_of<Real, Rows>()};
    }
}

template <class Real, class... Rows>
constexpr std::array<JointKernels, joint_type_count> all_joint_kernels(std::tuple<Rows...> /*types*/) {
    return {joint_kernels_of<Real, Rows>()...};
}

template <class Real>
inline constexpr Kernels kernels_of{
    .sweep_and_prune = sweep_and_prune<Real>,
    .boxes = {check_boxes<Real>},
    .narrow = {.recycle = recycle_pairs<Real>, .collide = collide_batch<Real>},
    .solver = {.bodies = {pass_over_bodies<Real, BodyPass::FirstSubstep>,
                          pass_over_bodies<Real, BodyPass::BeginIteration>,
                          pass_over_bodies<Real, BodyPass::Extrapolate>, pass_over_bodies<Real, BodyPass::NextSubstep>,
                          pass_over_bodies<Real, BodyPass::Correction>},
               .contacts = {{prepare_contacts<Real>, iterate_contacts<Real>, correct_contacts<Real>},
                            find_closing<Real>},
               .joints = all_joint_kernels<Real>(JointTypes{}),
               .add_tension = add_joint_tension<Real>,
               .stiffen = stiffen_links<Real>,
               .trees = {solve_trees<Real, 2>, solve_trees<Real, 3>},
               .finalize = finalize_bodies<Real>,
               .width = Real::width},
};

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
