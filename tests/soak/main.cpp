// rigid-soak: at full length, what the tests only sample. ./dev soak runs it under ASan and UBSan.
#include <fmt/format.h>

#include <cstdio>
#include <cxxopts.hpp>
#include <exception>

#include "soak/churn.hpp"
#include "soak/extremes.hpp"
#include "soak/random_play.hpp"
#include "soak/reference.hpp"
#include "support/failing_heap.hpp"

namespace {

void call_at_random(std::int64_t calls, std::uint64_t first_seed) {
    constexpr int calls_in_a_world = 2000;
    soak::Tally tally;
    for (std::uint64_t seed = first_seed; tally.calls < calls && tally.fault.empty(); ++seed)
        soak::play_at_random(seed, calls_in_a_world, tally);
    soak::expect(tally.fault.empty(), tally.fault);
    fmt::print(
        "{} random calls, and {} from listeners: {} steps, {} begins, {} broken joints, {} runaways, {} restores\n",
        tally.calls, tally.calls_from_listeners, tally.steps, tally.begins, tally.breaks, tally.runaways,
        tally.restores);
}

void play_extremes() {
    for (const soak::Extreme& scene : soak::extremes()) {
        fmt::print("{}\n", scene.name);
        std::fflush(stdout);
        scene.play(1);
    }
}

/// Arrays keep the room of their fullest moment, so the first part is given to finding that.
void churn_for_an_hour() {
    constexpr int parts = 6, steps_in_a_minute = 3600;
    const std::ptrdiff_t before = testing::heap_bytes_in_use();
    soak::Churn churn;
    std::ptrdiff_t first = 0;
    for (int part = 1; part <= parts; ++part) {
        churn.play(60 / parts * steps_in_a_minute);
        const std::ptrdiff_t bytes = testing::heap_bytes_in_use() - before;
        fmt::print("{} minutes of churn: {} bytes in use\n", part * 60 / parts, bytes);
        if (part == 1) first = bytes;
        soak::expect(bytes <= first + first / 10, "memory stays flat");
    }
}

}  // namespace

int main(int count, char** arguments) try {
    cxxopts::Options options{"rigid-soak", "Random calls against a model, extreme scenes, and an hour of churn"};
    options.add_options()("calls", "How many random calls", cxxopts::value<std::int64_t>()->default_value("1000000"))(
        "seed", "Of the first world", cxxopts::value<std::uint64_t>()->default_value("1"))(
        "only-calls", "Leave out the scenes and the churn")("h,help", "Show this");
    const cxxopts::ParseResult given = options.parse(count, arguments);
    if (given.count("help") > 0 || !given.unmatched().empty()) {
        fmt::print("{}", options.help());
        return given.unmatched().empty() ? 0 : 2;
    }
    call_at_random(given["calls"].as<std::int64_t>(), given["seed"].as<std::uint64_t>());
    if (given.count("only-calls") == 0) {
        play_extremes();
        churn_for_an_hour();
    }
    fmt::print("clean\n");
    return 0;
} catch (const std::exception& fault) {
    std::fprintf(stderr, "rigid-soak: %s\n", fault.what());
    return 1;
}
