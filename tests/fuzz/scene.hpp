// Scene files: a world must take all that loads, and what is written must load.
#pragma once

#include "fuzz/worlds.hpp"

namespace fuzz {

struct Scene {
    static constexpr bool is_text = true;

    static bool run(std::string_view input) {
        const rigid::Result<rigid::io::SceneFile> scene = rigid::io::parse_scene(input);
        if (!is_accepted(scene)) return false;
        if (scene->world_def().threads > 2) return true;  // Starting hundreds is only slow.
        rigid::World world = scene->make_world();

        const rigid::Result<std::string> text = rigid::io::scene_text(world);
        expect_accepted(text, "what was loaded can be written");
        const rigid::Result<rigid::io::SceneFile> again = rigid::io::parse_scene(*text);
        expect_accepted(again, "what was written loads");
        expect(again->make_world().bodies().size() == world.bodies().size(), "what was written has every body");

        exercise(world, [](const rigid::World& stepped) {
            const rigid::Result<std::string> later = rigid::io::scene_text(stepped);
            if (is_accepted(later)) expect_accepted(rigid::io::parse_scene(*later), "what was written later loads");
        });
        return true;
    }

    [[nodiscard]] static Seeds seeds() {
        Seeds made{fixture("io/fixtures/version_1.json"), fixture("io/fixtures/version_2.json"),
                   fixture("fuzz/seeds/heap.json"), fixture("fuzz/seeds/spinning.json"),
                   fixture("fuzz/seeds/racing.json")};
        for (const rigid::World& world : seed_worlds()) made.push_back(rigid::io::scene_text(world).value());
        return made;
    }
};

}  // namespace fuzz
