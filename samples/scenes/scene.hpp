// `Engine` is rigid::World, except where the benchmark runs a speed scene on another engine behind the same calls.
#pragma once

#include <rigid/rigid.hpp>

#include <functional>
#include <string_view>
#include <utility>

#include "scenes/parameters.hpp"

namespace rigid::scenes {

template <class Engine>
using BodyOf = decltype(std::declval<Engine&>().ground());

/// What a scene does once it is built. Both may refer to the world.
struct Script {
    std::function<void(int step)> before_step{};
    /// Whether it ended as it should, with nothing collapsed, torn or leaked. Ask after the scene's own number of
    /// steps.
    std::function<bool()> sound{};
};

template <class Engine>
struct BasicScene {
    std::string_view name{};
    std::string_view description{};
    WorldDef world{};
    int steps = 0;
    Aabb view{};  ///< Frames it with default parameters.
    Script (*build)(Engine&, Parameters&) = nullptr;

    [[nodiscard]] bool y_down() const { return world.gravity.y > 0; }
};

/// A scene under way.
template <class Engine>
class BasicSimulation {
public:
    BasicSimulation(const BasicScene<Engine>& scene, Parameters& parameters)
        : world_(scene.world), script_(scene.build(world_, parameters)) {}
    BasicSimulation(const BasicSimulation&) = delete;
    BasicSimulation(BasicSimulation&&) = delete;
    BasicSimulation& operator=(const BasicSimulation&) = delete;
    BasicSimulation& operator=(BasicSimulation&&) = delete;
    ~BasicSimulation() = default;

    void step() {
        if (script_.before_step) script_.before_step(steps_);
        world_.step();
        ++steps_;
    }

    [[nodiscard]] Engine& world() { return world_; }
    [[nodiscard]] int steps() const { return steps_; }
    [[nodiscard]] bool sound() const { return script_.sound(); }

private:
    Engine world_;
    Script script_;
    int steps_ = 0;
};

using Scene = BasicScene<World>;
using Simulation = BasicSimulation<World>;

inline constexpr WorldDef earth{.gravity = {0, -10}};
inline constexpr WorldDef sleepless_earth{.gravity = {0, -10}, .allow_sleep = false};

}  // namespace rigid::scenes
