#include "snapshot/bytes.hpp"

#include "snapshot/caches.hpp"
#include "snapshot/lasting.hpp"
#include "snapshot/pieces.hpp"
#include "support/float_mode.hpp"
#include "world/edits.hpp"

namespace rigid::inline v1::detail {
namespace {

constexpr Envelope::Signature world_signature{'r', 'i', 'g', 'i', 'd', '\r', '\n', 'W'};
constexpr std::uint32_t format_version = 1;
/// Raise it with any change to the caches. They are dropped, not refused, if it differs.
constexpr std::uint32_t cache_layout = 1;

void rebuild_caches(State& state, const Lasting& lasting) {
    // Each body is put in as if it were enabled just then, so that a joint comes with the later of its two.
    std::vector<Index> enabled;
    state.catalog.bodies.for_each([&](Index body) {
        if (std::exchange(state.catalog.bodies.edit(body).def.enabled, false)) enabled.push_back(body);
    });
    for (const Index body : enabled) {
        state.catalog.bodies.edit(body).def.enabled = true;
        put_in(state, body, false);
    }
    // Joints wake their bodies as they come.
    for (const Index body : enabled) {
        if (state.movers.is_awake(state.movers.slot_of[body]) &&
            state.catalog.bodies[body].def.type == BodyType::Dynamic && !state.catalog.bodies[body].def.awake)
            rest_island(state.islands, state.graph(), body);
    }
    for (const Index body : enabled) {
        if (state.catalog.bodies[body].def.awake) state.wake(body);
    }
    // Those that still touch in the first step never parted, and the rest get their end.
    for (const auto& [touch, parties] : lasting.touches) state.events.parted.push(state.catalog, touch, parties);
}

}  // namespace

std::vector<std::byte> encode(const State& state, bool with_caches) {
    const IeeeScope ieee;
    Writer lasting, caches;
    write_lasting(lasting, state);
    if (with_caches) {
        caches(cache_layout);
        write_piece_order(caches, state.catalog);
        write_caches(caches, state);
    }
    return Envelope{format_version, lasting.out.bytes, caches.out.bytes}.seal(world_signature);
}

std::optional<std::string> decode(std::span<const std::byte> bytes, State& state, bool with_caches) {
    const IeeeScope ieee;
    const Result<Envelope> envelope = Envelope::open(bytes, world_signature, format_version);
    if (!envelope) return envelope.error().what();

    Reader main{envelope->lasting}, caches{envelope->caches};
    const Lasting lasting = read_lasting(main, state);
    if (!main.in.require_end()) return main.in.problem();

    if (with_caches && caches.next<std::uint32_t>() == cache_layout) {
        if (make_pieces_in_order(caches, state, lasting.colliders)) read_caches(caches, state);
        if (!caches.in.require_end()) return "in the caches, " + caches.in.problem();
    } else {
        make_pieces_afresh(state, lasting.colliders);
        rebuild_caches(state, lasting);
    }
    for (Index i = 0; i < state.targets.size(); ++i) {
        const Index body = state.catalog.bodies.find(static_cast<std::uint64_t>(state.targets[i].body));
        if (body != no_index && state.movers.slot_of[body] != 0)
            state.movers.links[state.movers.slot_of[body]].target = i;
    }
    return std::nullopt;
}

}  // namespace rigid::inline v1::detail
