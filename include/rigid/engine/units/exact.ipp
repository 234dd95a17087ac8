// The exact solve of islands.
#include <rigid/engine/exact/active_set.ipp>
#include <rigid/engine/exact/body_matrix.ipp>
#include <rigid/engine/exact/correction.ipp>
#include <rigid/engine/exact/exact_solver.ipp>
#include <rigid/engine/exact/interior_point.ipp>
#include <rigid/engine/exact/island.ipp>
#include <rigid/engine/exact/joint_rows.ipp>
#include <rigid/engine/exact/problem.ipp>
#include <rigid/engine/exact/rows.ipp>
#include <rigid/engine/exact/selection.ipp>
#include <rigid/engine/exact/substeps.ipp>
#include <rigid/engine/exact/tension.ipp>
