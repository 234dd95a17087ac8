// Ready-made assemblies of bodies and joints, in namespace rigid::presets.
#pragma once

#include <rigid/presets/blob.hpp>
#include <rigid/presets/car.hpp>
#include <rigid/presets/chain.hpp>
#include <rigid/presets/pyramid.hpp>
#include <rigid/presets/ragdoll.hpp>
#include <rigid/presets/top_down_car.hpp>
