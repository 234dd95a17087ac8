#include <rigid/engine/snapshot/bytes.hpp>
#include <rigid/engine/snapshot/caches.hpp>
#include <rigid/engine/snapshot/persistent.hpp>
#include <rigid/engine/snapshot/pieces.hpp>
#include <rigid/engine/support/float_mode.hpp>
#include <rigid/engine/world/edits.hpp>

namespace rigid::inline v1::detail {
namespace {

constexpr Envelope::Signature world_signature{'r', 'i', 'g', 'i', 'd', '\r', '\n', 'W'};
/// Raise it with any change to the caches. They are dropped, not refused, if it differs.
constexpr std::uint32_t cache_layout = 7;

void rebuild_caches(State& state, const PersistentState& persistent) {
    // Each body is put in as if it were enabled just then, so that a joint comes with the later of its two.
    std::vector<Index> enabled;
    state.objects.bodies.for_each([&](Index body) {
        if (std::exchange(state.objects.bodies.edit(body).def.enabled, false)) enabled.push_back(body);
    });
    for (const Index body : enabled) {
        state.objects.bodies.edit(body).def.enabled = true;
        put_in(state, body, false);
    }
    // Joints wake their bodies as they come.
    for (const Index body : enabled) {
        if (state.bodies.is_awake(state.bodies.slot_of[body]) &&
            state.objects.bodies[body].def.type == BodyType::Dynamic && !state.objects.bodies[body].def.awake)
            rest_island(state.islands, state.graph(), body);
    }
    for (const Index body : enabled) {
        if (state.objects.bodies[body].def.awake) state.wake(body);
    }
    // Those that still touch in the first step never parted, and the rest get their end.
    for (const auto& [touch, parties] : persistent.touches) state.events.parted.push(state.objects, touch, parties);
}

}  // namespace

std::vector<std::byte> encode(const State& state, bool with_caches) {
    const IeeeScope ieee;
    Writer writer;
    // Enough for a pile, as growing by doubling would take as long as the writing.
    writer.out.reserve(96 * std::size_t{state.objects.bodies.size()} +
                       (with_caches ? 128 * (state.objects.pieces.size() + state.contacts.pairs.size()) : 0));
    const auto write_all_caches = [&] {
        if (!with_caches) return;
        writer(cache_layout);
        write_piece_order(writer, state.objects);
        write_caches(writer, state);
    };
    return Envelope::seal(
        writer.out, world_signature, format_version, [&] { write_persistent(writer, state); }, write_all_caches);
}

std::optional<std::string> decode(std::span<const std::byte> bytes, State& state, bool with_caches) {
    const IeeeScope ieee;
    const Result<Envelope> envelope = Envelope::open(bytes, world_signature, format_version);
    if (!envelope) return envelope.error().what();

    Reader main{envelope->persistent}, caches{envelope->caches};
    main.version = envelope->version;
    const PersistentState persistent = read_persistent(main, state);
    if (!main.in.require_end()) return main.in.problem();

    if (with_caches && caches.next<std::uint32_t>() == cache_layout) {
        if (make_pieces_in_order(caches, state, persistent.colliders)) read_caches(caches, state);
        if (!caches.in.require_end()) return "in the caches, " + caches.in.problem();
    } else {
        make_pieces_afresh(state, persistent.colliders);
        rebuild_caches(state, persistent);
    }
    for (Index i = 0; i < state.targets.size(); ++i) {
        const Index body = state.objects.bodies.find(static_cast<std::uint64_t>(state.targets[i].body));
        if (body != no_index && state.bodies.slot_of[body] != 0)
            state.bodies.links[state.bodies.slot_of[body]].target = i;
    }
    return std::nullopt;
}

}  // namespace rigid::inline v1::detail
