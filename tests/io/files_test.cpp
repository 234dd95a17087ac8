#include <clocale>
#include <filesystem>
#include <fstream>
#include <locale>
#include <string>

#ifdef __unix__
#include <sys/stat.h>
#endif

#include "io/maps.hpp"
#include "support/scratch_folder.hpp"

using namespace rigid;
using namespace maps;

namespace {

using Change = std::function<std::string(const std::string&)>;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

/// The fixtures have two characters beyond ASCII.
std::string utf16(const std::string& text, bool big_endian) {
    std::string bytes;
    for (const char letter : replaced(replaced(text, "ö", "\1"), "🦇", "\2\3")) {
        const unsigned unit = letter < 4 ? std::array{0U, 0xf6U, 0xd83eU, 0xdd87U}.at(static_cast<std::size_t>(letter))
                                         : static_cast<unsigned>(letter);
        for (const bool high : {big_endian, !big_endian}) bytes += static_cast<char>(high ? unit >> 8U : unit & 0xffU);
    }
    return bytes;
}

/// All that a file gives a world, as text, after a change to each of the files that it is made of.
std::string outcome(const std::filesystem::path& path, const Change& change = {}) {
    io::LoadOptions options;
    if (change)
        options.read = [&](const std::string& name) -> Result<std::string> {
            return change(io::read_file(name).value());
        };
    const io::AnyFile file = io::load_any(path, options).value();
    if (const auto* scene = std::get_if<io::SceneFile>(&file)) return io::scene_text(scene->make_world()).value();
    World world;
    const auto& map = std::get<io::Map>(file);
    io::add_map(world, map).value();
    return std::string(map.levels.at(0).properties.text("title").value_or("")) + io::scene_text(world).value();
}

struct DecimalComma : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
    [[nodiscard]] char do_thousands_sep() const override { return '.'; }
    [[nodiscard]] std::string do_grouping() const override { return "\3"; }
};

std::string instance_of(const std::string& path) { return "<object template=\"" + path + "\"/>"; }

}  // namespace

TEST_CASE("a byte order mark, UTF-16, line ends and backslashes change nothing") {
    const std::vector<Change> changes{
        [](const std::string& text) { return "\xef\xbb\xbf" + text; },
        [](const std::string& text) { return "\xff\xfe" + utf16(text, false); },
        [](const std::string& text) { return "\xfe\xff" + utf16(text, true); },
        [](const std::string& text) { return utf16(text, false); },
        [](const std::string& text) { return utf16(text, true); },
        [](const std::string& text) { return replaced(text, "\n", "\r\n"); },
        [](const std::string& text) { return replaced(text, "\n", "\r"); },
        [](const std::string& text) { return replaced(text, "parts/", text[0] == '<' ? ".\\parts\\" : R"(parts\\)"); }};
    CHECK_THAT(outcome(fixture("cave.tmx")), StartsWith("Höhle 🦇{") && ContainsSubstring("\"crate\""));
    for (const char* name : {"cave.tmx", "keep.ldtk", "version_1.json"}) {
        const std::string expected = outcome(fixture(name));
        for (const Change& change : changes) CHECK(outcome(fixture(name), change) == expected);
    }
    CHECK(parse("<?xml version='1.0' encoding='ISO-8859-1'?>" + tmx("", "class=\"\xf6\""))
              .value()
              .levels.at(0)
              .class_name == "ö");
}

TEST_CASE("a path beyond ASCII and an extension in capitals change nothing") {
    const ScratchFolder scratch;
    const std::filesystem::path folder = std::filesystem::path(scratch.file("")) / u8"Höhlen 洞";
    std::filesystem::copy(fixture(""), folder, std::filesystem::copy_options::recursive);
    std::filesystem::rename(folder / "parts", folder / u8"pièces");
    std::ofstream(folder / u8"地図.TMX", std::ios::binary)
        << replaced(io::read_file(folder / "cave.tmx").value(), "parts", "pièces");
    CHECK(outcome(folder / u8"地図.TMX") == outcome(fixture("cave.tmx")));
}

TEST_CASE("a locale with a decimal comma changes nothing") {
    const auto all = [] {
        return outcome(fixture("cave.tmx")) + outcome(fixture("keep.ldtk")) + outcome(fixture("version_1.json"));
    };
    const std::string expected = all();
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
    // C's own locale too, where the system has such a one.
    for (const char* name : {"de_DE.UTF-8", "fr_FR.UTF-8", "de-DE"})
        static_cast<void>(std::setlocale(LC_NUMERIC, name));
    const std::string with_comma = all();
    std::locale::global(before);
    CHECK(with_comma == expected);
}

