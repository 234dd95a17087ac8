#include <rigid/rigid.hpp>
#include <rigid/svg.hpp>

#include <array>
#include <limits>
#include <locale>
#include <string>

#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

using namespace rigid;

namespace {

constexpr Color red{255, 0, 16};

/// Ten pixels to a unit.
SvgDraw framed(bool y_down = false) {
    SvgDraw picture({.size = 100, .y_axis = y_down ? YAxis::Down : YAxis::Up});
    picture.options.view = Aabb{{0, 0}, {10, 5}};
    return picture;
}

std::string label_of(const std::string& text) {
    SvgDraw picture;
    picture.text({}, text, red);
    const std::string document = picture.document();
    const std::size_t start = document.find('>', document.find("<text")) + 1;
    return document.substr(start, document.find("</text>") - start);
}

struct DecimalComma : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
    [[nodiscard]] std::string do_grouping() const override { return "\1"; }
};

}  // namespace

TEST_CASE("an SVG maps its view to pixels, with y up or down") {
    const bool y_down = GENERATE(false, true);
    SvgDraw picture = framed(y_down);
    picture.circle({{2, 1}, {0, 1}}, 0.5f, red);
    const std::string document = picture.document();
    CHECK_THAT(document, ContainsSubstring(R"(width="100" height="50" viewBox="0 0 100 50")"));
    CHECK_THAT(document, ContainsSubstring(y_down ? R"(cx="20" cy="10" r="5" fill="#ff0010")"
                                                  : R"(cx="20" cy="40" r="5" fill="#ff0010")"));
    CHECK_THAT(document, ContainsSubstring(y_down ? R"(x2="20" y2="15")" : R"(x2="20" y2="35")"));
}

TEST_CASE("an SVG turns a polygon by its transform and grows it by its radius") {
    SvgDraw picture = framed(true);
    picture.polygon({{5, 1}, {0, 1}}, std::array{Vec2{0, 0}, Vec2{2, 0}, Vec2{0, 3}}, 1, true, red);
    CHECK_THAT(picture.document(), ContainsSubstring(R"(points="50,10 50,30 20,10")"));
    // The edge, 1.5 pixels wide, straddles the surface.
    CHECK_THAT(picture.document(),
               ContainsSubstring(R"(stroke-width="21.5")") && ContainsSubstring(R"(stroke-width="18.5")"));
}

TEST_CASE("an SVG without a view fits what was drawn, with a margin") {
    SvgDraw picture({.size = 340});
    picture.circle({{1004, -50}, {}}, 4, red);
    picture.line({1000, -50}, {1032, -50}, red);
    CHECK_THAT(picture.document(), ContainsSubstring(R"(viewBox="0 0 340 100")"));
    CHECK_THAT(picture.document(), ContainsSubstring(R"(x1="10" y1="50" x2="330" y2="50")"));
}

TEST_CASE("an SVG of nothing or of one dot still has a size") {
    SvgDraw picture({.size = 100});
    CHECK_THAT(picture.document(), ContainsSubstring(R"(viewBox="0 0 100 100")"));
    picture.point({3, 4}, red);
    CHECK_THAT(picture.document(), ContainsSubstring(R"(cx="50" cy="50")"));
    picture.clear();
    CHECK_THAT(picture.document(), !ContainsSubstring("<circle"));
}

TEST_CASE("an SVG leaves out what is not finite") {
    SvgDraw picture;
    picture.line({0, 0}, {1, 1}, red);
    const std::string before = picture.document();
    picture.point({std::numeric_limits<float>::quiet_NaN(), 0}, red);
    picture.circle({}, std::numeric_limits<float>::infinity(), red);
    picture.polygon({}, {}, 0, true, red);
    CHECK(picture.document() == before);
}

TEST_CASE("an SVG shows alpha as opacity") {
    SvgDraw picture;
    picture.point({}, {0, 0, 0, 51});
    CHECK_THAT(picture.document(), ContainsSubstring(R"(<g opacity="0.2"><circle)"));
}

TEST_CASE("an SVG's numbers ignore the locale") {
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
    SvgDraw picture = framed(true);
    picture.line({-0.005f, 123.456f}, {0.15f, -0.0001f}, red);
    const std::string document = picture.document();
    std::locale::global(before);
    CHECK_THAT(document, ContainsSubstring(R"(x1="-0.05" y1="1234.56" x2="1.5" y2="0")"));
}

TEST_CASE("an SVG's text is well-formed XML whatever a name holds") {
    CHECK(label_of("<b>&") == "&lt;b&gt;&amp;");
    CHECK(label_of("\xc3\xa9 \xe2\x82\xac \xf0\x9f\x8d\x89") == "\xc3\xa9 \xe2\x82\xac \xf0\x9f\x8d\x89");
    CHECK(label_of(std::string("a\0\x1b", 3)) == "a??");
    CHECK(label_of("caf\xe9 \xe2\x82") == "caf? ??");
    CHECK(label_of("\xed\xa0\x80 \xe0\x80\x80") == "??? ???");
}

TEST_CASE("an SVG is saved whole, or says why not") {
    const ScratchFolder folder;
    SvgDraw picture;
    picture.point({}, red);
    picture.save(folder.file("dot.svg"));
    CHECK(folder.read("dot.svg") == picture.document());

    const std::string nowhere = folder.file("missing/dot.svg");
    CHECK_THROWS_WITH(picture.save(nowhere), ContainsSubstring(nowhere) && ContainsSubstring("No such file"));
}

TEST_CASE("an SVG refuses a size or a view without area") {
    CHECK_THROWS_WITH(SvgDraw({.size = 0}), ContainsSubstring("size is 0"));
    SvgDraw picture;
    picture.options.view = Aabb{{0, 0}, {1, 0}};
    CHECK_THROWS_WITH(picture.document(), ContainsSubstring("options.view"));
}

TEST_CASE("a world draws its bodies and their names into an SVG") {
    World world;
    world.add({.position = {2, 1}, .name = "R&D"}, circle(0.5f));
    SvgDraw picture = framed();
    picture.options.names = true;
    world.draw(picture);
    CHECK_THAT(picture.document(), ContainsSubstring(R"(cx="20" cy="40" r="5")") && ContainsSubstring(">R&amp;D<"));
}
