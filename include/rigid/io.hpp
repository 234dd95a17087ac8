// Tiled and LDtk maps, and scene files. Link rigid::io.
#pragma once

#include <rigid/io/any_file.hpp>
#include <rigid/io/files.hpp>
#include <rigid/io/map.hpp>
#include <rigid/io/map_physics.hpp>
#include <rigid/io/map_report.hpp>
#include <rigid/io/properties.hpp>
#include <rigid/io/scene_file.hpp>
