#include <rigid/engine/character/move.hpp>
#include <rigid/engine/character/stepping.hpp>
#include <rigid/engine/world/inputs.hpp>

#include <tuple>

namespace rigid::inline v1::detail::character {
namespace {

Index body_of(const CharacterState& character) { return static_cast<Index>(character.body); }

Piece core_of(const State& state, const CharacterState& character) {
    return state.objects.pieces[state.objects.colliders[static_cast<Index>(character.collider)].first_piece].piece();
}

Vec2 up_for(const State& state, const CharacterState& character) {
    return -normalized(character.settings.gravity_scale * state.def.gravity);
}

void move_one(State& state, CharacterState& character, float dt) {
    const Index body = body_of(character);
    const CompactBodyDef& def = state.objects.bodies[body].def;
    if (!def.enabled || def.type != BodyType::Kinematic) return;
    CharacterMotion& motion = character.motion;
    const Vec2 start = state.frame(body).position, shift = start - std::exchange(motion.position, start);
    motion.ground.point += shift;
    motion.ground_pose.position += shift;

    // Drag across gravity acts only on what carries it, or it would cancel all steering.
    const Vec2 up = up_for(state, character);
    Surroundings around{character.settings.gravity_scale * state.def.gravity};
    if (!state.areas.all().empty()) {
        around = surroundings_of(state.bodies.slot_of[body], *character.settings.mass, character.settings.gravity_scale,
                                 motion.carried + dot(motion.own_velocity, up) * up, state.effects, state.areas,
                                 state.bodies, state.effects_input(dt));
    }
    Move{state, character, core_of(state, character), around, dt}.run();

    set_velocity(state, body, {within_magnitude((motion.position - start) / dt)});
    // Out of range it only gets the velocity, and the world deals with it as with any body.
    if (contains(supported_range, motion.position)) {
        set_target(state, state.bodies.slot_of[body], {motion.position, 0});
    } else {
        cancel_target(state, body);
        motion.position = start;
    }
}

}  // namespace

void move_characters(State& state, float dt) {
    Characters& characters = state.characters;
    characters.pulls.clear();
    characters.moved.assign(characters.all.size(), 0);
    for (Index first = 0; first < characters.all.size(); ++first) {
        // One that is stood on goes before its rider.
        characters.waiting.clear();
        for (Index next = first; std::exchange(characters.moved[next], 1) == 0;) {
            characters.waiting.push_back(next);
            const CharacterTouch& ground = characters.all[next].motion.ground;
            if (const CharacterState* below = ground ? characters.find(static_cast<Index>(ground.body)) : nullptr)
                next = static_cast<Index>(below - characters.all.data());
        }
        for (auto next = characters.waiting.rbegin(); next != characters.waiting.rend(); ++next)
            move_one(state, characters.all[*next], dt);
    }
    // In a total order, as those of one joint are summed.
    std::sort(characters.pulls.begin(), characters.pulls.end(), [](const Pull& a, const Pull& b) {
        return std::tie(a.joint, a.force.x, a.force.y, a.along) < std::tie(b.joint, b.force.x, b.force.y, b.along);
    });
}

void retire_characters(State& state) {
    for (CharacterState& character : state.characters.all) {
        CharacterMotion& motion = character.motion;
        if (motion.one_step || state.clock.steps_left == 1) motion.input = {};
        motion.one_step = motion.jump_asked = motion.launched = false;
        const Index ground = state.objects.bodies.find(static_cast<std::uint64_t>(motion.ground.body));
        if (ground != no_index && state.bodies.links[state.bodies.slot_of[ground]].dynamic)
            state.bodies.acceleration[state.bodies.slot_of[ground]] =
                gravity_on(state, state.objects.bodies[ground].def);
    }
}

std::optional<Vec2> find_room(State& state, const CharacterState& character, const Piece& core, Vec2 new_size) {
    const Vec2 up = up_for(state, character), growth = 0.5f * (new_size - character.size);
    const Vec2 feet_stay = dot(growth, absolute(up)) * up;
    if (growth.x <= 0 && growth.y <= 0) return feet_stay;

    ObstacleCache obstacles{state, character, core, 0, up, 0};
    // Dynamic bodies come to rest against the collider, so a skin deep in the character.
    const auto is_in_the_way = [&](const Hit& hit) {
        return !hit.obstacle.one_way() && (!hit.obstacle.dynamic() || hit.travel < -2 * obstacles.skin());
    };
    const float gap = ObstacleCache::inside * obstacles.skin();
    const Vec2 position = state.frame(body_of(character)).position;
    const auto fits = [&](Vec2 shift) { return !obstacles.deepest(position + shift, gap, is_in_the_way); };

    if (fits(feet_stay)) return feet_stay;
    for (const float y : {0.0f, -growth.y, growth.y}) {
        for (const float x : {0.0f, -growth.x, growth.x}) {
            const bool sinks = character.motion.ground && dot(Vec2{x, y} - feet_stay, up) < -gap;
            if (!sinks && fits({x, y})) return Vec2{x, y};
        }
    }
    return std::nullopt;
}

Vec2 free_shift(State& state, const CharacterState& character, Vec2 offset) {
    const Piece core = core_of(state, character);
    const GroundRules rules = ground_rules(character.settings, up_for(state, character), core, skin_in(state));
    ObstacleCache obstacles{state, character, core, 0, rules.up, rules.slope_cosine};
    const Vec2 start = state.frame(body_of(character)).position;
    Mover mover{obstacles, rules, start};
    mover.slide(offset, anything, [](const Hit&) { return false; });
    return mover.position() - start;
}

}  // namespace rigid::inline v1::detail::character
