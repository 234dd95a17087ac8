#pragma once

#include <array>
#include <optional>

#include "display/canvas.hpp"
#include "testbed/model/selecting.hpp"

namespace rigid::testbed {

enum class Tool { Drag, Spawn, Delete, Bullet, Explode, Ray, Move, Joint, Liquid };
enum class LinkKind { Hinge, Weld, Rod, Rope, Spring };
enum class LiquidKind { Water, Oil, Honey, Goo, Sand, Jelly };
enum class SpawnShape { Box, Circle, Capsule, Hexagon, Star };

inline constexpr std::array tool_names{"Drag", "Spawn", "Delete", "Bullet", "Explode",
                                       "Ray",  "Move",  "Joint",  "Liquid"};
inline constexpr std::array link_names{"hinge", "weld", "rod", "rope", "spring"};
inline constexpr std::array liquid_names{"water", "oil", "honey", "goo", "sand", "jelly"};
inline constexpr std::array spawn_shape_names{"box", "circle", "capsule", "hexagon", "star"};

/// In metres and seconds, whatever the world's units.
struct ToolOptions {
    SpawnShape shape = SpawnShape::Box;
    float size = 1;
    float density = 1;  ///< As in ColliderDef.
    float bullet_speed = 100;
    float blast_radius = 6, blast_speed = 20;
    LinkKind link = LinkKind::Hinge;
    LiquidKind liquid = LiquidKind::Water;
};

struct Modifiers {
    bool shift = false, control = false;
};

/// What the pointer does. It acts on both sides of a split view alike, so that they stay comparable.
class Tools {
public:
    /// Returns false if the press found nothing to act on.
    bool press(Session& session, Vec2 at, float reach, Modifiers modifiers = {});
    void move(Session& session, Vec2 to);
    void release(Session& session);
    void cancel(Session& session);  ///< Lets go without firing, and forgets the ray.

    /// The tool's aim or preview.
    void draw(display::Canvas& canvas, const World& world, bool hovered) const;
    [[nodiscard]] Vec2 pointer() const { return pointer_; }

    Tool tool = Tool::Drag;
    ToolOptions options{};

private:
    struct Stroke {
        Vec2 from{}, to{};
    };

    void apply(Session& session, Run& run, float reach);
    bool take_hold(Session& session, bool by_box);
    void carry(Session& session, Run& run, Vec2 from) const;
    void fire(Run& run, Stroke aim) const;

    Vec2 pointer_{};
    float reach_ = 0;
    bool pressed_ = false, playing_ = false, carrying_ = false, turning_ = false;
    std::optional<Stroke> aim_, ray_, box_;
};

}  // namespace rigid::testbed
