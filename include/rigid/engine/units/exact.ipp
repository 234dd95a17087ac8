// The exact solve of islands, and bounces, which use its rows.
#include <rigid/engine/bounce/approach.ipp>
#include <rigid/engine/bounce/bounces.ipp>
#include <rigid/engine/bounce/group.ipp>
#include <rigid/engine/exact/active_set.ipp>
#include <rigid/engine/exact/body_matrix.ipp>
#include <rigid/engine/exact/correction.ipp>
#include <rigid/engine/exact/energy.ipp>
#include <rigid/engine/exact/exact_solver.ipp>
#include <rigid/engine/exact/interior_point.ipp>
#include <rigid/engine/exact/island.ipp>
#include <rigid/engine/exact/joint_rows.ipp>
#include <rigid/engine/exact/problem.ipp>
#include <rigid/engine/exact/rows.ipp>
#include <rigid/engine/exact/selection.ipp>
#include <rigid/engine/exact/substeps.ipp>
#include <rigid/engine/exact/tension.ipp>
