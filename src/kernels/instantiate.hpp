#pragma once

#include "broadphase/sweep_kernel.hpp"
#include "contacts/collide_kernel.hpp"
#include "contacts/watch_kernel.hpp"
#include "kernels/kernels.hpp"
#include "solver/body_kernel.hpp"
#include "solver/contact_finish_kernel.hpp"
#include "solver/contact_kernel.hpp"
#include "solver/finalize_kernel.hpp"
#include "solver/hinge_kernel.hpp"
#include "solver/joint_kernel.hpp"

namespace rigid::inline v1::detail {

template <class Real, template <class> class Kind>
inline constexpr JointKernels joint_kernels_of{
    {prepare_joints<Real, Kind<Real>>, iterate_joints<Real, Kind<Real>>, correct_joints<Real, Kind<Real>>},
    tally_joints<Real, Kind<Real>>};

template <class Real>
inline constexpr Kernels kernels_of{
    .sweep_band = sweep_band<Real>,
    .narrow = {.watch = watch_pairs<Real>, .collide = collide_batch<Real>},
    .solver = {.bodies = {pass_over_bodies<Real, BodyPass::FirstSubstep>, pass_over_bodies<Real, BodyPass::Guess>,
                          pass_over_bodies<Real, BodyPass::Extrapolate>, pass_over_bodies<Real, BodyPass::NextSubstep>,
                          pass_over_bodies<Real, BodyPass::Correction>},
               .contacts = {{prepare_contacts<Real>, iterate_contacts<Real>, correct_contacts<Real>},
                            bounce_contacts<Real>},
               .joints = {JointKernels{{prepare_hinges<Real>, iterate_hinges<Real>, correct_hinges<Real>},
                                       tally_hinges<Real>},
                          joint_kernels_of<Real, SliderJoint>, joint_kernels_of<Real, LineJoint>,
                          joint_kernels_of<Real, LineJoint>, joint_kernels_of<Real, LineJoint>,
                          joint_kernels_of<Real, ServoJoint>},
               .add_tension = add_joint_tension<Real>,
               .finalize = finalize_bodies<Real>,
               .width = Real::width},
};

}  // namespace rigid::inline v1::detail
