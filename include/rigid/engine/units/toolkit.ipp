// What is built on World's public API: the presets, Ballistics, Binder, SvgDraw and TriangleDraw.
#include <rigid/engine/presets/assembly.ipp>
#include <rigid/engine/presets/blob.ipp>
#include <rigid/engine/presets/car.ipp>
#include <rigid/engine/presets/chain.ipp>
#include <rigid/engine/presets/pyramid.ipp>
#include <rigid/engine/presets/ragdoll.ipp>
#include <rigid/engine/presets/top_down_car.ipp>
#include <rigid/engine/toolkit/ballistics.ipp>
#include <rigid/engine/toolkit/binder.ipp>
#include <rigid/engine/toolkit/print.ipp>
#include <rigid/engine/toolkit/svg.ipp>
#include <rigid/engine/toolkit/triangle_draw.ipp>
