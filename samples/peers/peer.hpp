#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "peers/duel.hpp"

namespace rigid::peers {

/// One player's machine. It does not wait for the other's input: it guesses, and when a guess turns out wrong it goes
/// back to that frame and plays the frames since again.
class Peer {
public:
    /// The most frames that it runs on guesses.
    static constexpr std::size_t window = 12;

    struct Tally {
        std::size_t rollbacks = 0, replayed = 0, deepest = 0;
    };

    explicit Peer(std::size_t player) : me_(player), other_(1 - player) {}

    /// The other's input for its next frame. Inputs must come in order, and all of them.
    void receive(Input input) { received_.push_back(input); }

    /// If not, a rollback would need a frame that is no longer saved, so the game must stall.
    [[nodiscard]] bool can_advance() const { return frame() < received_.size() + window; }

    void advance(Input own) {
        correct();
        played_.emplace_back()[me_] = own;
        play(frame() - 1);
    }

    /// Rolls back to the first wrong guess, if there is one.
    void correct() {
        const std::size_t known = std::min(received_.size(), frame());
        while (confirmed_ < known && played_[confirmed_][other_] == received_[confirmed_]) ++confirmed_;
        if (confirmed_ == known) return;

        game_.restore(saved_[confirmed_ % window]);
        for (std::size_t again = confirmed_; again < frame(); ++again) play(again);

        const std::size_t depth = frame() - confirmed_;
        tally_ = {tally_.rollbacks + 1, tally_.replayed + depth, std::max(tally_.deepest, depth)};
        confirmed_ = known;
    }

    [[nodiscard]] std::size_t frame() const { return played_.size(); }  ///< The next one to play.
    [[nodiscard]] const World& world() const { return game_.world(); }
    [[nodiscard]] Tally tally() const { return tally_; }

private:
    void play(std::size_t number) {
        // The guess is that the other still holds what was last heard of.
        if (!received_.empty()) played_[number][other_] = received_[std::min(number, received_.size() - 1)];
        game_.save(saved_[number % window]);
        game_.step(played_[number]);
    }

    std::size_t me_, other_;
    Duel game_;
    std::array<Duel::Saved, window>
        saved_{};                  ///< From just before each of the last frames; reused, so as not to allocate.
    std::vector<Inputs> played_;   ///< By frame, guesses included.
    std::vector<Input> received_;  ///< By frame.
    std::size_t confirmed_ = 0;    ///< Frames before this one were played with true inputs.
    Tally tally_{};
};

}  // namespace rigid::peers
