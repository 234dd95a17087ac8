// Tiled's and LDtk's maps: both kinds of world must take all that loads.
#pragma once

#include <algorithm>

#include "fuzz/worlds.hpp"

namespace fuzz {

/// An input is a map, and then the files that it refers to, each after a form feed and a line with its path. Nothing is
/// read from the disk.
struct Map {
    static constexpr bool is_text = true;

    static bool run(std::string_view input) {
        const auto read = [input](const std::string& path) -> rigid::Result<std::string> {
            const std::size_t at = input.find('\f' + path + '\n');
            if (at == std::string_view::npos) return rigid::Error{rigid::ErrorCode::BadData, "it is not in the input"};
            return std::string(first_file(input.substr(at + path.size() + 2)));
        };
        // Lower than the defaults, so that a map which is only large does not pass for a hang.
        const rigid::io::LoadOptions options{.read = read,
                                             .limits = {.expanded_bytes = 1U << 21U, .cells = 1U << 14U},
                                             .tiled_project = read("project") ? "project" : ""};
        const rigid::Result<rigid::io::Map> map = rigid::io::parse_map(first_file(input), "map", options);
        if (!is_accepted(map)) return false;

        const bool in_pixels = input.size() % 2 == 0;
        const rigid::io::MapDef def{.pixels_per_unit = in_pixels ? 1.f : 16.f,
                                    .y_axis = in_pixels ? rigid::YAxis::Down : rigid::YAxis::Up};
        rigid::World world{{.units_per_meter = 16 / def.pixels_per_unit}};
        if (!is_accepted(rigid::io::add_map(world, *map, def))) {
            expect(world.bodies().empty(), "a map that is refused adds nothing");
            return false;
        }
        world.add({.position = rigid::io::to_world(def, {20, 20})}, rigid::circle(world.units_per_meter()));
        exercise(world);

        rigid::arcade::PhysicsWorld arcade{{.gravity = {0, 900}}};
        const auto layers = rigid::io::to_tile_maps(*map, def);
        expect_accepted(layers, "a map that a world took has tile maps");
        for (const rigid::io::LayerTiles& layer : *layers) arcade.add_tile_map(layer.tiles);
        arcade.add({.position = rigid::io::to_world(def, {20, 20}), .size = {12, 14}, .velocity = {400, 400}});
        exercise(arcade);
        return true;
    }

    [[nodiscard]] static Seeds seeds() {
        const auto part = [](const std::string& path) { return '\f' + path + '\n' + fixture("io/fixtures/" + path); };
        const std::string parts = part("parts/rock.tsj") + part("parts/crate.tx");
        const std::string project = "\fproject\n" + fixture("fuzz/seeds/classes.tiled-project");
        return {fixture("io/fixtures/cave.tmx") + parts,  fixture("io/fixtures/keep.ldtk") + part("parts/cellar.ldtkl"),
                fixture("fuzz/seeds/packed.tmx"),         fixture("fuzz/seeds/figures.tmx") + project,
                fixture("fuzz/seeds/chunks.tmj") + parts, fixture("fuzz/seeds/twice.world") + part("cave.tmx") + parts,
                fixture("fuzz/seeds/early.ldtk")};
    }

private:
    static std::string_view first_file(std::string_view files) { return files.substr(0, files.find('\f')); }
};

}  // namespace fuzz
