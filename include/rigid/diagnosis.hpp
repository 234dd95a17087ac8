#pragma once

#include <rigid/body.hpp>
#include <rigid/joint.hpp>

#include <string>

namespace rigid::inline v1 {

enum class Problem {
    MassRatio,    ///< A body bears one much heavier, in an island too large to solve exactly.
    Scale,        ///< Sizes do not fit units_per_meter.
    DeepOverlap,  ///< Two bodies are far inside each other.
    Falling,      ///< A body has fallen past everything that could stop it.
    IdleMotor,    ///< A motor has a speed but no force.
    KeptAwake,    ///< One body keeps an island awake that is otherwise still.
    OpenJoint,    ///< A joint is visibly pulled apart.
};

/// Something in a world that is likely a mistake.
struct Diagnosis {
    Problem problem{};
    std::string message{};  ///< What is wrong and what to change, in plain words.
    Body body{}, other{};   ///< Those concerned, where there are any; likewise the joint.
    Joint joint{};
};

}  // namespace rigid::inline v1