TEST_CASE("an error names the file and the line, and how the map came to it") {
    const std::string map = tmx("\n\n<tileset firstgid=\"1\" source=\"../art/a.tsj\"/>");
    CHECK(error_of(parse(map, {{"art/a.tsj", "{\"type\": \"tileset\",\n\"tilewidth\": \"wide\"\n}"}})) ==
          R"(art/a.tsj:2: tilewidth is "wide"; it must be a number from 0 to 1e+07 (from maps/a.tmx:3))");
    CHECK(error_of(parse(map)) == "art/a.tsj: not in the archive (from maps/a.tmx:3)");
    CHECK_THAT(error_of(io::parse_map(map, "a.tmx")), ContainsSubstring("needs LoadOptions::read"));
    CHECK_THAT(error_of(parse("<map>\n<layer>\n</map>")), StartsWith("maps/a.tmx:3: this is not valid XML"));
    CHECK_THAT(error_of(parse("{\n\"layers\": [}")), StartsWith("maps/a.tmx:2: this is not valid JSON"));
    CHECK_THAT(error_of(parse("{\n\"a\": \"\xe9\"}")), StartsWith("maps/a.tmx:2: ") && ContainsSubstring("UTF-8"));
    CHECK(error_of(parse("<map\nclass='\xe9'/>")) == "maps/a.tmx:2: this is not text in UTF-8 or UTF-16");
    CHECK_THAT(error_of(parse(std::string("\xff\xfe\0\0{\0\0\0", 8))), EndsWith("not text in UTF-8 or UTF-16"));
    CHECK_THAT(error_of(parse(std::string("[\0\n\0\"\0\0\xd8\"\0]\0", 12))), StartsWith("maps/a.tmx:2: "));
    CHECK(error_of(parse(" \n")) == "maps/a.tmx:1: the file is empty");
    CHECK_THAT(error_of(parse(R"({"type": "Map", "layers": []})")), EndsWith(R"("type" "map" or "world")"));
    CHECK_THAT(error_of(parse("<html/>")), EndsWith("neither a Tiled map nor an LDtk project"));
    CHECK_THAT(error_of(io::load_any(fixture("parts/rock.tsj"))),
               EndsWith("is a Tiled tileset; load a map that uses it"));
    CHECK_THAT(error_of(io::load_map(fixture("absent.tmx"))), ContainsSubstring("absent.tmx: cannot read it"));
}

TEST_CASE("a Tiled project that is given as a map is named for what it is") {
    CHECK_THAT(error_of(parse(R"({"folders": ["."], "propertyTypes": []})")), ContainsSubstring("is a Tiled project"));
    CHECK_THAT(error_of(io::load_any(RIGID_TESTS_DIR "/fuzz/seeds/classes.tiled-project")),
               ContainsSubstring("is a Tiled project"));
}

TEST_CASE("nothing is quoted from a file that is not what the reference calls for") {
    const std::string map = GENERATE(tmx(R"(<tileset source="x"/>)"), tmx(objects(instance_of("x"))),
                                     std::string(R"({"maps": [{"fileName": "x"}]})"),
                                     std::string(R"({"levels": [{"identifier": "A", "externalRelPath": "x"}]})"));
    for (const char* secret :
         {R"("hush")", "77777", "[77777e999]", "hush=1", R"({"hush": hush})", "<hush/>", "<hush></other>",
          R"({"type": "hush"})", R"({"tilewidth": "hush", "tileheight": 1})", R"({"object": {"x": "hush"}})",
          R"({"layers": [], "orientation": "hush"})", R"({"fieldInstances": "hush"})"}) {
        CHECK_THAT(error_of(parse(map, {{"maps/x", secret}})),
                   StartsWith("maps/x:1: ") && !ContainsSubstring("hush") && !ContainsSubstring("77777"));
    }
}

TEST_CASE("control characters are escaped in errors and reports") {
    const auto check = [](const std::string& message) {
        CHECK_THAT(message, ContainsSubstring(R"(\x1b)") && ContainsSubstring(R"(\x9b)") && ContainsSubstring("é"));
        CHECK(message.find_first_of("\x1b\x9b\r\x7f") == std::string::npos);
    };
    const std::string in_json = R"("\u001b[2J\u009b\r\u007fé")", raw = "\x1b[2J\xc2\x9b\r\x7fé";
    check(error_of(parse(tmj("", R"(, "source": )" + in_json))));
    check(error_of(parse(tmj("", R"(, "objectalignment": )" + in_json))));
    check(error_of(io::parse_scene(R"({"version": 1, )" + in_json + ": 0}")));
    check(error_of(io::parse_map("", std::u8string(raw.begin(), raw.end()))));
    check(error_of(io::read_file(std::u8string(raw.begin(), raw.end()))));
    const io::Map map = parse(tmj(R"({"type": "objectgroup", "name": )" + in_json + "}")).value();
    check(io::explain(map).value().text());
}

TEST_CASE("a reference reads neither a folder nor a device nor another machine") {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder.file("set.tsx"));
    const auto error = [&](const std::string& source) {
        std::ofstream(folder.file("a.tmx")) << tmx("<tileset source=\"" + source + "\"/>");
        return error_of(io::load_map(folder.file("a.tmx")));
    };
    CHECK_THAT(error("set.tsx"), ContainsSubstring("it is a folder"));
    CHECK_THAT(error(""), ContainsSubstring("must be the path of a file"));
#ifdef __unix__
    REQUIRE(mkfifo(folder.file("pipe.tsx").c_str(), 0600) == 0);
    CHECK_THAT(error("pipe.tsx"), ContainsSubstring("not a regular file"));
#endif
    CHECK_THAT(error_of(parse(tmx(R"(<tileset source="\\host\share\a.tsx"/>)"))),
               ContainsSubstring("a path on this machine"));
}

