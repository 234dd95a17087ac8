// An old hook is destroyed last, when the world is whole, since what it owns may call the world as it goes.
#include <rigid/world.hpp>

#include "world/edits.hpp"
#include "world/handles.hpp"
#include "world/pre_solve.hpp"

namespace rigid::inline v1 {

using detail::Index;
using detail::State;
using detail::WorldEdit;

namespace {

using CombineHook = std::function<std::optional<float>(Index, Index)>;

void set_combine(const WorldEdit& call, CombineHook detail::Hooks::* hook,
                 std::function<float(Collider, Collider)> combine, std::string_view hook_name) {
    State& state = call.state;
    const auto old = std::exchange(state.catalog.hooks.*hook, nullptr);
    if (combine) {
        state.catalog.hooks.*hook = [&state, hook_name, combine = std::move(combine)](Index a, Index b) {
            std::optional<float> answer;
            state.run_hook([&] {
                const float value =
                    combine(collider_handle(state, minimum(a, b)), collider_handle(state, maximum(a, b)));
                detail::Call{hook_name}.not_negative("the result", value);
                answer = value;
            });
            return answer;
        };
    }
    wake_all(state);
    remix_all(state);
}

}  // namespace

void World::set_friction_combine(std::function<float(Collider, Collider)> combine) {
    set_combine({*this, "World::set_friction_combine"}, &detail::Hooks::friction, std::move(combine),
                "the friction combine hook");
}

void World::set_restitution_combine(std::function<float(Collider, Collider)> combine) {
    set_combine({*this, "World::set_restitution_combine"}, &detail::Hooks::restitution, std::move(combine),
                "the restitution combine hook");
}

void World::set_pair_filter(std::function<bool(Collider, Collider)> filter) {
    const WorldEdit call{*this, "World::set_pair_filter"};
    State& state = call.state;
    const auto old = std::exchange(state.catalog.hooks.allows, nullptr);
    if (filter) {
        state.catalog.hooks.allows = [&state, filter = std::move(filter)](Index a, Index b) {
            bool answer = true;
            state.run_hook(
                [&] { answer = filter(collider_handle(state, minimum(a, b)), collider_handle(state, maximum(a, b))); });
            return answer;
        };
    }
    // Every pair has a mover in it.
    state.catalog.colliders.for_each([&](Index collider) {
        if (state.movers.slot_of[state.catalog.colliders[collider].body] != 0) refilter(state, collider);
    });
}

void World::set_pre_solve(std::function<void(PreSolve&)> hook) {
    const WorldEdit call{*this, "World::set_pre_solve"};
    State& state = call.state;
    const auto old = std::exchange(state.pre_solve, std::move(hook));
    state.catalog.hooks.blocks = nullptr;
    if (state.pre_solve) {
        state.catalog.hooks.blocks = [&state](Index a, Index b, Vec2 point, Vec2 normal) {
            return pre_solve_blocks(state, a, b, point, normal);
        };
    }
    wake_all(state);
    remix_all(state);
}

}  // namespace rigid::inline v1
