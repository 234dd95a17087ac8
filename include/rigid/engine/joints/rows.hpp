// coordinates(Rows, frame) of every kind of joint: the second part of each file of joint_kinds/.
#ifndef RIGID_HAS_JOINT_ROWS
#define RIGID_HAS_JOINT_ROWS

#include <rigid/engine/joints/coordinates.hpp>

#define RIGID_READS_JOINT_ROWS
#include <rigid/engine/joint_kinds/kinds.hpp>
#undef RIGID_READS_JOINT_ROWS

#endif
