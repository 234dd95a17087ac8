#include <rigid/detail/bytes.hpp>

#include <fstream>
#include <iterator>
#include <set>
#include <vector>

#include "snapshots/playground.hpp"

using namespace rigid;
using namespace testing;

namespace {

using Bytes = std::vector<std::byte>;

Bytes bytes_of(const World& world, Snapshot::Caches caches = Snapshot::Caches::Keep) {
    Snapshot saved;
    world.save(saved);
    return saved.to_bytes(caches);
}

World world_from(const Bytes& bytes, Snapshot::Caches caches = Snapshot::Caches::Keep) {
    World world;
    world.restore(Snapshot::from_bytes(bytes, caches).value());
    return world;
}

Bytes stored(const std::string& name) {
    std::ifstream file{RIGID_TESTS_DIR "/snapshots/" + name, std::ios::binary};
    Bytes bytes;
    for (char letter = 0; file.get(letter);) bytes.push_back(static_cast<std::byte>(letter));
    return bytes;
}

World played(int frames) {
    World world = make_playground();
    for (int frame = 0; frame < frames; ++frame) {
        world.step();
        edit_at_random(world, static_cast<std::uint64_t>(frame));
    }
    return world;
}

void reseal(Bytes& bytes) {
    bytes.resize(bytes.size() - 4);
    const std::uint32_t sum = detail::checksum(bytes);
    for (int shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<std::byte>(sum >> shift));
}

}  // namespace

TEST_CASE("without its caches a save has the same bodies, ids and inputs") {
    World world = played(GENERATE(0, 90, 170));
    World opened = world_from(bytes_of(world, Snapshot::Caches::Drop));
    REQUIRE(opened.bodies().size() == world.bodies().size());
    for (const Body body : world.bodies()) {
        const Body twin = opened.body(body.id());
        CHECK(twin.pose() == body.pose());
        CHECK(twin.velocity() == body.velocity());
        CHECK(twin.awake() == body.awake());
        CHECK(twin.mass_data() == body.mass_data());
        CHECK(twin.user_data() == body.user_data());
        CHECK(twin.colliders().size() == body.colliders().size());
        CHECK(twin.joints().size() == body.joints().size());
    }
    for (const Collider collider : world.query_aabb({{-30, -30}, {30, 30}}))
        CHECK(distance(opened.collider(collider.id()).bounds().max, collider.bounds().max) < 1e-5f);
    CHECK(opened.tile_bodies().front().grid() == world.tile_bodies().front().grid());
    CHECK(opened.add({}, circle(1)).collider().id() == world.add({}, circle(1)).collider().id());
}

TEST_CASE("without its caches a stack stands on, sleepers sleep on, and each begin still gets one end") {
    World world{on_earth};
    add_floor(world);
    const Body sleeper = add_crate(world, {9, 0.5f}), leaver = add_crate(world, {-9, 0.5f});
    run(world, 60);
    const Body top = add_tower(world, 5).back();
    run(world, 20);
    leaver.teleport({-9, 5}, 0);
    top.apply_force({0, 1});

    World opened = world_from(bytes_of(world), Snapshot::Caches::Drop);
    opened.step();
    CHECK(opened.events().contact_begin.empty());
    REQUIRE(opened.events().contact_end.size() == 1);
    CHECK(opened.events().contact_end[0].involves(opened.body(leaver.id())));
    CHECK_FALSE(opened.body(sleeper.id()).awake());
    run(opened, 120);
    CHECK(distance(opened.body(top.id()).position(), {0, 4.5f}) < 0.04f);
}

TEST_CASE("the save of format version 1 opens, with its caches and without") {
    World world = world_from(stored("version_1.bin"), GENERATE(Snapshot::Caches::Keep, Snapshot::Caches::Drop));

    // It is the playground after 100 steps, and then a crate with a joint of each kind was added.
    CHECK(world.step_count() == 100);
    CHECK(world.gravity() == Vec2{0, -10});
    CHECK(world.find("lift").user_data() == 7);
    CHECK(world.find("lift").type() == BodyType::Kinematic);
    CHECK(world.find("pond").collider().effect() == AreaEffect{Water{}});
    CHECK(world.tile_bodies().front().grid() == make_playground().tile_bodies().front().grid());
    const Body hub = world.find("hub"), apex = world.bodies()[14];
    CHECK(hub.pose() == Pose{{-15, 20}, 7});
    CHECK(hub.mass_data() == MassData{3, {0.1f, 0}, 1});
    std::set<JointKind> kinds;
    for (const Joint joint : hub.joints()) kinds.insert(joint.kind());
    CHECK(kinds.size() == 9);
    CHECK_FALSE(apex.awake());
    world.remove(hub);
    apex.wake();
    run(world, 30);
    CHECK(distance(apex.position(), {0, 3.5f}) < 0.04f);
}

