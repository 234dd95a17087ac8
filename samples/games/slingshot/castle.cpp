#include "games/slingshot/castle.hpp"

namespace games::slingshot {

using namespace rigid;

namespace {

constexpr float thickness = 0.35f, post_height = 2.6f, storey = post_height + thickness;

struct Builder {
    World& world;
    Castle castle{};

    /// `base` is the middle of its underside.
    Body block(Material material, Vec2 base, Vec2 size) {
        const Substance substance = substance_of(material);
        const Body body =
            world.add({.position = base + Vec2{0, size.y / 2}}, box(size.x, size.y), {.density = substance.density});
        castle.blocks[body] = {material, substance.health};
        return body;
    }

    /// Two posts and a beam, which nothing but their weight holds together.
    void room(Material posts, Vec2 base, float width) {
        for (const float side : {-0.5f, 0.5f})
            block(posts, base + Vec2{side * (width - 2 * thickness), 0}, {thickness, post_height});
        block(Material::Wood, base + Vec2{0, post_height}, {width, thickness});
    }

    /// A deck on a mast, held by welds that a good hit snaps.
    void lookout(Vec2 base, int poles) {
        const JointDef nails{.break_force = 900, .break_torque = 500};
        Body below = world.ground();
        for (int i = 0; i <= poles; ++i, base.y += post_height) {
            const Body next = block(Material::Wood, base, i < poles ? Vec2{0.45f, post_height} : Vec2{2.2f, thickness});
            world.add_weld_joint({.a = below, .b = next, .anchor = base}, nails);
            below = next;
        }
    }

    void guard(Vec2 feet) {
        constexpr float height = 2.2f;
        const Vec2 hip = feet + Vec2{0, presets::ragdoll_hip_height * height};
        castle.guards.push_back({presets::add_ragdoll(world, {.position = hip,
                                                              .height = height,
                                                              .facing = presets::Facing::Left,
                                                              .stiffness = 1,
                                                              .material = {.density = 2}})});
    }
};

}  // namespace

Castle add_castle(World& world) {
    using enum Material;
    Builder build{world};

    for (const float y : {0.0f, 1.0f, 2.0f}) build.block(Rock, {13.5f, y}, {1, 1});
    build.room(Wood, {16.5f, 0}, 3.2f);
    build.block(Glass, {15.8f, storey}, {0.8f, 0.8f});
    build.block(Glass, {17.2f, storey}, {0.8f, 0.8f});
    build.guard({16.5f, 0});

    build.room(Rock, {22, 0}, 4.2f);
    build.room(Wood, {22, storey}, 3.6f);
    build.room(Glass, {22, 2 * storey}, 3);
    build.block(Rock, {22, 3 * storey}, {0.9f, 0.9f});
    build.guard({22, 0});
    build.guard({22, 2 * storey});

    build.lookout({27.5f, 0}, 2);
    build.guard({27.5f, 2 * post_height + thickness});
    return build.castle;
}

}  // namespace games::slingshot
