#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_surfaces(World& world, Parameters& parameters) {
    const Body road = world.add({.type = BodyType::Static}, exact_chain({{-13, 0}, {-6, 0}, {2, 0}, {13, 0}}),
                                {.solid_side = SolidSide::Left});
    road.collider().set_edge_materials({{.friction = 0}, {.friction = 0}, {.friction = 0.4f}});
    const Body crate =
        world.add({.position = {-12, -3}, .velocity = {parameters.number("speed", 7, 3, 10), 10}}, box(1.5f, 0.75f));
    const auto sparks = [crate](DebugDraw& draw) {
        if (!crate) return;
        for (const Contact& contact : crate.contacts()) {
            const float size = 10 * contact.friction_impulse / crate.mass();
            for (const float rise : {0.2f, 0.5f, 0.9f})
                draw.line(contact.point, contact.point + size * Vec2{-2, rise}, {255, 200, 80});
        }
    };
    return {.sound = [crate] { return contains(Aabb{{3, 0}, {13, 1}}, crate.position()) && !crate.awake(); },
            .draw = sparks};
}

}  // namespace

Scene surfaces() {
    return {
        .name = "surfaces",
        .description = "A crate is shot up through a one-sided road, glides over ice, and throws sparks on stone",
        .world = earth,
        .steps = 360,
        .view = {{-14, -5}, {14, 5}},
        .build = build_surfaces,
    };
}

}  // namespace rigid::scenes
