// Between a world and a scene's content.
#include <rigid/detail/fresh_group.hpp>

#include <map>

#include <rigid/engine/api/room.hpp>
#include <rigid/engine/world/joint_numbers.hpp>
#include "io/scene_content.hpp"
#include "io/scene_fields.hpp"

namespace rigid::inline v1::io {
namespace detail {
namespace {

/// The fresh groups met so far, and what each becomes.
using Groups = std::map<std::int32_t, std::int32_t>;

ColliderDef regrouped(ColliderDef def, Groups& groups, std::int32_t next) {
    std::int32_t& group = def.filter.group;
    if (group <= rigid::detail::highest_fresh_group) group = groups.try_emplace(group, next).first->second;
    return def;
}

SavedTiles saved_tiles(TileBody body) {
    SavedTiles saved{body.grid(), body.y_axis(), body.defaults()};
    for (const Collider collider : body.colliders()) {
        if (const std::optional<AreaEffect> effect = collider.effect())
            saved.effects.emplace(body.kind_of(collider), *effect);
    }
    return saved;
}

SavedBody saved_body(Body body, Groups& groups) {
    SavedBody saved{body.def(), body.hand_set_mass()};
    if (saved.def.type == BodyType::Static || !saved.def.enabled) saved.def.awake = true;  // It has no meaning there.
    if (const TileBody tiles{body}) {
        saved.tiles = saved_tiles(tiles);
        return saved;
    }
    for (const Collider collider : body.colliders()) {
        const std::int32_t next = rigid::detail::highest_fresh_group - static_cast<std::int32_t>(groups.size());
        saved.colliders.push_back({collider.shape(), regrouped(collider.def(), groups, next), collider.effect()});
    }
    return saved;
}

template <DrivenDef Def, class Kind>
Def driven_def(Kind joint) {
    Def def;
    def.limits = joint.limits();
    def.spring = joint.spring();
    def.target = joint.target();
    def.motor = joint.motor();
    return def;
}

AnyJointDef settings_of(Joint joint) {
    if (const auto rod = joint.as<DistanceJoint>()) {
        return DistanceDef{
            .length = rod.length(), .limits = rod.limits(), .spring = rod.spring(), .motor = rod.motor()};
    }
    if (const auto hinge = joint.as<RevoluteJoint>()) return driven_def<RevoluteDef>(hinge);
    if (const auto slider = joint.as<PrismaticJoint>()) return driven_def<PrismaticDef>(slider);
    if (const auto wheel = joint.as<WheelJoint>()) return driven_def<WheelDef>(wheel);
    if (const auto weld = joint.as<WeldJoint>()) return WeldDef{.spring = weld.spring()};
    if (const auto mouse = joint.as<MouseJoint>())
        return MouseDef{.spring = mouse.spring(), .max_force = mouse.max_force()};
    if (const auto gear = joint.as<GearJoint>()) return GearDef{.ratio = gear.ratio()};
    if (const auto rope = joint.as<PulleyJoint>()) {
        return PulleyDef{
            .pulley_a = rope.pulley_a(), .pulley_b = rope.pulley_b(), .ratio = rope.ratio(), .length = rope.length()};
    }
    const auto motor = joint.as<MotorJoint>();
    return MotorDef{.max_force = motor.max_force(),
                    .max_torque = motor.max_torque(),
                    .velocity = motor.velocity(),
                    .angular_velocity = motor.angular_velocity(),
                    .target = motor.target(),
                    .linear_spring = motor.linear_spring(),
                    .angular_spring = motor.angular_spring()};
}

std::optional<Vec2> local_axis_of(Joint joint) {
    if (const auto slider = joint.as<PrismaticJoint>()) return slider.local_axis();
    if (const auto wheel = joint.as<WheelJoint>()) return wheel.local_axis();
    const auto gear = joint.as<GearJoint>();
    return gear ? gear.local_rack_axis() : std::nullopt;
}

Body add_saved_tiles(World& world, const BodyDef& def, const SavedTiles& tiles) {
    const TileBody body = world.add_tile_grid(tiles.grid, tiles.y_axis, tiles.defaults);
    for (const auto& [id, effect] : tiles.effects) body.collider(id).set_effect(effect);
    body.teleport(def.position, def.angle);
    body.set_name(def.name);
    body.set_user_data(def.user_data);
    body.set_enabled(def.enabled);
    return static_cast<const Body&>(body);
}

Body add_saved_body(World& world, const SavedBody& saved, Groups& groups) {
    if (saved.tiles) return add_saved_tiles(world, saved.def, *saved.tiles);
    const Body body = world.add(saved.def);
    if (saved.mass) body.set_mass(*saved.mass);
    for (const auto& [shape, def, effect] : saved.colliders) {
        const Collider collider = body.add(shape, regrouped(def, groups, rigid::detail::fresh_group(body.id())));
        if (effect) collider.set_effect(effect);
    }
    return body;
}

struct JointMaker {
    World& world;
    const JointDef& common;
    Body a, b;

