#include <rigid/binder.hpp>
#include <rigid/presets.hpp>

#include <vector>

#include "robustness/fail_each.hpp"

using namespace rigid;
using namespace rigid::presets;
using namespace testing;

namespace {

TEST_CASE("whichever allocation of a preset fails, nothing leaks, and the world is without it or can be restored") {
    const int kind = GENERATE(range(0, 5));
    const auto add = [&](World& world) {
        if (kind == 0) add_ragdoll(world, {});
        if (kind == 1) add_car(world, {});
        if (kind == 2) add_rope(world, {.from = {0, 0}, .links = 3, .name = "a name that is long enough to allocate"});
        if (kind == 3) add_blob(world, {.segments = 12});
        if (kind == 4) presets::add_pyramid(world, {.rows = 2});
    };
    Snapshot start;
    World expected;
    expected.save(start);
    add(expected);
    const std::size_t allocations = fail_each([&](std::size_t successes, bool& sound) {
        World world;
        const bool failed = runs_out_after(successes, [&] { add(world); });
        if (failed && !world.damaged()) sound = world.bodies().empty() && world.validate().empty();
        world.restore(start);
        add(world);
        sound = sound && world.hash() == expected.hash();
        return failed;
    });
    CHECK(allocations > 5);
}

TEST_CASE("whichever allocation of a binder fails, nothing leaks and its books are in order") {
    const std::size_t allocations = fail_each([](std::size_t successes, bool& sound) {
        World world;
        const Body body = world.add({});
        std::optional<Binder<std::vector<int>>> binder;
        std::vector<BindingId> ids;
        ids.reserve(20);
        const bool failed = runs_out_after(successes, [&] {
            binder.emplace(world, [](const std::vector<int>&, Pose) {});
            for (int i = 0; i < 20; ++i) ids.push_back(binder->bind(body, {i}));
        });
        if (!binder) return failed;
        sound = binder->size() == ids.size();
        const auto unbind_all = [&] {
            for (const BindingId id : ids) binder->unbind(id);
        };
        sound = sound && !runs_out_after(0, unbind_all) && binder->size() == 0;
        return failed;
    });
    CHECK(allocations > 40);
}

}  // namespace
