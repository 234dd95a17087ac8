// `Engine` is rigid::World, except where the benchmark runs a speed scene on another engine behind the same calls.
#pragma once

#include <rigid/rigid.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "scenes/parameters.hpp"
#include "scenes/script.hpp"

namespace rigid::scenes {

template <class Engine>
using BodyOf = decltype(std::declval<Engine&>().ground());

template <class Engine>
struct BasicScene {
    std::string_view name{};
    std::string_view description{};
    WorldDef world{};
    int steps = 0;
    Aabb view{};  ///< Frames it with default parameters. If it is empty, the testbed frames what moves.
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

    void step(std::optional<Pad> pad = {}) {
        script_.run(steps_, pad);
        world_.step();
        ++steps_;
    }

    [[nodiscard]] Engine& world() { return world_; }
    [[nodiscard]] int steps() const { return steps_; }
    [[nodiscard]] bool sound() const { return script_.sound(); }
    [[nodiscard]] const Script& script() const { return script_; }

    // The world's, with what the script adds.
    [[nodiscard]] std::uint64_t hash() const { return world_.hash() ^ (script_.hash ? script_.hash() : 0); }
    [[nodiscard]] std::string dump() const { return world_.dump() + (script_.dump ? script_.dump() : ""); }
    void draw(DebugDraw& out) const {
        world_.draw(out);
        if (script_.draw) script_.draw(out);
    }

private:
    Engine world_;
    Script script_;
    int steps_ = 0;
};

using Scene = BasicScene<World>;
using Simulation = BasicSimulation<World>;

inline constexpr WorldDef earth{.gravity = {0, -10}};
inline constexpr WorldDef sleepless_earth{.gravity = {0, -10}, .allow_sleep = false};

/// Of all bodies, if there are any.
inline std::optional<Aabb> bounds_of(const World& world) {
    std::optional<Aabb> all;
    for (const Body body : world.bodies()) all = merged(all.value_or(body.bounds()), body.bounds());
    return all;
}

/// Frames what moves, or else all. A ground may be much wider than what happens on it.
inline Aabb view_of(const World& world) {
    std::optional<Aabb> moving;
    for (const Body body : world.bodies()) {
        if (body.type() != BodyType::Static) moving = merged(moving.value_or(body.bounds()), body.bounds());
    }
    const Aabb box = moving.value_or(bounds_of(world).value_or(Aabb{}));
    return expanded(box, 2 * world.units_per_meter() + 0.15f * maximum(size(box).x, size(box).y));
}

}  // namespace rigid::scenes
