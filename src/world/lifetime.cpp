#include "world/lifetime.hpp"

#include "world/edits.hpp"

#include <memory>

namespace rigid::inline v1::detail {
namespace {

/// As an assignment, for parts that hold references.
template <class Part, class... Arguments>
void renew(Part& part, Arguments&&... arguments) {
    static_assert(std::is_nothrow_move_constructible_v<Part>);
    Part blank{std::forward<Arguments>(arguments)...};
    std::destroy_at(&part);
    std::construct_at(&part, std::move(blank));
}

}  // namespace

State* create_state(const WorldDef& settings) {
    pmr::polymorphic_allocator<State> allocator{settings.memory};
    const auto give_back = [&](State* room) { allocator.deallocate(room, 1); };
    std::unique_ptr<State, decltype(give_back)> room{allocator.allocate(1), give_back};
    std::construct_at(room.get(), settings);
    std::unique_ptr<State, decltype(&destroy_state)> state{room.release(), destroy_state};
    state->use_kernels();
    add_body(*state, {.type = BodyType::Static, .name = "ground"});
    return state.release();
}

void destroy_state(State* state) noexcept {
    if (state == nullptr) return;
    // What the game's callbacks own may remove bodies as it goes, which then does nothing.
    state->note_damage();
    state->owner = nullptr;
    state->listeners->clear();
    if (state->stepping) return;
    state->pre_solve = nullptr;
    state->catalog.hooks = {};
    pmr::polymorphic_allocator<State> allocator{state->memory};
    std::destroy_at(state);
    allocator.deallocate(state, 1);
}

void scrap_contents(State& state) {
    Memory* const memory = state.memory;
    state.catalog.share(Catalog{memory});
    const auto renew_plain = [&](auto&... parts) { (renew(parts, memory), ...); };
    renew_plain(state.movers, state.contacts, state.joints, state.forest, state.areas, state.events, state.effects,
                state.islands, state.touches.list);
    const auto renew_shared = [&](auto&... parts) { (renew(parts, &state.shared_memory, state.crew), ...); };
    renew_shared(state.broadphase, state.narrowphase, state.solver, state.sweeps);
    state.seen_bodies.clear();
    state.guard = {};
    state.use_kernels();
}

}  // namespace rigid::inline v1::detail
