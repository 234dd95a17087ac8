#pragma once

#include <array>
#include <optional>

#include "display/canvas.hpp"
#include "testbed/model/session.hpp"

namespace rigid::testbed {

enum class Tool { Drag, Spawn, Delete, Bullet, Explode, Ray };
enum class SpawnShape { Box, Circle, Capsule, Hexagon, Star };

inline constexpr std::array tool_names{"Drag", "Spawn", "Delete", "Bullet", "Explode", "Ray"};
inline constexpr std::array spawn_shape_names{"box", "circle", "capsule", "hexagon", "star"};

/// In metres and seconds, whatever the world's units.
struct ToolOptions {
    SpawnShape shape = SpawnShape::Box;
    float size = 1;
    float density = 1;  ///< As in ColliderDef.
    float bullet_speed = 100;
    float blast_radius = 6, blast_speed = 20;
};

/// The joint within `reach` of a point, and the body at it: a dynamic one if there is a choice.
[[nodiscard]] Selection pick(const World& world, Vec2 at, float reach);

/// What the pointer does. It acts on both sides of a split view alike, so that they stay comparable.
class Tools {
public:
    /// Returns false if the press found nothing to act on.
    bool press(Session& session, Vec2 at, float reach);
    void move(Session& session, Vec2 to);
    void release(Session& session);
    void cancel(Session& session);  ///< Lets go without firing, and forgets the ray.

    /// The selection, and the tool's aim or preview.
    void draw(display::Canvas& canvas, const World& world, Selection selection, bool hovered) const;
    [[nodiscard]] Vec2 pointer() const { return pointer_; }

    Tool tool = Tool::Drag;
    ToolOptions options{};

private:
    struct Stroke {
        Vec2 from{}, to{};
    };

    void apply(Session& session, Run& run, float reach);
    void fire(World& world) const;

    Vec2 pointer_{};
    bool pressed_ = false;
    std::optional<Stroke> aim_, ray_;
};

void remove_selected(Session& session);

}  // namespace rigid::testbed
