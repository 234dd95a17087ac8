#include "soak/editor.hpp"

#include "robustness/careless.hpp"
#include "support/reference_shapes.hpp"

namespace soak {

using namespace rigid;

float Editor::amount(float usual, float most) {
    if (!goes_wild()) return rng_.uniform(0, usual);
    for (int tenths = rng_.integer(0, 30); tenths > 0; --tenths) most *= 0.1f;
    return most;
}

Vec2 Editor::vector(float usual) {
    const float size = amount(usual);
    return 0.99f * size * rng_.direction();
}

Vec2 Editor::place() {
    const float reach = goes_wild() ? max_coordinate : 6;
    const Vec2 point = rng_.point_in({{-2, -2}, {2, 2}});
    return reach * (reach > 6 ? clamp(point, {-1, -1}, {1, 1}) : 0.5f * point);
}

BodyType Editor::type() { return rng_.chance(0.7f) ? BodyType::Dynamic : static_cast<BodyType>(rng_.integer(0, 1)); }

Shape Editor::shape() {
    if (goes_wild()) {
        const float width = 1e-4f + amount(1, 1e5f), height = rng_.chance(0.5f) ? 1e-3f : 1e-4f + amount(100, 1e4f);
        return rng_.chance(0.3f) ? circle(height) : box(width, height);
    }
    if (rng_.chance(0.1f)) return polygon(reference::star_outline(rng_, 7, 0.3f, 1.2f));
    if (rng_.chance(0.05f)) return chain(reference::star_outline(rng_, 5, 1, 3));
    return reference::random_convex(rng_);
}

ColliderDef Editor::material() {
    return {.density = amount(5, 1e9f),
            .friction = amount(1),
            .restitution = rng_.chance(0.3f) ? amount(1) : 0,
            .rolling_resistance = rng_.chance(0.1f) ? amount(0.2f) : 0,
            .surface_speed = rng_.chance(0.1f) ? amount(2) : 0,
            .filter = rng_.chance(0.3f) ? Filter{1U + rng_.bits() % 3, rng_.bits() % 4, rng_.integer(-1, 1)} : Filter{},
            .sensor = rng_.chance(0.12f),
            .one_way = rng_.chance(0.1f) ? rng_.direction() : Vec2{},
            .events = rng_.chance(0.9f),
            .user_data = rng_.bits()};
}

AreaEffect Editor::effect() {
    switch (rng_.integer(0, 2)) {
        case 0: return Wind{vector(5), amount(2)};
        case 1: return RadialGravity{amount(10), 1e-6f + amount(2, 1e6f)};
        default: return Water{amount(3), amount(3), amount(3), vector(1)};
    }
}

void Editor::add_room() {
    const BodyDef still{.type = BodyType::Static};
    const Body walls = world_.add(still);
    reference_.bodies[walls.id()] = still;
    add_collider(walls, loop({{-8, -8}, {8, -8}, {8, 8}, {-8, 8}}), {});

    TileGrid grid{20, 4, {0.8f, 0.8f}, {-8, -4.8f}};
    for (const TileKind& kind : {TileKind{}, TileKind{.left = 0}, TileKind{.one_way = true}, TileKind{.sensor = true}})
        grid.add_kind(kind);
    grid.fill({0, 2, 20, 2}, 1);
    const TileBody tiles = world_.add_tile_grid(grid, YAxis::Up);
    reference_.bodies[tiles.id()] = still;
    reference_.grids.emplace(tiles.id(), grid);
    for (const Collider kind : tiles.colliders()) reference_.colliders[kind.id()] = {tiles.id(), kind.def()};
}

void Editor::add_body() {
    const BodyDef def{.type = type(),
                      .position = place(),
                      .angle = rng_.angle(),
                      .velocity = vector(rng_.chance(0.1f) ? 200 : 2),
                      .bullet = rng_.chance(0.1f),
                      .awake = rng_.chance(0.8f),
                      .enabled = rng_.chance(0.9f),
                      .user_data = rng_.bits()};
    const Body body = world_.add(def);
    expect(reference_.bodies.emplace(body.id(), def).second, "a new body has a new id");
    for (int left = rng_.chance(0.8f) ? 1 : rng_.integer(0, 3); left > 0; --left) {
        const Shape outline = shape();
        add_collider(body, outline, material());
    }
}

void Editor::add_collider(Body body, const Shape& outline, const ColliderDef& def) {
    const Collider collider = body.add(outline, def);
    reference_.colliders[collider.id()] = {body.id(), def, outline};
    if (def.sensor && rng_.chance(0.5f)) collider.set_effect(effect());
}

void Editor::remove(Body body) {
    if (body.valid()) reference_.remove(body.id());
    world_.remove(body);
}

Joint Editor::make_joint(Body a, Body b, const JointDef& common) {
    const Anchor anchor = rng_.chance(0.5f) ? Anchor{place()} : Anchor{};
    const Range limits = rng_.chance(0.4f) ? Range{-amount(2), amount(2)} : Range{};
    const Spring spring = rng_.chance(0.4f) ? Spring{amount(8), amount(1, 1e6f)} : Spring{};
    const Motor motor = rng_.chance(0.4f) ? Motor{amount(3), amount(100)} : Motor{};
    const Vec2 axis = rng_.direction();
    switch (static_cast<JointKind>(rng_.integer(0, 8))) {
        case JointKind::Distance:
            return world_.add_distance_joint({a, b, anchor, {}, {}, limits, spring, motor}, common);
        case JointKind::Revolute: return world_.add_revolute_joint({a, b, anchor, limits, spring, 0, motor}, common);
        case JointKind::Prismatic:
            return world_.add_prismatic_joint({a, b, anchor, axis, limits, spring, 0, motor}, common);
        case JointKind::Wheel: return world_.add_wheel_joint({a, b, anchor, axis, limits, spring, 0, motor}, common);
        case JointKind::Weld: return world_.add_weld_joint({a, b, anchor, spring}, common);
        case JointKind::Mouse: return world_.add_mouse_joint({b, place()}, common);
        case JointKind::Motor: return world_.add_motor_joint({a, b, anchor, amount(50), amount(50), vector(1)}, common);
        case JointKind::Gear: return world_.add_gear_joint({a, b, {}, {}, 1e-3f + amount(3, 1e5f)}, common);
        case JointKind::Pulley: break;
    }
    return world_.add_pulley_joint({a, b, {}, {}, place(), place()}, common);
}

void Editor::add_joint(Body body) {
    const Body other = rng_.chance(0.2f) ? world_.ground() : any_body();
    if (other == body || reference_.joints.size() > 20) return;
    const JointDef common{.collide_connected = rng_.chance(0.3f),
                          .break_force = rng_.chance(0.5f) ? amount(500) : unlimited,
                          .enabled = rng_.chance(0.9f)};
    const Joint joint = make_joint(other, body, common);
    const Body a = joint.kind() == JointKind::Mouse ? world_.ground() : other;
    reference_.joints[joint.id()] = {a.id(), body.id(), joint.kind(), common};
}

void Editor::change_body(Body body) {
    BodyDef& def = reference_.bodies.at(body.id());
    switch (rng_.integer(0, 12)) {
        case 0: return body.set_type(def.type = type());
        case 1: return body.set_enabled(def.enabled = rng_.chance(0.7f));
        case 2: return body.set_fixed_rotation(def.fixed_rotation = rng_.chance(0.3f));
        case 3: return body.set_bullet(def.bullet = rng_.chance(0.3f));
        case 4: return body.set_allow_sleep(def.allow_sleep = rng_.chance(0.9f));
        case 5: return body.set_locks(def.locks = {rng_.chance(0.2f), rng_.chance(0.2f)});
        case 6: return body.set_gravity_scale(def.gravity_scale = amount(2));
        case 7: return body.set_linear_damping(def.linear_damping = amount(2));
        case 8: return body.set_angular_damping(def.angular_damping = amount(2));
        case 9: return body.set_user_data(def.user_data = rng_.bits());
        case 10: return body.set_name(def.name = std::string(rng_.bits() % 40, 'n'));
        case 11: return body.set_mass({1e-15f + amount(4), 0.3f * rng_.direction(), amount(2)});
        default: return body.reset_mass();
    }
}

void Editor::move_body(Body body) {
    const Vec2 push = vector(10), point = place();
    switch (rng_.integer(0, 10)) {
        case 0: return body.set_velocity(push);
        case 1: return body.set_angular_velocity(push.x);
        case 2: return body.apply_force(push, point);
        case 3: return body.apply_impulse(push, point);
        case 4: return body.accelerate(push);
        case 5: return body.sleep();
        case 6: return body.wake();
        case 7: return body.drop_through();
        case 8: return body.teleport(point, push.y);
        default:
            const Vec2 nearby = body.position() + 0.05f * rng_.direction();
            body.type() == BodyType::Kinematic ? body.move_to(nearby) : body.teleport(nearby);
    }
}

void Editor::change_collider() {
    auto& [id, entry] = any_of(reference_.colliders);
    if (!entry.shape) return;
    const Collider collider = world_.collider(id);
    const ColliderDef next = material();
    // Set first, as a refusal must leave the reference as it was.
    const auto change = [&, &def = entry.def](auto set, auto field) {
        (collider.*set)(next.*field);
        def.*field = next.*field;
    };
    switch (rng_.integer(0, 10)) {
        case 0: return change(&Collider::set_density, &ColliderDef::density);
        case 1: return change(&Collider::set_friction, &ColliderDef::friction);
        case 2: return change(&Collider::set_restitution, &ColliderDef::restitution);
        case 3: return change(&Collider::set_filter, &ColliderDef::filter);
        case 4: return change(&Collider::set_sensor, &ColliderDef::sensor);
        case 5: return change(&Collider::set_one_way, &ColliderDef::one_way);
        case 6: return change(&Collider::set_events, &ColliderDef::events);
        case 7: return change(&Collider::set_user_data, &ColliderDef::user_data);
        case 8: reference_.colliders.erase(collider.id()); return world_.remove(collider);
        default:
            const Shape outline = rng_.chance(0.5f) ? shape() : entry.shape->moved(0.2f * rng_.direction());
            collider.set_shape(outline);
            entry.shape = outline;
    }
}

void Editor::change_joint() {
    auto& [id, entry] = any_of(reference_.joints);
    const Joint joint = world_.joint(id);
    switch (rng_.integer(0, 5)) {
        case 0: return joint.set_enabled(entry.def.enabled = rng_.chance(0.7f));
        case 1: return joint.set_collide_connected(entry.def.collide_connected = rng_.chance(0.5f));
        case 2: return joint.set_break_torque(entry.def.break_torque = amount(500));
        case 3: return joint.set_anchor_b(Anchor::local(rng_.direction()));
        default: reference_.joints.erase(joint.id()); world_.remove(joint);
    }
}

void Editor::change_tiles(TileBody tiles) {
    const TileRect area{rng_.integer(-1, 19), rng_.integer(0, 3), rng_.integer(1, 3), rng_.integer(1, 2)};
    const auto kind = static_cast<TileId>(rng_.integer(0, 4));
    reference_.grids.at(tiles.id()).fill(area, kind);
    tiles.fill(area, kind);
}

void Editor::change_world() {
    Tuning tuning = world_.tuning();
    tuning.substeps = rng_.integer(1, 5);
    tuning.contact_margin = rng_.uniform(0.01f, 0.04f);
    tuning.max_speed = goes_wild() ? max_magnitude : 400;
    switch (rng_.integer(0, 7)) {
        case 0: return world_.set_tuning(tuning);
        case 1: return world_.set_gravity(rng_.chance(0.7f) ? Vec2{0, -10} : vector(10));
        case 2: return world_.set_allow_sleep(rng_.chance(0.9f));
        case 3: return world_.set_continuous(rng_.chance(0.9f));
        case 4: return world_.set_simd(rng_.chance(0.8f) ? Simd::Auto : Simd::Scalar);
        case 5: return world_.shift_origin(0.3f * rng_.direction());
        default: return world_.explode({place(), 1e-3f + amount(5, 1e7f), amount(10), amount(5)});
    }
}

void Editor::edit() {
    if (reference_.bodies.size() < 8 || (reference_.bodies.size() < 30 && rng_.chance(0.1f))) return add_body();
    const Body body = any_body();
    if (const TileBody tiles{body}) return change_tiles(tiles);
    const int choice = rng_.integer(0, 19);
    if (choice < 6) return move_body(body);
    if (choice < 10) return change_body(body);
    if (choice < 13 && !reference_.colliders.empty()) return change_collider();
    if (choice < 15) return add_joint(body);
    if (choice < 17 && !reference_.joints.empty()) return change_joint();
    if (choice == 17 && body.colliders().size() < 4) return add_collider(body, shape(), {});
    choice == 18 ? change_world() : remove(body);
}

void Editor::blunder() {
    if (reference_.bodies.empty()) return;
    const Body body = any_body(), stale = reference_.removed.empty() ? Body{} : world_.body(reference_.removed.back());
    const float bad = rng_.chance(0.5f) ? testing::not_a_number() : testing::infinite();
    const std::uint64_t before = world_.hash();
    const auto error = testing::error_from([&] {
        switch (rng_.integer(0, 5)) {
            case 0: return body.set_velocity({1, bad});
            case 1: return body.teleport({bad, 0});
            case 2: return static_cast<void>(world_.add({}, circle(1), {.friction = bad}));
            case 3: return static_cast<void>(world_.add_weld_joint({.a = body, .b = stale}));
            case 4: return static_cast<void>(world_.add_revolute_joint({world_.ground(), body, {}, {1, -1}}));
            default: return stale.wake();
        }
    });
    expect(error && world_.hash() == before, "a bad call is refused, and changes nothing");
}

}  // namespace soak
