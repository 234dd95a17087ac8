// Two peers, two players who press buttons at random, and a slow network between them.
#pragma once

#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <deque>
#include <optional>
#include <ostream>
#include <vector>

#include "peers/peer.hpp"

namespace rigid::peers {

struct Match {
    std::size_t frames = 600;
    int least_delay = 2, most_delay = 9;  ///< Of an input, in frames.
    bool garble = false;                  ///< Changes one input on its way, to show what a desync looks like.
};

/// One direction of the network: late and uneven, but in order.
class Wire {
public:
    void send(Input input, int arrival) { packets_.push_back({input, arrival}); }

    void deliver(Peer& to, int now) {
        for (; !packets_.empty() && packets_.front().arrival <= now; packets_.pop_front())
            to.receive(packets_.front().input);
    }

    [[nodiscard]] bool empty() const { return packets_.empty(); }

private:
    struct Packet {
        Input input{};
        int arrival = 0;
    };

    std::deque<Packet> packets_;
};

inline std::vector<Inputs> random_inputs(std::size_t frames, Rng& random) {
    std::vector<Inputs> all;
    for (Inputs held{}; all.size() < frames; all.push_back(held)) {
        for (Input& input : held) {
            if (random.uniform() < 0.08f)
                input = {random.integer(-1, 1), random.uniform() < 0.4f, random.uniform() < 0.2f};
        }
    }
    return all;
}

inline void play_online(std::array<Peer, 2>& peers, const std::vector<Inputs>& inputs, const Match& match,
                        Rng& random) {
    std::array<Wire, 2> wires;  // Each leads to the peer of its index.
    const auto busy = [&](std::size_t player) {
        return peers[player].frame() < inputs.size() || !wires[player].empty();
    };
    for (int now = 0; busy(0) || busy(1); ++now) {
        for (std::size_t player = 0; player < peers.size(); ++player) {
            Peer& peer = peers[player];
            wires[player].deliver(peer, now);
            if (peer.frame() == inputs.size() || !peer.can_advance()) continue;

            Input input = inputs[peer.frame()][player];
            peer.advance(input);
            if (match.garble && player == 0 && peer.frame() == inputs.size() / 2)
                input = {input.run == 1 ? -1 : 1, true, true};
            wires[1 - player].send(input, now + random.integer(match.least_delay, match.most_delay));
        }
    }
    for (Peer& peer : peers) peer.correct();
}

/// Tells what happened, and returns whether both peers ended as a game on one machine does.
inline bool play_match(const Match& match, std::ostream& out) {
    Rng random(1);
    const std::vector<Inputs> inputs = random_inputs(match.frames, random);
    std::array peers{Peer(0), Peer(1)};
    play_online(peers, inputs, match, random);
    Duel offline;
    for (const Inputs& frame : inputs) offline.step(frame);

    out << fmt::format("{} frames, with inputs {} to {} frames late\n", match.frames, match.least_delay,
                       match.most_delay);
    out << fmt::format("offline  hash {:016x}\n", offline.world().hash());
    bool agree = true;
    for (std::size_t player = 0; player < peers.size(); ++player) {
        const World& world = peers[player].world();
        const Peer::Tally tally = peers[player].tally();
        out << fmt::format("peer {}   hash {:016x}, after {} rollbacks of up to {} frames, {} in all\n", player,
                           world.hash(), tally.rollbacks, tally.deepest, tally.replayed);
        if (world.hash() == offline.world().hash()) continue;
        agree = false;
        const std::optional<Difference> difference = first_difference(offline.world(), world);
        if (difference) out << fmt::format("offline (a) and peer {} (b) differ: {}\n", player, difference->message);
    }
    out << (agree ? "in sync\n" : "OUT OF SYNC\n");
    return agree;
}

}  // namespace rigid::peers