TEST_CASE("references that go round or too deep are refused, and a file is read once") {
    const Files cycle{{"maps/a.tsx", tileset(shaped_tile(0, instance_of("x/../b.tx")))},
                      {"maps/b.tx", R"(<template><tileset source="a.tsx"/><object/></template>)"}};
    CHECK_THAT(error_of(parse(tmx(objects(instance_of("b.tx"))), cycle)),
               ContainsSubstring("leads back to maps/b.tx, in a cycle"));
    CHECK_THAT(error_of(parse(tmx(objects(instance_of("a.tmx"))))), ContainsSubstring("in a cycle"));

    int reads = 0;
    const auto endless = [&](const std::string& /*path*/) -> Result<std::string> {
        ++reads;
        return "<template>" + instance_of("deeper/a.tx") + "</template>";
    };
    CHECK_THAT(error_of(io::parse_map(tmx(objects(instance_of("a.tx"))), "a.tmx", {.read = endless})),
               ContainsSubstring("Limits::reference_depth, which is 8"));
    CHECK(reads == 8);
    CHECK(io::load_map(fixture("cave.tmx")).value().files.size() == 3);
}

TEST_CASE("each limit refuses by its name") {
    const auto check = [](const Result<io::Map>& result, const std::string& name) {
        REQUIRE_THAT(error_of(result), ContainsSubstring("goes past Limits::" + name + ","));
        CHECK(result.error().code() == ErrorCode::LimitExceeded);
    };
    check(io::load_map(fixture("cave.tmx"), {.limits = {.bytes = 100}}), "bytes");
    check(io::load_map(fixture("cave.tmx"), {.limits = {.bytes = 1200}}), "bytes");
    check(io::load_map(fixture("cave.tmx"), {.limits = {.files = 2}}), "files");
    check(io::load_map(fixture("cave.tmx"), {.limits = {.values = 30}}), "values");
    check(io::load_map(fixture("keep.ldtk"), {.limits = {.values = 30}}), "values");
    check(io::load_map(fixture("keep.ldtk"), {.limits = {.cells = 10}}), "cells");
    check(parse(tmx(R"(<layer width="9999999" height="9999999"><data encoding="csv"/></layer>)")), "cells");
    check(parse(tmx(R"(<layer width="99" height="99"><data encoding="base64" compression="zlib"/></layer>)"), {},
                {.expanded_bytes = 9999}),
          "expanded_bytes");
    const io::Limits little{.expanded_bytes = 50'000};
    check(parse(tmx(repeated("<a/>", 1000)), {}, little), "expanded_bytes");
    check(parse(tmx("<a " + repeated("b='' ", 2000) + "/>"), {}, little), "expanded_bytes");
    check(parse(tmj("", R"(, "properties": {"a": [)" + repeated("0,", 1000) + "]}"), {}, little), "expanded_bytes");
    check(parse(repeated("[", 10'000)), "nesting");
    check(parse(tmx(repeated("<group>", 1000) + repeated("</group>", 1000))), "nesting");
    const Files heavy{
        {"maps/t.tx", "<template><object>" + property("a", repeated("x", 10'000)) + "</object></template>"}};
    check(parse(tmx(objects(repeated(instance_of("t.tx"), 100))), heavy, {.expanded_bytes = 500'000}),
          "expanded_bytes");
}

TEST_CASE("a damaged file gives an error or a world, and never anything else") {
    Rng random{2};
    int refused = 0, taken = 0;
    for (const char* name : {"cave.tmx", "keep.ldtk"}) {
        for (int trial = 0; trial < 150; ++trial) {
            const auto damaged = [&](const std::string& path) -> Result<std::string> {
                Result<std::string> text = io::read_file(path);
                if (!text || random.chance(0.5f)) return text;
                const std::size_t at = text->find_first_of(
                    "0123456789", static_cast<std::size_t>(random.integer(0, static_cast<int>(text->size()) - 1)));
                constexpr std::array spoilers{"0",   "-1",   "9999999", "1e-30",      "1e39",
                                              "nan", "null", "[]",      "4294967295", "\""};
                if (at != std::string::npos)
                    text->replace(at, 1, spoilers.at(static_cast<std::size_t>(random.integer(0, 9))));
                return text;
            };
            const Result<io::Map> map = io::load_map(fixture(name), {.read = damaged});
            World world;
            const bool added = map && io::add_map(world, *map);
            CHECK((added || world.bodies().empty()));
            ++(added ? taken : refused);
        }
    }
    CHECK((refused > 50 && taken > 50));
}
