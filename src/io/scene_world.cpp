// Between a world and a scene's content.
#include <rigid/character.hpp>
#include <rigid/detail/fresh_group.hpp>

#include <algorithm>
#include <map>

#include <rigid/engine/api/any_joint.hpp>
#include <rigid/engine/api/room.hpp>
#include "io/scene_content.hpp"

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
    if (const Character character = Character::of(body); character && saved.def.type == BodyType::Kinematic)
        saved.character = {character.shape(), character.size(), character.velocity(), character.settings()};
    for (const Collider collider : body.colliders()) {
        const std::int32_t next = rigid::detail::highest_fresh_group - static_cast<std::int32_t>(groups.size());
        saved.colliders.push_back(
            {collider.shape(), regrouped(collider.def(), groups, next), collider.effect(), collider.edge_materials()});
    }
    return saved;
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
    for (const auto& [shape, def, effect, edge_materials] : saved.colliders) {
        const Collider collider = body.add(shape, regrouped(def, groups, rigid::detail::fresh_group(body.id())));
        if (effect) collider.set_effect(effect);
        collider.set_edge_materials(edge_materials);
    }
    if (const auto& character = saved.character) {
        Character::from_state(world, {body.id(),
                                      body.collider().id(),
                                      character->shape,
                                      character->size,
                                      character->settings,
                                      {.position = saved.def.position}})
            .set_velocity(character->velocity);
    }
    return body;
}

Joint add_saved_joint(World& world, const SavedJoint& saved, const std::vector<Body>& bodies) {
    const auto body = [&](std::optional<std::size_t> index) { return index ? bodies[*index] : world.ground(); };
    return add_any_joint(world,
                         {body(saved.a), body(saved.b), Anchor::local(saved.anchor_a), Anchor::local(saved.anchor_b),
                          saved.has_angle() ? std::optional{saved.reference_angle} : std::nullopt},
                         saved.settings, saved.common);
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
    call.position(joint.key_of_anchor_a(), joint.anchor_a);
    call.position("anchor_b", joint.anchor_b);
    check_reference_angle(call, "reference_angle", joint.reference_angle);
    check_settings(call, joint.settings);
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
        content.joints.push_back({rigid::detail::settings_of(joint), joint.def(), index_of[joint.a().id()],
                                  index_of[joint.b().id()], joint.local_anchor_a(), joint.local_anchor_b(),
                                  joint.reference_angle()});
    }
    for (auto& [set, drains] : rigid::detail::particles_of(world)) {
        SavedSet& saved = content.particle_sets.emplace_back(SavedSet{std::move(set)});
        for (const ColliderId id : drains) {
            const Collider drain = world.collider(id);
            if (!drain) continue;
            const std::vector<Collider> all = drain.body().colliders();
            saved.drains.push_back({index_of[drain.body().id()].value_or(0),
                                    static_cast<std::size_t>(std::find(all.begin(), all.end(), drain) - all.begin())});
        }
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
    for (const detail::SavedSet& saved : content_->particle_sets)
        rigid::detail::check_particles({"SceneFile::add_to"}, saved.set.def, world.def().units_per_meter);
    AddedScene added;
    detail::Groups groups;
    for (const detail::SavedBody& body : content_->bodies)
        added.bodies.push_back(detail::add_saved_body(world, body, groups));
    for (const detail::SavedJoint& joint : content_->joints)
        added.joints.push_back(detail::add_saved_joint(world, joint, added.bodies));
    detail::restore_sleep(content_->bodies, added.bodies);
    for (const auto& [set, drains] : content_->particle_sets) {
        std::vector<ColliderId> ids;
        ids.reserve(drains.size());
        for (const auto [body, collider] : drains) ids.push_back(added.bodies[body].colliders()[collider].id());
        add_particles(world, set, ids);
    }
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
