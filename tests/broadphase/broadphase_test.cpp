#include <rigid/engine/broadphase/broadphase.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include <rigid/engine/kernels/kernels.hpp>
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;
using detail::Index;

namespace {

struct Layout {
    const char* name;
    Vec2 middle;
    float range, typical_size;
    float grid = 0;  ///< If set, edges lie on it, so that boxes meet each other and the bands' edges exactly.
};

constexpr std::array layouts{
    Layout{"a crowd", {}, 12, 1},
    Layout{"sparse", {}, 300, 1},
    Layout{"on a grid", {}, 24, 1, 1},
    Layout{"far and negative", {-1e5f, -1e5f}, 30, 1},
    Layout{"where floats are a unit apart", {9e6f, -9e6f}, 40, 0.1f},
    Layout{"tiny", {0.1f, -0.1f}, 0.05f, 0.002f},
};

/// Where the segment from + t (to - from), t in [0, 1], enters a box grown by `growth`.
std::optional<double> entry(Vec2 from, Vec2 to, const Aabb& box, double growth) {
    double enter = 0, leave = 1;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        const double start = from.*axis, span = to.*axis - start;
        const double low = box.min.*axis - growth - start, high = box.max.*axis + growth - start;
        if (span == 0 && (low > 0 || high < 0)) return std::nullopt;
        if (span == 0) continue;
        enter = std::max(enter, std::min(low / span, high / span));
        leave = std::min(leave, std::max(low / span, high / span));
    }
    return enter <= leave ? std::optional{enter} : std::nullopt;
}

/// A broadphase beside a plain list of the same boxes.
class Mirror {
public:
    Mirror(const Layout& layout, Simd simd)
        : layout_(layout), sweep_(detail::kernels_for(simd).widest().sweep_and_prune) {}

    [[nodiscard]] Index band_count() const { return broadphase_.band_count(); }
    void scale_sizes(float factor) { layout_.typical_size *= factor; }

    void insert(Index proxy) {
        remove(proxy);
        proxies_[proxy] = {.box = random_box(), .is_static = rng_.chance(0.25f)};
        broadphase_.insert(proxy, *proxies_[proxy].box, proxies_[proxy].is_static);
    }
    void remove(Index proxy) {
        if (proxies_[proxy].box) broadphase_.remove(proxy);
        proxies_[proxy] = {};
    }
    void edit_at_random(int edits) {
        for (int i = 0; i < edits; ++i) {
            const auto proxy = static_cast<Index>(rng_.integer(0, capacity - 1));
            std::optional<Aabb>& box = proxies_[proxy].box;
            if (!box || rng_.chance(0.05f)) {
                insert(proxy);
            } else if (rng_.chance(0.05f)) {
                remove(proxy);
            } else {
                box = rng_.chance(0.1f) ? random_box()
                                        : translated(*box, snapped(layout_.typical_size * rng_.direction()));
                broadphase_.move(proxy, *box);
            }
        }
    }

    /// Returns the number of new pairs.
    std::size_t check_update() {
        std::vector<std::pair<Index, Index>> expected, found;
        for (Index a = 0; a < capacity; ++a) {
            for (Index b = a + 1; b < capacity; ++b) {
                if (is_new(proxies_[a], proxies_[b])) expected.emplace_back(a, b);
            }
        }
        const auto pairs = broadphase_.update(sweep_);
        for (const detail::ProxyPair pair : pairs) {
            const auto a = static_cast<Index>(pair), b = static_cast<Index>(pair >> 32);
            found.emplace_back(std::min(a, b), std::max(a, b));
        }
        std::sort(found.begin(), found.end());
        REQUIRE(std::is_sorted(pairs.begin(), pairs.end()));
        REQUIRE(found == expected);
        for (Proxy& proxy : proxies_) proxy.filed = proxy.box;
        return found.size();
    }

    template <bool OnlyStatic>
    std::size_t check_query() {
        const Aabb area = expanded(random_box(), 2 * layout_.typical_size);
        std::vector<Index> expected, found;
        for (Index i = 0; i < capacity; ++i) {
            const Proxy& proxy = proxies_[i];
            if (proxy.box && overlaps(*proxy.box, area) && (proxy.is_static || !OnlyStatic)) expected.push_back(i);
        }
        broadphase_.query<OnlyStatic>(area, [&](Index proxy) {
            found.push_back(proxy);
            return true;
        });
        std::sort(found.begin(), found.end());
        REQUIRE(found == expected);

        std::size_t visits = 0;
        broadphase_.query<OnlyStatic>(area, [&](Index) { return ++visits < 2; });
        REQUIRE(visits == std::min<std::size_t>(expected.size(), 2));
        return found.size();
    }

