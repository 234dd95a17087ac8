// What a scene does once it is built.
#pragma once

#include <rigid/debug_draw.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigid::inline v1::arcade {
class PhysicsWorld;
}

namespace rigid::scenes {

/// The buttons that are down during one step.
struct Pad {
    bool left = false, right = false, up = false, down = false, use = false;
    std::optional<Vec2> pointer{};  ///< In the world, while its button is down.

    [[nodiscard]] float across() const { return (right ? 1.f : 0.f) - (left ? 1.f : 0.f); }
    [[nodiscard]] float upward() const { return (up ? 1.f : 0.f) - (down ? 1.f : 0.f); }
};

/// What makes a scene playable.
struct Game {
    std::string_view keys{};               ///< Tells the player what the buttons do.
    std::function<void(Pad)> play{};       ///< Before each step.
    std::function<Pad()> pilot{};          ///< Plays while nobody else does.
    std::function<Vec2()> hero{};          ///< Where it is, if the game has one.
    std::function<std::string()> score{};  ///< Never throws.
    bool uses_pointer = false;             ///< Then the testbed gives it the left button, in place of the Drag tool.
};

/// A letter of the scene's own. It comes before what the testbed does with that key.
struct Key {
    char letter = 0;  ///< From 'A' to 'Z'.
    std::string_view effect{};
    std::function<void()> action{};
};

/// Unlike a parameter, it acts on the running scene.
struct Slider {
    std::string name{};
    float value = 0, lower = 0, upper = 1;
    std::function<void(float)> set{};
};

/// Puts something back as it was, any number of times.
using Rewind = std::function<void()>;

/// Every part may refer to the world, and all but `sound` may be left out.
///
/// A timeline restores the world, and copies `before_step` and the pilot with what they hold by value. All else that
/// changes is for `save`.
struct Script {
    std::function<void(int step)> before_step{};
    /// Whether it ended as it should, with nothing collapsed, torn or leaked. Ask after the scene's own number of
    /// steps.
    std::function<bool()> sound{};
    std::function<Rewind()> save{};
    std::optional<Game> game{};
    std::function<void(DebugDraw&)> draw{};  ///< Over the world.
    // Of a second world, such as an arcade one.
    std::function<std::uint64_t()> hash{};
    std::function<std::string()> dump{};
    arcade::PhysicsWorld* arcade = nullptr;  ///< For the testbed's tools.
    std::vector<Key> keys{};
    std::vector<Slider> sliders{};

    /// All that comes before a step. Without a pad the pilot plays.
    void run(int step, std::optional<Pad> pad) const {
        if (before_step) before_step(step);
        if (game) game->play(pad ? *pad : game->pilot());
    }
};

/// A Script::save for a value that can be copied.
template <class T>
std::function<Rewind()> saving(const std::shared_ptr<T>& shared) {
    return [shared]() -> Rewind { return [shared, then = *shared] { *shared = then; }; };
}

}  // namespace rigid::scenes
