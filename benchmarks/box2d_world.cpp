#include "box2d_world.hpp"

#include <box2d/box2d.h>

#include <array>
#include <span>
#include <stdexcept>
#include <vector>

namespace rigid::bench {
namespace {

b2Vec2 theirs(Vec2 v) { return {v.x, v.y}; }
b2Rot theirs(Rot r) { return {r.cos, r.sin}; }
Vec2 ours(b2Vec2 v) { return {v.x, v.y}; }

b2BodyType theirs(BodyType type) {
    if (type == BodyType::Static) return b2_staticBody;
    return type == BodyType::Kinematic ? b2_kinematicBody : b2_dynamicBody;
}

b2WorldId create_world(const WorldDef& world) {
    b2SetLengthUnitsPerMeter(world.units_per_meter);
    b2WorldDef def = b2DefaultWorldDef();
    def.workerCount = world.threads;
    def.gravity = theirs(world.gravity);
    def.enableSleep = world.allow_sleep;
    def.enableContinuous = world.continuous;
    return b2CreateWorld(&def);
}

void add_hull(b2BodyId body, const b2ShapeDef& def, const Shape& shape) {
    std::array<b2Vec2, B2_MAX_POLYGON_VERTICES> corners{};
    if (shape.points().size() > corners.size()) throw std::runtime_error("a hull has too many corners for Box2D");
    int count = 0;
    for (const Vec2 point : shape.points()) corners[count++] = theirs(point);
    const b2Hull outline = b2ComputeHull(corners.data(), count);
    const b2Polygon geometry = b2MakePolygon(&outline, shape.radius());
    b2CreatePolygonShape(body, &def, &geometry);
}

void add_loop(b2BodyId body, const b2ShapeDef& surface, const Shape& shape) {
    std::vector<b2Vec2> corners;
    for (const Vec2 point : shape.points()) corners.push_back(theirs(point));
    b2ChainDef def = b2DefaultChainDef();
    def.points = corners.data();
    def.count = static_cast<int>(corners.size());
    def.materials = &surface.material;
    def.materialCount = 1;
    def.filter = surface.filter;
    def.isLoop = true;
    b2CreateChain(body, &def);
}

}  // namespace

void Box2dBody::add(const Shape& shape, const ColliderDef& collider) const {
    b2ShapeDef def = b2DefaultShapeDef();
    def.density = collider.density;
    def.material.friction = collider.friction;
    def.material.restitution = collider.restitution;
    def.filter = {collider.filter.category, collider.filter.mask, collider.filter.group};

    const b2Vec2 first = theirs(shape.points().front());
    const b2Vec2 last = theirs(shape.points().back());
    const b2Circle disc{first, shape.radius()};
    const b2Capsule rod{first, last, shape.radius()};
    const b2Segment line{first, last};
    switch (shape.kind()) {
        case ShapeKind::Circle: b2CreateCircleShape(id, &def, &disc); break;
        case ShapeKind::Capsule: b2CreateCapsuleShape(id, &def, &rod); break;
        case ShapeKind::Segment: b2CreateSegmentShape(id, &def, &line); break;
        case ShapeKind::Hull: add_hull(id, def, shape); break;
        case ShapeKind::Loop: add_loop(id, def, shape); break;
        default: throw std::runtime_error("Box2D has no such kind of shape");
    }
}

Vec2 Box2dBody::position() const { return ours(b2Body_GetPosition(id)); }
Vec2 Box2dBody::velocity() const { return ours(b2Body_GetLinearVelocity(id)); }
void Box2dBody::set_velocity(Vec2 velocity) const { b2Body_SetLinearVelocity(id, theirs(velocity)); }

void Box2dBody::move_to(Vec2 position, float angle) const {
    b2Body_SetTargetTransform(id, {theirs(position), theirs(rotation(angle))}, step_seconds, true);
}

Vec2 Box2dHinge::anchor_a() const {
    return ours(b2Body_GetWorldPoint(b2Joint_GetBodyA(id), b2Joint_GetLocalFrameA(id).p));
}
Vec2 Box2dHinge::anchor_b() const {
    return ours(b2Body_GetWorldPoint(b2Joint_GetBodyB(id), b2Joint_GetLocalFrameB(id).p));
}

Box2dWorld::Box2dWorld(const WorldDef& def)
    : id_(create_world(def)), step_seconds_(1 / def.hz), ground_(add({.type = BodyType::Static})) {}

Box2dWorld::~Box2dWorld() { b2DestroyWorld(id_); }

Box2dBody Box2dWorld::add(const BodyDef& def) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = theirs(def.type);
    body.position = theirs(def.position);
    body.rotation = theirs(rotation(def.angle));
    body.linearVelocity = theirs(def.velocity);
    body.angularVelocity = def.angular_velocity;
    body.enableSleep = def.allow_sleep;
    body.isAwake = def.awake;
    return {b2CreateBody(id_, &body), step_seconds_};
}

Box2dBody Box2dWorld::add(const BodyDef& def, const Shape& shape, const ColliderDef& collider) {
    const Box2dBody body = add(def);
    body.add(shape, collider);
    return body;
}

Box2dHinge Box2dWorld::add_revolute_joint(const Box2dHingeDef& def) {
    const b2Vec2 given = theirs(def.anchor.point());
    const b2Vec2 anchor = def.anchor.is_local() ? b2Body_GetWorldPoint(def.b.id, given) : given;
    b2RevoluteJointDef hinge = b2DefaultRevoluteJointDef();
    hinge.base.bodyIdA = def.a.id;
    hinge.base.bodyIdB = def.b.id;
    hinge.base.localFrameA.p = b2Body_GetLocalPoint(def.a.id, anchor);
    hinge.base.localFrameB.p = b2Body_GetLocalPoint(def.b.id, anchor);
    if (def.limits != Range{}) {
        hinge.enableLimit = true;
        hinge.lowerAngle = def.limits.lower;
        hinge.upperAngle = def.limits.upper;
    }
    hinge.enableSpring = def.spring.hz > 0;
    hinge.hertz = def.spring.hz;
    hinge.dampingRatio = def.spring.damping_ratio;
    hinge.enableMotor = def.motor.max_force > 0;
    hinge.motorSpeed = def.motor.speed;
    hinge.maxMotorTorque = def.motor.max_force;
    return {b2CreateRevoluteJoint(id_, &hinge)};
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): scenes call it as they call World's.
void Box2dWorld::remove(Box2dBody body) { b2DestroyBody(body.id); }

void Box2dWorld::step() { b2World_Step(id_, step_seconds_, 4); }

bool Box2dWorld::raycast(Vec2 from, Vec2 to) const {
    return b2World_CastRayClosest(id_, theirs(from), theirs(to - from), b2DefaultQueryFilter()).hit;
}

}  // namespace rigid::bench
