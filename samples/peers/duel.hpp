// A small game for two. To be rolled back it needs three things: a step that depends on nothing but its state and the
// inputs, a way to save all of that state, and a way to restore it.
#pragma once

#include <rigid/character.hpp>
#include <rigid/rigid.hpp>

#include <array>
#include <cstddef>

namespace rigid::peers {

struct Input {
    int run = 0;  ///< -1, 0 or 1.
    bool jump = false, blast = false;

    friend bool operator==(Input, Input) = default;
};

using Inputs = std::array<Input, 2>;

/// Two heroes shove and blast crates, which fall from above.
class Duel {
public:
    /// The world's snapshot is only a part: the game saves what it keeps itself.
    struct Saved {
        Snapshot world{};
        Rng random{};
    };

    Duel() { world_.add({.type = BodyType::Static}, loop({{-8, 0}, {8, 0}, {8, 12}, {-8, 12}})); }
    Duel(const Duel&) = delete;  // The heroes refer to the world.
    Duel(Duel&&) = delete;
    Duel& operator=(const Duel&) = delete;
    Duel& operator=(Duel&&) = delete;
    ~Duel() = default;

    void step(const Inputs& inputs) {
        // A body that is added again after a rollback gets the same id again.
        if (world_.step_count() % 20 == 0)
            world_.add({.position = {random_.uniform(-7, 7), 11}, .name = "crate"}, box(0.7f, 0.7f));
        for (std::size_t player = 0; player < heroes_.size(); ++player) {
            const Input input = inputs[player];
            if (input.blast) world_.explode({.position = heroes_[player].position(), .radius = 2, .speed = 2});
            heroes_[player].move({.velocity = {5 * static_cast<float>(input.run), 0}, .jump = input.jump});
        }
        world_.step();  // Never update(), which follows the clock.
    }

    void save(Saved& saved) const {
        world_.save(saved.world);
        saved.random = random_;
    }

    void restore(const Saved& saved) {
        world_.restore(saved.world);
        random_ = saved.random;
    }

    [[nodiscard]] const World& world() const { return world_; }

private:
    World world_{{.gravity = {0, -20}}};
    std::array<Character, 2> heroes_{Character{world_, {.position = {-4, 1}, .name = "left hero"}},
                                     Character{world_, {.position = {4, 1}, .name = "right hero"}}};
    Rng random_{7};
};

}  // namespace rigid::peers
