// The list of the kinds of joint. Each has a file of two parts.
//
// The first is its settings: a struct with a table of fields, which checks, hash(), snapshots and scene files read.
//   Handle, anchors, has_angle   Its public type, and how it is placed.
//   Rows, rows(), model()        What the solvers take. Kinds with the same Rows share their lanes and their kernels.
//   draw(painter)                See JointPainter.
//   report(handle, put)          Its state, for describe().
// It may also have:
//   check(call)                  What its table cannot say.
//   complete(site)               Fills in what the def left open.
//   gap(span)                    How far it is open, given its span in the frame of a.
//   world_points                 Its members that move with the origin.
//
// The second is coordinates(Rows, frame), for both solvers. That is a template over a Real, so joints/rows.hpp reads
// these files again for each instruction set.
#include <rigid/engine/joint_kinds/distance.hpp>
#include <rigid/engine/joint_kinds/gear.hpp>
#include <rigid/engine/joint_kinds/motor.hpp>
#include <rigid/engine/joint_kinds/mouse.hpp>
#include <rigid/engine/joint_kinds/prismatic.hpp>
#include <rigid/engine/joint_kinds/pulley.hpp>
#include <rigid/engine/joint_kinds/revolute.hpp>
#include <rigid/engine/joint_kinds/weld.hpp>
#include <rigid/engine/joint_kinds/wheel.hpp>

#ifndef RIGID_HAS_JOINT_KINDS
#define RIGID_HAS_JOINT_KINDS

#include <variant>

namespace rigid::inline v1::detail {

/// In the order of JointKind.
using JointSettings = std::variant<DistanceSettings, RevoluteSettings, PrismaticSettings, WheelSettings, WeldSettings,
                                   MouseSettings, MotorSettings, GearSettings, PulleySettings>;

}  // namespace rigid::inline v1::detail

#endif
