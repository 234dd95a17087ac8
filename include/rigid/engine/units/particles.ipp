// rigid::particles.
#include <rigid/engine/particles/api.ipp>
#include <rigid/engine/particles/describing.ipp>
#include <rigid/engine/particles/neighbors.ipp>
#include <rigid/engine/particles/saving.ipp>
#include <rigid/engine/particles/solver.ipp>
#include <rigid/engine/particles/sources.ipp>
#include <rigid/engine/particles/systems.ipp>
#include <rigid/engine/particles/walls.ipp>

#include <rigid/engine/particles/kernels.ipp>
