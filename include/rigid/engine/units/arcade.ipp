// The arcade world, and TileLayer.
#include <rigid/engine/arcade/body.ipp>
#include <rigid/engine/arcade/draw.ipp>
#include <rigid/engine/arcade/events.ipp>
#include <rigid/engine/arcade/inspection.ipp>
#include <rigid/engine/arcade/print.ipp>
#include <rigid/engine/arcade/queries.ipp>
#include <rigid/engine/arcade/snapshot.ipp>
#include <rigid/engine/arcade/tile_layer.ipp>
#include <rigid/engine/arcade/world.ipp>
