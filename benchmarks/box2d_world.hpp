// Box2D behind those calls of rigid::World that the speed scenes make, so that each scene is written once.
#pragma once

#include <box2d/id.h>
#include <rigid/rigid.hpp>

namespace rigid::bench {

struct Box2dBody {
    b2BodyId id{};
    float step_seconds = 0;

    void add(const Shape& shape, const ColliderDef& collider = {}) const;
    [[nodiscard]] Vec2 position() const;
    [[nodiscard]] Vec2 velocity() const;
    void set_velocity(Vec2 velocity) const;
    void move_to(Vec2 position, float angle) const;
};

struct Box2dHingeDef {
    Box2dBody a{}, b{};
    Anchor anchor{};
    Range limits{};
    Spring spring{};
    Motor motor{};
};

struct Box2dHinge {
    b2JointId id{};

    [[nodiscard]] Vec2 anchor_a() const;
    [[nodiscard]] Vec2 anchor_b() const;
};

/// With Box2D's defaults: 4 substeps, no events.
class Box2dWorld {
public:
    explicit Box2dWorld(const WorldDef& def);
    Box2dWorld(const Box2dWorld&) = delete;
    Box2dWorld(Box2dWorld&&) = delete;
    Box2dWorld& operator=(const Box2dWorld&) = delete;
    Box2dWorld& operator=(Box2dWorld&&) = delete;
    ~Box2dWorld();

    Box2dBody add(const BodyDef& def);
    Box2dBody add(const BodyDef& def, const Shape& shape, const ColliderDef& collider = {});
    Box2dHinge add_revolute_joint(const Box2dHingeDef& def);
    void remove(Box2dBody body);
    [[nodiscard]] Box2dBody ground() const { return ground_; }

    void step();
    [[nodiscard]] bool raycast(Vec2 from, Vec2 to) const;  ///< Finds the nearest hit, and says whether there is one.

private:
    b2WorldId id_;
    float step_seconds_;
    Box2dBody ground_;
};

}  // namespace rigid::bench