    template <class Def>
    [[nodiscard]] Def between(Def def) const {
        def.a = a;
        def.b = b;
        return def;
    }
    Joint operator()(const DistanceDef& def) const { return world.add_distance_joint(between(def), common); }
    Joint operator()(const RevoluteDef& def) const { return world.add_revolute_joint(between(def), common); }
    Joint operator()(const PrismaticDef& def) const { return world.add_prismatic_joint(between(def), common); }
    Joint operator()(const WheelDef& def) const { return world.add_wheel_joint(between(def), common); }
    Joint operator()(const WeldDef& def) const { return world.add_weld_joint(between(def), common); }
    Joint operator()(const MotorDef& def) const { return world.add_motor_joint(between(def), common); }
    Joint operator()(const GearDef& def) const { return world.add_gear_joint(between(def), common); }
    Joint operator()(const PulleyDef& def) const { return world.add_pulley_joint(between(def), common); }
    Joint operator()(MouseDef def) const {
        def.body = b;
        def.anchor = Anchor{};
        return world.add_mouse_joint(def, common);
    }
};

Joint add_saved_joint(World& world, const SavedJoint& saved, const std::vector<Body>& bodies) {
    const auto body = [&](std::optional<std::size_t> index) { return index ? bodies[*index] : world.ground(); };
    const Joint joint = std::visit(JointMaker{world, saved.common, body(saved.a), body(saved.b)}, saved.settings);
    joint.set_anchor_a(Anchor::local(saved.anchor_a));
    joint.set_anchor_b(Anchor::local(saved.anchor_b));
    if (saved.has_angle()) joint.set_reference_angle(saved.reference_angle);
    if (const auto slider = joint.as<PrismaticJoint>()) slider.set_local_axis(*saved.axis);
    if (const auto wheel = joint.as<WheelJoint>()) wheel.set_local_axis(*saved.axis);
    if (const auto gear = joint.as<GearJoint>()) gear.set_local_rack_axis(saved.axis);
    return joint;
}

/// New joints and effects have woken bodies. An island sleeps as one, so one that is to be awake wins.
void restore_sleep(const std::vector<SavedBody>& saved, const std::vector<Body>& bodies) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (!saved[i].def.awake) bodies[i].sleep();
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const BodyDef& def = saved[i].def;
        if (!def.awake || !def.enabled || def.type == BodyType::Static) continue;
        bodies[i].wake();
        bodies[i].set_velocity(def.velocity);
        bodies[i].set_angular_velocity(def.angular_velocity);
    }
}

rigid::detail::Additions additions_of(const SceneContent& content) {
    rigid::detail::Additions more{content.bodies.size(), content.joints.size()};
    for (const SavedBody& body : content.bodies) {
        if (body.tiles) more.pieces += rigid::detail::most_pieces_in(body.tiles->grid);
        for (const SavedCollider& collider : body.colliders) more.pieces += collider.shape.pieces().size();
    }
    return more;
}

}  // namespace

void check(const Call& call, const SavedJoint& joint) {
    call.position(joint.is(JointKind::Mouse) ? "target" : "anchor_a", joint.anchor_a);
    call.position("anchor_b", joint.anchor_b);
    if (joint.axis) check_axis(call, *joint.axis);
    check_reference_angle(call, "reference_angle", joint.reference_angle);
    rigid::detail::JointSettings numbers;
    std::visit([&](const auto& def) { put_numbers(numbers, def); }, joint.settings);
    rigid::detail::check(call, joint.kind(), numbers);
    rigid::detail::check(call, joint.common);
}

SceneContent SceneContent::of(const World& world) {
    SceneContent content{{world.def(), world.paused()}, world.tuning()};
    std::map<BodyId, std::optional<std::size_t>> index_of;
    Groups groups;
    for (const Body body : world.bodies()) {
        index_of[body.id()] = content.bodies.size();
        content.bodies.push_back(saved_body(body, groups));
    }
    for (const Joint joint : world.joints()) {
        content.joints.push_back({settings_of(joint), joint.def(), index_of[joint.a().id()], index_of[joint.b().id()],
                                  joint.local_anchor_a(), joint.local_anchor_b(), local_axis_of(joint),
                                  joint.reference_angle()});
    }
    return content;
}

}  // namespace detail

WorldDef SceneFile::world_def() const { return static_cast<const WorldDef&>(content_->world); }
Tuning SceneFile::tuning() const { return content_->tuning; }

World SceneFile::make_world() const {
    World world{world_def()};
    apply_settings(world);
    add_to(world);
    return world;
}

AddedScene SceneFile::add_to(World& world) const {
    check_room(world, "SceneFile::add_to", detail::additions_of(*content_));
    AddedScene added;
    detail::Groups groups;
    for (const detail::SavedBody& body : content_->bodies)
        added.bodies.push_back(detail::add_saved_body(world, body, groups));
    for (const detail::SavedJoint& joint : content_->joints)
        added.joints.push_back(detail::add_saved_joint(world, joint, added.bodies));
    detail::restore_sleep(content_->bodies, added.bodies);
    return added;
}

void SceneFile::apply_settings(World& world) const {
    rigid::detail::check_room(world, "SceneFile::apply_settings", {});
    const detail::SavedWorld& saved = content_->world;
    world.set_gravity(saved.gravity);
    world.set_hz(saved.hz);
    world.set_max_steps(saved.max_steps);
    world.set_threads(saved.threads);
    world.set_allow_sleep(saved.allow_sleep);
    world.set_continuous(saved.continuous);
    world.set_paused(saved.paused);
    world.set_tuning(content_->tuning);
}

}  // namespace rigid::inline v1::io
