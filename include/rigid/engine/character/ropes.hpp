// The solver cannot move a character, so the character keeps to its joints by itself. A rope of links counts as one
// length, to the first body along it that is not such a link.
#pragma once

#include <rigid/engine/character/mover.hpp>
#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail::character {

struct Tether {
    Index body = no_index;  ///< At the far end.
    Vec2 anchor{};          ///< Where the character's centre would be at a length of zero, as the step ends.
    Vec2 point{};           ///< Where it pulls on that body.
    Range length{};
    Spring spring{};
    float rest = 0;
};

/// What its joints do to a character during one move.
class Ropes {
public:
    Ropes(State& world, CharacterState& character, ObstacleCache& obstacles, Mover& mover, Vec2 up, float dt)
        : world_(world),
          state_(character.motion),
          obstacles_(obstacles),
          mover_(mover),
          self_(static_cast<Index>(character.body)),
          mass_(*character.settings.mass),
          up_(up),
          dt_(dt) {}

    /// Before the move. It would stand on the links that reach into it, and be carried off by them.
    void pass_through();
    /// After the move, which may have pushed what a rope ends in.
    void keep_to_all();

private:
    void keep_to(const Tether& tether);

    State& world_;
    CharacterMotion& state_;
    ObstacleCache& obstacles_;
    Mover& mover_;
    Index self_;
    float mass_;
    Vec2 up_;
    float dt_;
};

/// Adds the joints that cannot bear their pulls to those that the solver found.
void list_torn_joints(State& state);

}  // namespace rigid::inline v1::detail::character
