#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <new>
#include <thread>
#include <utility>
#include <vector>

#include <rigid/engine/parallel/executor.hpp>
#include "support/counting_resource.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// Gives each job a thread, however few cores there are.
class Spawning final : public Scheduler {
public:
    void submit(const Job& job) noexcept override {
        if (threads_.size() == 32) threads_.clear();
        threads_.emplace_back(job);
        ++submitted;
    }
    int submitted = 0;

private:
    struct Joining {
        explicit Joining(const Job& job) : thread(job) {}
        Joining(const Joining&) = delete;
        Joining(Joining&&) = default;
        Joining& operator=(const Joining&) = delete;
        Joining& operator=(Joining&&) = delete;
        ~Joining() {
            if (thread.joinable()) thread.join();
        }
        std::thread thread;
    };
    std::vector<Joining> threads_;
};

class Awkward final : public Scheduler {
public:
    enum class Manner { Drops, RunsOnTheSpot, WaitsForIt };
    explicit Awkward(Manner manner) : manner_(manner) {}

    void submit(const Job& job) noexcept override {
        if (manner_ == Manner::RunsOnTheSpot) job();
        if (manner_ == Manner::WaitsForIt) std::thread{job}.join();
        kept.push_back(job);
    }
    std::vector<Job> kept;

private:
    Manner manner_;
};

/// Enough of every kind of work that each stage is shared.
World make_crowd(WorldDef def) {
    def.gravity = {0, -10};
    World world{def};
    const Body floor = world.add({.type = BodyType::Static});
    for (int i = -2; i < 420; ++i) floor.add(box(1, 1).moved({real(i), -0.5f}), {.one_way = {0, i < 20 ? 1.f : 0.f}});
    floor.add(box(30, 2).moved({50, 2}), {.sensor = true});
    world.add({.type = BodyType::Kinematic, .position = {100, 2}, .angular_velocity = 1}, box(3, 0.3f));

    Rng rng{5};
    for (int i = 0; i < 1260; ++i) {
        const Shape shape = i % 7 == 0 ? circle(0.45f) : box(0.99f, 0.9f);
        world.add({.position = {real(i / 3), 0.45f + 0.9f * real(i % 3)}}, shape,
                  {.restitution = i % 5 == 0 ? 0.4f : 0});
    }
    for (int i = 0; i < 200; ++i) {
        world.add(
            {.position = {2 * real(i), rng.uniform(4, 9)}, .velocity = {rng.uniform(-9, 9), -30}, .bullet = i % 9 == 0},
            circle(0.15f), {.density = 5});
    }
    for (int rope = 0; rope < 30; ++rope) {
        Body last = world.ground();
        for (int i = 0; i < 20; ++i) {
            const Vec2 from{12 * real(rope) + 0.5f * real(i), 15};
            const Body next =
                world.add({.position = from + Vec2{0.25f, 0}, .velocity = {0, -0.5f * real(i % 7)}}, box(0.5f, 0.1f));
            world.add_revolute_joint({.a = last, .b = next, .anchor = from},
                                     {.break_force = rope % 3 == 0 ? 3 : unlimited});
            last = next;
        }
    }
    return world;
}

/// The hash after each step, and the events in their order.
std::vector<std::uint64_t> history_of(World world, int steps) {
    std::vector<std::uint64_t> history;
    for (int step = 0; step < steps; ++step) {
        world.step();
        history.push_back(world.hash());
        const Events events = world.events();
        for (const View<Contact>& list : {events.contact_begin, events.contact_end, events.hit}) {
            for (const Contact contact : list) {
                history.insert(history.end(), {static_cast<std::uint64_t>(contact.collider_a.id()),
                                               static_cast<std::uint64_t>(contact.collider_b.id()),
                                               std::bit_cast<std::uint32_t>(contact.approach_speed)});
            }
        }
        for (const JointBreak& broken : events.joint_break)
            history.push_back(static_cast<std::uint64_t>(broken.joint.id()));
        for (const Body moved : events.moved) history.push_back(static_cast<std::uint64_t>(moved.id()));
    }
    return history;
}

}  // namespace

TEST_CASE("any number of threads gives the hashes and events of one") {
    const auto alone = history_of(make_crowd({}), 16);
    CountingResource memory;  // It is not safe from several threads at once.
    CHECK((history_of(make_crowd({.threads = 64, .memory = &memory}), 16) == alone));
    for (const int threads : {2, 5}) {
        Spawning scheduler;
        CAPTURE(threads);
        CHECK((history_of(make_crowd({.threads = threads, .memory = &memory, .scheduler = &scheduler}), 16) == alone));
        CHECK(scheduler.submitted >= threads - 1);
    }
    CHECK(memory.bytes_in_use() == 0);
}

