#pragma once

#include <rigid/joints/distance.hpp>
#include <rigid/joints/gear.hpp>
#include <rigid/joints/motor.hpp>
#include <rigid/joints/mouse.hpp>
#include <rigid/joints/prismatic.hpp>
#include <rigid/joints/pulley.hpp>
#include <rigid/joints/revolute.hpp>
#include <rigid/joints/weld.hpp>
#include <rigid/joints/wheel.hpp>
