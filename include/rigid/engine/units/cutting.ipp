// rigid::cutting, which is a library of its own.
#include <rigid/engine/cutting/booleans.ipp>
#include <rigid/engine/cutting/chunks.ipp>
#include <rigid/engine/cutting/grid.ipp>
#include <rigid/engine/cutting/loose_parts.ipp>
#include <rigid/engine/cutting/overlay.ipp>
#include <rigid/engine/cutting/region.ipp>
#include <rigid/engine/cutting/simplify.ipp>
#include <rigid/engine/cutting/split.ipp>
#include <rigid/engine/cutting/terrain.ipp>
#include <rigid/engine/cutting/trace.ipp>