    std::size_t check_ray() {
        const Vec2 from = random_point();
        Vec2 to = random_point();
        if (rng_.chance(0.2f)) to.x = from.x;
        if (rng_.chance(0.2f)) to.y = from.y;
        const double rounding = 1e-5 * (length(from) + length(to));

        std::vector<int> visits(capacity);
        detail::RayWalk ray{from, to};
        broadphase_.cast(ray, [&](Index proxy) { ++visits[proxy]; });
        std::vector<Index> wrong;
        std::size_t crossed = 0;
        double nearest = 1;
        for (Index i = 0; i < capacity; ++i) {
            const std::optional<Aabb>& box = proxies_[i].box;
            const auto hit = box ? entry(from, to, *box, 0) : std::nullopt;
            const bool grazed = box && entry(from, to, *box, rounding);
            if (visits[i] < (hit ? 1 : 0) || visits[i] > (grazed ? 1 : 0)) wrong.push_back(i);
            crossed += hit ? 1U : 0U;
            if (const double at = hit.value_or(0); at > 0) nearest = std::min(nearest, at);
        }
        CAPTURE(from.x, from.y, to.x, to.y, wrong);
        REQUIRE(wrong.empty());

        double found = 1;
        detail::RayWalk shortened{from, to};
        broadphase_.cast(shortened, [&](Index proxy) {
            if (const double at = entry(from, to, *proxies_[proxy].box, 0).value_or(0); at > 0)
                found = std::min(found, at);
            shortened.limit = static_cast<float>(found);
        });
        REQUIRE(found == about(nearest, 1e-6));
        return crossed;
    }

    static constexpr Index capacity = 400;

private:
    struct Proxy {
        std::optional<Aabb> box{}, filed{};
        bool is_static = false;
    };

    static bool is_new(const Proxy& a, const Proxy& b) {
        if (!a.box || !b.box || (a.is_static && b.is_static) || !overlaps(*a.box, *b.box)) return false;
        return !a.filed || !b.filed || !overlaps(*a.filed, *b.filed);
    }
    [[nodiscard]] Vec2 snapped(Vec2 v) const {
        return layout_.grid == 0 ? v
                                 : layout_.grid * Vec2{std::round(v.x / layout_.grid), std::round(v.y / layout_.grid)};
    }
    Vec2 random_point() { return snapped(layout_.middle + layout_.range * rng_.point_in({{-1, -1}, {1, 1}})); }
    Aabb random_box() {
        const float side = layout_.typical_size * (rng_.chance(0.85f) ? 1 : std::exp2(rng_.uniform(-4, 10)));
        const Vec2 middle = random_point(), half = snapped(side * rng_.point_in({{0.05f, 0.05f}, {1, 1}}));
        return {middle - half, middle + half};
    }

    Layout layout_;
    detail::PruneKernel sweep_;
    Rng rng_{7};
    detail::Executor executor_;
    detail::Broadphase broadphase_{std::pmr::get_default_resource(), executor_};
    std::vector<Proxy> proxies_{capacity};
};

}  // namespace

TEST_CASE("the broadphase's new pairs are those of brute force, with few movers or many") {
    const Simd simd = GENERATE(from_range(supported_simd()));
    for (const Layout& layout : layouts) {
        Mirror mirror{layout, simd};
        std::size_t pairs = 0;
        for (int round = 0; round < 60; ++round) {
            CAPTURE(to_string(simd), layout.name, round);
            mirror.edit_at_random(round % 6 == 0 ? 25 * round : round % 6 * 3 - 3);
            pairs += mirror.check_update();
        }
        CHECK(pairs > 200);
    }
}

TEST_CASE("a change of band height neither repeats nor loses a pair") {
    const Simd simd = GENERATE(from_range(supported_simd()));
    Mirror mirror{{"growing", {}, 100, 0.05f}, simd};
    std::vector<Index> bands;
    for (const float factor : {1.f, 100.f, 0.01f}) {
        mirror.scale_sizes(factor);
        for (Index proxy = 0; proxy < Mirror::capacity; ++proxy) {
            mirror.insert(proxy);
            if (proxy % 16 != 15) continue;
            mirror.edit_at_random(5);
            mirror.check_update();
            mirror.check_query<false>();
        }
        bands.push_back(mirror.band_count());
    }
    CHECK(bands[0] > 5 * bands[1]);
    CHECK(bands[2] > 5 * bands[1]);

    for (Index proxy = 0; proxy < Mirror::capacity; ++proxy) mirror.remove(proxy);
    CHECK(mirror.band_count() == 0);
}

TEST_CASE("box queries and rays visit each proxy that they meet once, with edits pending or filed") {
    for (const Layout& layout : layouts) {
        Mirror mirror{layout, Simd::Auto};
        std::size_t boxes = 0, statics = 0, crossings = 0;
        for (int round = 0; round < 40; ++round) {
            CAPTURE(layout.name, round);
            mirror.edit_at_random(round % 8 == 0 ? 300 : 15);
            if (round % 2 == 0) mirror.check_update();
            for (int i = 0; i < 10; ++i) {
                boxes += mirror.check_query<false>();
                statics += mirror.check_query<true>();
                crossings += mirror.check_ray();
            }
        }
        CHECK(std::min({boxes, statics, crossings}) > 20);
    }
}