TEST_CASE("a step ends, and the same, whatever a scheduler does with its jobs") {
    using enum Awkward::Manner;
    Awkward scheduler{GENERATE(Drops, RunsOnTheSpot, WaitsForIt)};
    CHECK((history_of(make_crowd({.threads = 3, .scheduler = &scheduler}), 3) == history_of(make_crowd({}), 3)));
    CHECK_FALSE(scheduler.kept.empty());
    for (const Scheduler::Job& job : scheduler.kept) job();  // The world has gone.
}

TEST_CASE("threads and scheduler may change between steps") {
    World changing = make_crowd({}), steady = make_crowd({});
    Spawning scheduler;
    for (int step = 0; step < 8; ++step) {
        changing.set_threads(1 + step % 3);
        changing.set_scheduler(step % 2 == 0 ? nullptr : &scheduler);
        changing.step();
        steady.step();
    }
    CHECK(changing.hash() == steady.hash());
    CHECK(changing.scheduler() == &scheduler);
    CHECK_THROWS_AS(changing.set_threads(0), Error);
    CHECK(changing.threads() == 2);
}

TEST_CASE("a small world calls for no help") {
    Spawning scheduler;
    World world{{.threads = 8, .scheduler = &scheduler}};
    add_floor(world);
    for (int i = 0; i < 200; ++i) add_crate(world, {real(i % 20), 0.5f + real(i / 20)});
    run(world, 10);
    CHECK(scheduler.submitted == 0);
}

TEST_CASE("hooks and listeners run on the stepping thread") {
    Spawning scheduler;
    World world = make_crowd({.threads = 3, .scheduler = &scheduler});
    std::atomic<int> calls = 0, strays = 0;
    const auto note = [&, stepper = std::this_thread::get_id()] {
        ++calls;
        if (std::this_thread::get_id() != stepper) ++strays;
        return true;
    };
    world.set_pair_filter([&](Collider, Collider) { return note(); });
    world.set_pre_solve([&](PreSolve&) { note(); });
    world.set_friction_combine([&](Collider, Collider) { return note() ? 0.5f : 0.f; });
    world.on_contact_begin([&](const Contact&) { note(); });
    run(world, 6);
    CHECK(calls > 1000);
    CHECK(strays == 0);
}

TEST_CASE("every item is worked on once, and a failure in any part reaches the caller") {
    Spawning scheduler;
    detail::Executor executor;
    executor.configure(4, &scheduler);
    const detail::Executor::ParallelScope shift{executor, 4};
    std::vector<int> visits(1001);
    const auto visit = [&](detail::Share share) {
        for (detail::Index i = share.begin; i < share.end; ++i) ++visits[i];
    };
    for (int round = 0; round < 50; ++round) {
        executor.split(1001, 10, visit);
        executor.deal(1001, 7, visit);
        const auto fail = [&](detail::Share share) {
            if (static_cast<int>(share.part) == round % 4) throw std::bad_alloc();
        };
        CHECK_THROWS_AS(executor.split(1001, 10, fail), std::bad_alloc);
    }
    CHECK(std::count(visits.begin(), visits.end(), 100) == 1001);
}

TEST_CASE("queries from several threads at once find what one finds") {
    World world = make_crowd({});
    run(world, 2);
    const auto walk = [&world = std::as_const(world)] {
        std::vector<std::uint64_t> found{world.touches().size(), world.hash()};
        for (int i = 0; i < 100; ++i) {
            const Vec2 above{4 * real(i), 20};
            for (const RayHit& hit : world.raycast_all(above, above + Vec2{3, -25}))
                found.push_back(static_cast<std::uint64_t>(hit.collider.id()));
            found.push_back(
                static_cast<std::uint64_t>(world.shape_cast(circle(0.3f), {above}, {0, -25}).value().body.id()));
            found.push_back(
                world.query_aabb({above - Vec2{2, 20}, above}, {.accept = [](Collider) { return true; }}).size());
        }
        return found;
    };
    std::vector<std::uint64_t> first, second;
    std::thread one{[&] { first = walk(); }}, other{[&] { second = walk(); }};
    one.join();
    other.join();
    CHECK((first == walk()));
    CHECK((second == first));
}

TEST_CASE("separate worlds step on separate threads") {
    std::vector<std::uint64_t> first, second;
    std::thread one{[&] { first = history_of(make_crowd({.threads = 2}), 4); }};
    std::thread other{[&] { second = history_of(make_crowd({}), 4); }};
    one.join();
    other.join();
    CHECK((first == second));
}
