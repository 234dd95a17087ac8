// A testbed without its window, and a folder for its files.
#pragma once

#include <rigid/io/scene_file.hpp>

#include <filesystem>
#include <fstream>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "scenes/registry.hpp"
#include "testbed/model/document.hpp"

namespace rigid::testbed {

struct Desk {
    static constexpr const char* map =
        R"(<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="tiles.tsx"/>
  <layer name="ground" width="3" height="1"><data encoding="csv">1,1,1</data></layer></map>)";
    static constexpr const char* tileset =
        R"(<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>)";

    Desk() {
        std::filesystem::create_directories(folder);
        document.on_event = [this](Document::Event event) { events.push_back(event); };
        document.on_notice = [this](const std::string& text) { notice = text; };
    }
    Desk(const Desk&) = delete;
    Desk(Desk&&) = delete;
    Desk& operator=(const Desk&) = delete;
    Desk& operator=(Desk&&) = delete;
    ~Desk() {
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
    }

    void write(const char* name, const std::string& text) const {
        std::ofstream(folder / name, std::ios::binary) << text;
    }
    [[nodiscard]] std::string read(const char* name) const { return io::read_file(folder / name).value(); }
    [[nodiscard]] World load(const char* name) const { return io::load_scene(folder / name).value().make_world(); }

    void open(const char* name, const std::string& text) {
        write(name, text);
        document.open_file(folder / name);
        if (!document.load_error().empty()) throw std::runtime_error(document.load_error());
    }
    void type_path(const char* name) { document.typed_path = to_text(folder / name); }
    void run(int steps) {
        for (int i = 0; i < steps; ++i) session.step();
    }

    [[nodiscard]] World& world() const { return session.focused().world(); }
    [[nodiscard]] bool asks() const { return document.question().has_value(); }

    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("rigid-testbed-" + std::to_string(std::random_device{}()));
    Session session{*scenes::find_scene("tower")};
    Document document{session};
    std::vector<Document::Event> events;
    std::string notice;
};

}  // namespace rigid::testbed
