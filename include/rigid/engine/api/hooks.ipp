// An old hook is destroyed last, when the world is whole, since what it owns may call the world as it goes.
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/engine/world/pre_solve.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1 {

using detail::Index;
using detail::State;
using detail::WorldEdit;

namespace {

using CombineHook = std::function<std::optional<float>(Index, Index)>;

void set_combine(const WorldEdit& call, CombineHook detail::Hooks::* hook,
                 std::function<float(Collider, Collider)> combine, std::string_view hook_name) {
    State& state = call.state;
    const auto old = std::exchange(state.objects.hooks.*hook, nullptr);
    if (combine) {
        state.objects.hooks.*hook = [&state, hook_name, combine = std::move(combine)](Index a, Index b) {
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
    const auto old = std::exchange(state.objects.hooks.allows, nullptr);
    if (filter) {
        state.objects.hooks.allows = [&state, filter = std::move(filter)](Index a, Index b) {
            if (state.pairs_filtered == detail::Filtered::None) state.pairs_filtered = detail::Filtered::Some;
            bool answer = true;
            state.run_hook(
                [&] { answer = filter(collider_handle(state, minimum(a, b)), collider_handle(state, maximum(a, b))); });
            return answer;
        };
    }
    refilter_all(state);
}

void World::set_pre_solve(std::function<void(PreSolve&)> hook) {
    const WorldEdit call{*this, "World::set_pre_solve"};
    State& state = call.state;
    const auto old = std::exchange(state.pre_solve, std::move(hook));
    state.objects.hooks.pre_solve = nullptr;
    if (state.pre_solve) {
        state.objects.hooks.pre_solve = [&state](Index a, Index b, Vec2 point, Vec2 normal) {
            return pre_solve_impact(state, a, b, point, normal);
        };
    }
    wake_all(state);
    remix_all(state);
}

}  // namespace rigid::inline v1