TEST_CASE("bytes that are cut, damaged, foreign or of a newer format are refused with a reason") {
    Bytes bytes = bytes_of(played(5));
    const auto reason = [](std::span<const std::byte> data) {
        const Result<Snapshot> opened = Snapshot::from_bytes(data);
        return !opened && opened.error().code() == ErrorCode::BadData ? std::string(opened.error().what()) : "";
    };
    for (std::size_t at = 0; at < bytes.size(); at += at < 64 ? 1 : 211) {
        CAPTURE(at);
        CHECK_THAT(reason(std::span{bytes}.first(at)), StartsWith("Snapshot::from_bytes: "));
        bytes[at] ^= std::byte{16};
        CHECK_THAT(reason(bytes), StartsWith("Snapshot::from_bytes: "));
        bytes[at] ^= std::byte{16};
    }
    bytes[8] = std::byte{3};
    reseal(bytes);
    CHECK_THAT(reason(bytes), ContainsSubstring("version 3"));
}

TEST_CASE("bytes that are wrong under a right checksum are refused, or make a world that works") {
    const Bytes sound = bytes_of(played(40));
    Rng rng{11};
    int refused = 0, accepted = 0;
    for (int attempt = 0; attempt < 400; ++attempt) {
        Bytes bytes = sound;
        std::byte& victim = bytes[static_cast<std::size_t>(rng.uniform(0, static_cast<float>(bytes.size() - 5)))];
        victim = attempt % 2 == 0 ? static_cast<std::byte>(rng.uniform(0, 255.9f)) : victim ^ std::byte{1};
        reseal(bytes);
        const Result<Snapshot> opened =
            Snapshot::from_bytes(bytes, attempt % 8 == 0 ? Snapshot::Caches::Drop : Snapshot::Caches::Keep);
        ++(opened ? accepted : refused);
        if (!opened) continue;
        World world;
        world.restore(*opened);
        run(world, 2);
        for (const Body body : world.bodies()) world.remove(body);
        world.step();
        REQUIRE(world.stats().pairs == 0);
    }
    CHECK(refused > 40);
    CHECK(accepted > 40);
}

TEST_CASE("the bytes of a world with a pair filter open") {
    World world{on_earth};
    world.set_pair_filter([](Collider, Collider) { return false; });
    add_crate(world, {});
    add_crate(world, {0.5f, 0});
    world.step();
    Snapshot saved;
    world.save(saved);
    const std::uint64_t hash = world.hash();
    world.step();
    world.restore(Snapshot::from_bytes(saved.to_bytes()).value());
    CHECK(world.hash() == hash);
}

TEST_CASE("saves of a pixel world open with their meaning, in each format version") {
    const int version = GENERATE(1, 2);
    World world = world_from(stored("pixels_" + std::to_string(version) + ".bin"), Snapshot::Caches::Drop);

    // 50 units a metre. A knot without colliders, a default wind, and a motor joint that holds a velocity.
    const Body knot = world.find("knot");
    CHECK(knot.mass() == 2500);
    CHECK(world.find("wind").collider().effect() ==
          AreaEffect{Wind{{30, 0}, version == 1 ? std::optional{1.f} : std::nullopt}});
    CHECK(world.joints().front().as<MotorJoint>().velocity() == Vec2{7, 8});
    // Then a force of 2500 × 240 on the knot, for a frame of a quarter step, which version 1 lost.
    world.step();
    CHECK(knot.velocity().x == about(version == 1 ? 0 : 1, 1e-5));
}

TEST_CASE("a pair filter has its say in the world that a snapshot is restored into") {
    const bool filtered_at_save = GENERATE(true, false), through_bytes = GENERATE(true, false);
    const auto refuse_all = [](Collider, Collider) { return false; };
    World source{on_earth}, world;
    (filtered_at_save ? source : world).set_pair_filter(refuse_all);
    add_floor(source);
    const BodyId crate = add_crate(source, {0, 0.5f}).id();
    source.step();
    Snapshot saved;
    source.save(saved);
    world.restore(through_bytes ? Snapshot::from_bytes(saved.to_bytes()).value() : saved);
    CHECK(world.validate().empty());
    run(world, 60);
    CHECK(world.validate().empty());
    CHECK((world.body(crate).position().y > 0.45f) == filtered_at_save);
}

TEST_CASE("a world whose filter has judged only the pairs of an edit since a restore goes through bytes") {
    World plain{on_earth}, world;
    add_floor(plain);
    world.set_pair_filter([](Collider, Collider) { return false; });
    world.restore(Snapshot::from_bytes(bytes_of(plain)).value());
    const Body crate = add_crate(world, {0, 0.5f});
    crate.collider().refilter();
    World copy = world_from(bytes_of(world));
    run(copy, 30);
    CHECK(copy.body(crate.id()).position().y > 0.45f);
}

TEST_CASE("bytes that lack a pair are refused") {
    World parted{on_earth};
    add_floor(parted);
    const Collider collider = add_crate(parted, {0, 0.5f}, {.filter = {.mask = 0}}).collider();
    parted.step();
    const Bytes without_pair = bytes_of(parted);
    collider.set_filter({});
    const Bytes with_pair = bytes_of(parted);

    using detail::Envelope;
    const Envelope::Signature signature{'r', 'i', 'g', 'i', 'd', '\r', '\n', 'W'};
    Envelope mixed = Envelope::open(with_pair, signature, 2).value();
    mixed.caches = Envelope::open(without_pair, signature, 2)->caches;
    CHECK_THAT(Snapshot::from_bytes(mixed.seal(signature)).error().what(), ContainsSubstring("have a pair with each"));
}
