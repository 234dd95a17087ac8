// A game that never ends: things come and go all the time, and their number stays the same.
#pragma once

#include <rigid/arcade.hpp>
#include <rigid/rigid.hpp>

#include <deque>

namespace soak {

/// In a World and a PhysicsWorld at once.
class Churn {
public:
    Churn();
    void play(int steps);

private:
    void renew_rigid();
    void renew_arcade();

    rigid::Rng rng_{11};
    rigid::World world_;
    rigid::arcade::PhysicsWorld arcade_{{.gravity = {0, 10}, .cell_size = 4}};
    rigid::arcade::TileLayer ground_, arcade_ground_;
    std::deque<rigid::Body> bodies_;
    std::deque<rigid::arcade::ArcadeBody> actors_;
    rigid::Snapshot saved_;
    rigid::arcade::ArcadeSnapshot arcade_saved_;
};

}  // namespace soak
