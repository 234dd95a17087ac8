#include <rigid/detail/bytes.hpp>

#include "arcade/playground.hpp"
#include "support/catch.hpp"

#include <cstddef>

using namespace rigid;
using namespace playground;

namespace {

using Bytes = std::vector<std::byte>;

/// What version_1.inc holds. That file must never be written again.
PhysicsWorld keepsake() {
    PhysicsWorld world{{.gravity = {0, 1600}, .hz = 50, .bounds = Aabb{{0, -200}, {192, 64}}}};
    const TileKind arch{.shapes = {polygon({{0, 0}, {16, 8}, {32, 0}, {32, 32}, {0, 32}}), circle(4).moved({16, 0}),
                                   chain({{0, -9}, {9, -9}, {12, -14}}).moved({1, 0}, 0.25f)},
                        .friction = 0.1f,
                        .user_data = 77};
    world.add_tile_map(TileMap::from_rows({"..-./a", "######"}, {32, 32}, {{'a', arch}}));
    world.remove(world.add({.radius = 1}));
    world.add({.position = {16, 22}, .size = {20, 20}, .mass = 3, .user_data = 42});
    world.add({.position = {16, 4}, .radius = 8, .filter = {.category = 5, .group = -2}});
    world.add(
        {.type = BodyType::Kinematic, .position = {100, -100}, .size = {40, 8}, .velocity = {10, 0}, .one_way = true});
    world.remove(world.add({.radius = 1}));
    steps(world, 10);
    return world;
}

Bytes bytes_of(const PhysicsWorld& world) {
    ArcadeSnapshot snapshot;
    world.save(snapshot);
    return snapshot.to_bytes();
}

std::string complaint(const Bytes& bytes) {
    const Result<ArcadeSnapshot> opened = ArcadeSnapshot::from_bytes(bytes);
    return !opened && opened.error().code() == ErrorCode::BadData ? opened.error().what() : "";
}

void reseal(Bytes& bytes) {
    bytes.resize(bytes.size() - 4);
    detail::ByteWriter out;
    out.append(bytes);
    out.write(detail::checksum(bytes));
    bytes = out.take();
}

TEST_CASE("bytes are little-endian, and their checksum is CRC-32") {
    detail::ByteWriter out;
    out.write(std::uint16_t{0x0102}, 1.f);
    CHECK(out.take() == Bytes{std::byte{2}, std::byte{1}, {}, {}, std::byte{0x80}, std::byte{0x3f}});
    CHECK(detail::checksum(std::as_bytes(std::span(std::string_view{"123456789"}))) == 0xcbf4'3926U);
}

TEST_CASE("an arcade snapshot of version 1 opens, with its caches, without them, and as another release's") {
    const std::vector<unsigned char> file{
#include "arcade/version_1.inc"
    };
    const std::span<const std::byte> content = std::as_bytes(std::span(file));
    Bytes bytes(content.begin(), content.end());
    const int way = GENERATE(0, 1, 2);
    if (way == 2) {
        bytes[20] = std::byte{'x'};  // The first letter of the release.
        reseal(bytes);
    }
    ArcadeSnapshot snapshot = ArcadeSnapshot::from_bytes(bytes).value();
    if (way == 1) {
        const Bytes lasting = snapshot.to_bytes(ArcadeSnapshot::Caches::Drop);
        CHECK(lasting.size() < bytes.size());
        snapshot = ArcadeSnapshot::from_bytes(lasting).value();
        CHECK(snapshot.to_bytes() == ArcadeSnapshot::from_bytes(bytes, ArcadeSnapshot::Caches::Drop)->to_bytes());
    }
    PhysicsWorld world, expected = keepsake();
    world.restore(snapshot);
    if (way != 0) CHECK_FALSE(world.bodies()[0].ground());
    CHECK((world.hz() == 50 && world.step_count() == 10 && world.bounds() == expected.bounds()));
    CHECK(world.tile_layers()[0].map() == expected.tile_layers()[0].map());
    for (const ArcadeBody body : expected.bodies()) CHECK(world.body(body.id()).def() == body.def());
    CHECK(world.add({.position = {60, -50}, .radius = 1}).id() ==
          expected.add({.position = {60, -50}, .radius = 1}).id());
    steps(world, 30);
    steps(expected, 30);
    CHECK(world.dump() == expected.dump());
}

TEST_CASE("arcade bytes that are newer, cut, lengthened or damaged are refused with a message") {
    const Bytes good = bytes_of(keepsake());
    Bytes newer = good, longer = good;
    newer[8] = std::byte{2};
    longer.emplace_back();
    CHECK(complaint(newer) == "ArcadeSnapshot::from_bytes: its format is version 2, and this release reads up to 1");
    CHECK_THAT(complaint(longer), EndsWith("bytes after the end"));
    for (std::size_t i = 0; i < good.size(); ++i) {
        Bytes damaged = good;
        damaged[i] ^= std::byte{0x10};
        REQUIRE_FALSE(complaint(damaged).empty());
        REQUIRE_THAT(complaint({good.begin(), good.begin() + static_cast<std::ptrdiff_t>(i)}), EndsWith("cut short"));
    }
}

TEST_CASE("arcade bytes that are damaged under a right checksum are refused, or give a sound world") {
    const Bytes good = bytes_of(keepsake());
    int refused = 0, opened = 0;
    Rng rng{1};
    for (std::size_t i = 0; i + 4 < good.size(); ++i) {
        Bytes bytes = good;
        bytes[i] = static_cast<std::byte>(rng.bits());
        reseal(bytes);
        const Result<ArcadeSnapshot> snapshot = ArcadeSnapshot::from_bytes(bytes);
        ++(snapshot ? opened : refused);
        if (!snapshot) continue;
        PhysicsWorld world;
        world.restore(*snapshot);
        CAPTURE(i);
        REQUIRE(world.validate() == std::vector<std::string>{});  // NOLINT(*-size-empty): a failure shows it.
        world.add({.radius = 3});
        for (const ArcadeBody body : world.bodies()) body.kick({50, 0});
        steps(world, 3);
        REQUIRE(world.validate() == std::vector<std::string>{});  // NOLINT(*-size-empty): a failure shows it.
        REQUIRE(complaint(bytes_of(world)).empty());
    }
    CHECK((refused > 200 && opened > 200));
}

TEST_CASE("arcade bytes in which a slot is neither in use nor free are refused") {
    PhysicsWorld world;
    world.remove(world.add({.radius = 1}));
    const detail::Envelope::Signature signature{'r', 'i', 'g', 'i', 'd', 'A', 'R', 'C'};
    const Bytes good = bytes_of(world);
    detail::Envelope parts = detail::Envelope::open(good, signature, 1).value();
    // It ends with a list of one free slot, and one of no layers.
    detail::ByteWriter edited;
    edited.append(parts.persistent.first(parts.persistent.size() - 12));
    edited.count(0), edited.count(0);
    parts.persistent = edited.bytes();
    CHECK_THAT(complaint(parts.seal(signature)), EndsWith("a slot is neither in use nor free"));
}

TEST_CASE("saving into an arcade snapshot leaves its copies alone, and a restore keeps the world's cell_size") {
    PhysicsWorld world = keepsake(), peer{{.cell_size = 7}};
    ArcadeSnapshot snapshot;
    world.save(snapshot);
    const ArcadeSnapshot copy = snapshot;
    world.step();
    world.save(snapshot);
    peer.restore(copy);
    CHECK((peer.hash() == keepsake().hash() && peer.cell_size() == 7));
}

TEST_CASE("an arcade snapshot shares its tile maps, is untouched by later edits, and revives handles") {
    PhysicsWorld world = keepsake();
    const TileLayer layer = world.tile_layers()[0];
    const ArcadeBody kept = world.bodies()[0];
    const auto* const cells = rigid::detail::chunks_of(layer.map().grid()).find(0, 0);
    ArcadeSnapshot snapshot;
    world.save(snapshot);
    layer.set(0, 1, Tile::Empty);
    world.clear();
    world.restore(snapshot);
    CHECK(rigid::detail::chunks_of(layer.map().grid()).find(0, 0) == cells);
    CHECK(layer.at(0, 1) == Tile::Solid);
    CHECK(kept.user_data() == 42);
    CHECK(snapshot.size() > 4 * sizeof(ArcadeBodyDef));

    const Connection listening = world.scoped(kept.on_moved([](ArcadeBody) {}));
    PhysicsWorld{}.save(snapshot);
    world.restore(snapshot);
    CHECK((!kept && !layer && !listening.connected() && world.hash() == PhysicsWorld{}.hash()));
}

TEST_CASE("first_difference names the arcade body or tile, and the field, and the hash sees the same") {
    const PhysicsWorld a = keepsake();
    const auto after = [&](auto edit) {
        PhysicsWorld b = keepsake();
        edit(b);
        CHECK((a.hash() != b.hash()) == first_difference(a, b).has_value());
        return first_difference(a, b).value_or(ArcadeDifference{.message = "none"}).message;
    };
    CHECK(after([](PhysicsWorld& b) { b.set_cell_size(5); }) == "none");
    CHECK(after([](PhysicsWorld& b) { b.bodies()[0].set_user_data(1); }) == "none");
    CHECK(after([](PhysicsWorld& b) { b.bodies()[0].set_mass(4); }) == "body 1.1: mass is 3 in a and 4 in b");
    CHECK(after([](PhysicsWorld& b) { b.bodies()[1].kick({0, 2}); }) == "body 2: velocity.y is 0 in a and 2 in b");
    CHECK(after([](PhysicsWorld& b) { b.remove(b.bodies()[2]); }) == "body 3: alive is true in a and false in b");
    CHECK(after([](PhysicsWorld& b) { b.step(); }) == "world: step_count is 10 in a and 11 in b");
    CHECK(after([](PhysicsWorld& b) { b.tile_layers()[0].set(5, 1, Tile::Empty); }) ==
          "layer 1: the tile at column 5, row 1 is 1 in a and 0 in b");
    CHECK(after([](PhysicsWorld& b) { b.tile_layers()[0].set(1, 0, Tile::OneWay); }) ==
          "layer 1: the tile at column 1, row 0 is 0 in a and 2 in b");

    const PhysicsWorld b = keepsake();
    b.tile_layers()[0].set(1, 0, Tile::OneWay);
    CHECK((first_difference(a, b)->layer == a.tile_layers()[0].id() && first_difference(a, b)->cell == TileCell{1, 0}));
    b.bodies()[1].set_bounce(1);
    CHECK((first_difference(a, b)->body == a.bodies()[1].id() && first_difference(a, b)->field == "bounce"));
}

TEST_CASE("an arcade game gives the same hash with every compiler and platform") {
    Mayhem game{1, 32};
    Rng rng{1};
    for (int step = 0; step < 200; ++step) game.play(rng, true);
    CHECK(game.world.hash() == 0x594135d6e36c4f20U);
}

}  // namespace
