// Plays every scene with each instruction set and way of threading, and compares the results with pinned.inc.
//
//   rigid-determinism [SIMD...]  also requires that exactly these instruction sets are supported
//   rigid-determinism --pin      prints a new pinned.inc, if all ways of playing agree
#include <rigid/scheduler.hpp>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <optional>

#include "lanes_check.hpp"
#include "scene.hpp"

using namespace determinism;
using rigid::Simd;

namespace {

constexpr std::array scenes{
    WorldScene{"shapes", 120, {}, build_shapes},
    WorldScene{"joints", 80, {}, build_joints},
    WorldScene{"chains", 60, {}, build_chains},
    WorldScene{"bullets", 60, {}, build_bullets},
    WorldScene{"areas", 100, {}, build_areas},
    WorldScene{"tiles", 80, {.gravity = {0, 1200}, .units_per_meter = 50}, build_tiles},
    WorldScene{"edits", 108, {}, build_edits},
    WorldScene{"crowd", 12, {}, build_crowd},
    WorldScene{"drum", 80, {}, build_drum},
    WorldScene{"presets", 80, {}, build_presets},
    WorldScene{"characters", 150, {.gravity = {0, -25}}, build_characters},
    WorldScene{"ballistics", 80, {}, build_ballistics},
};

struct Pin {
    std::string_view scene;
    Outcome outcome;
};

std::optional<Outcome> pinned(std::string_view scene) {
    const std::vector<Pin> pins{
#include "pinned.inc"
    };
    const auto found = std::find_if(pins.begin(), pins.end(), [&](const Pin& pin) { return pin.scene == scene; });
    return found == pins.end() ? std::nullopt : std::optional{found->outcome};
}

/// Has a step divide its work, also on a platform that has no threads.
class OnTheSpot final : public rigid::Scheduler {
public:
    void submit(const Job& job) noexcept override {
        ++jobs;
        job();
    }
    int jobs = 0;
};

class Judge {
public:
    explicit Judge(bool pinning) : pinning_(pinning) {}

    void fault(const std::string& message) {
        std::fprintf(stderr, "rigid-determinism: %s\n", message.c_str());
        ++faults_;
    }

    void begin(std::string_view scene) {
        scene_ = scene;
        expected_ = pinning_ ? std::nullopt : pinned(scene);
        if (!pinning_ && !expected_) fault(scene_ + " is not pinned");
    }

    void compare(const Outcome& outcome, const std::string& way) {
        if (!expected_) adopt(outcome);
        const auto expect = [&](bool same, const char* what) {
            if (!same) fault(scene_ + " (" + way + ") differs in " + what);
        };
        expect(outcome.first_half == expected_->first_half, "its first half");
        expect(outcome.bytes == expected_->bytes, "the bytes of its snapshot");
        expect(outcome.second_half == expected_->second_half, "its second half");
        expect(outcome.rebuilt == expected_->rebuilt, "its second half, from bytes without caches");
        expect(outcome.resumed == outcome.second_half, "going on from its bytes, and never having stopped");
    }

    [[nodiscard]] int faults() const { return faults_; }

private:
    void adopt(const Outcome& outcome) {
        expected_ = outcome;
        if (!pinning_) return;
        std::printf("{\"%s\", {0x%016" PRIx64 ", 0x%016" PRIx64 ", 0x%016" PRIx64 ", 0x%016" PRIx64 "}},\n",
                    scene_.c_str(), outcome.first_half, outcome.bytes, outcome.second_half, outcome.rebuilt);
    }

    bool pinning_;
    std::string scene_;
    std::optional<Outcome> expected_;
    int faults_ = 0;
};

std::vector<Simd> supported_simd() {
    std::vector<Simd> all;
    for (const Simd simd : {Simd::Scalar, Simd::Sse2, Simd::Avx2, Simd::Avx512, Simd::Neon, Simd::Wasm}) {
        if (is_supported(simd)) all.push_back(simd);
    }
    return all;
}

Features wanted_features() {
    Features wanted{"sleeping", "waking",  "hits",    "breaking",     "sweeps",      "bullets",
                    "one-way",  "sensors", "threads", "arcade pairs", "arcade tiles"};
    const auto want_each = [&](const std::string& name, auto last) {
        for (int i = 0; i <= static_cast<int>(last); ++i) wanted.insert(name + " " + std::to_string(i));
    };
    want_each("shape", rigid::ShapeKind::TileGrid);
    want_each("joint", rigid::JointKind::Pulley);
    want_each("effect", std::variant_size_v<rigid::AreaEffect> - 1);
    return wanted;
}

void play_all(Judge& judge) {
    Features features;
    for (const WorldScene& scene : scenes) {
        judge.begin(scene.name);
        for (const Simd simd : supported_simd())
            judge.compare(play(scene, {.simd = simd}, features), std::string(to_string(simd)));
        if (scene.build != build_crowd) continue;  // Smaller worlds stay on one thread.

        OnTheSpot scheduler;
        judge.compare(play(scene, {.threads = 3, .scheduler = &scheduler}, features), "3 shares on one thread");
        judge.compare(play(scene, {.threads = 4}, features), "4 threads");
        if (scheduler.jobs > 0) features.insert("threads");
    }
    judge.begin("arcade");
    judge.compare(play_arcade(features), "scalar");

    for (const std::string& feature : wanted_features()) {
        if (!features.contains(feature)) judge.fault("no scene uses " + feature);
    }
}

}  // namespace

int main(int argc, char** argv) {
    std::string arguments, supported;
    for (int i = 1; i < argc; ++i) arguments.append(" ").append(argv[i]);
    for (const Simd simd : supported_simd()) supported.append(" ").append(to_string(simd));

    const bool pinning = arguments == " --pin";
    Judge judge{pinning};
    if (pinning) {
        std::puts("// Written by ./dev pin. The numbers are those of Outcome, in scene.hpp.");
    } else if (!arguments.empty() && arguments != supported) {
        judge.fault("the instruction sets are" + supported + ", not" + arguments);
    }
    for (const std::string& operation : lane_faults())
        judge.fault("wide lanes differ from scalar ones in " + operation);
    play_all(judge);
    std::fprintf(stderr, "rigid-determinism: %d faults in %d scenes, with%s\n", judge.faults(),
                 static_cast<int>(scenes.size()) + 1, supported.c_str());
    return judge.faults() == 0 ? 0 : 1;
}
