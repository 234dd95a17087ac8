// The geometry of getting about: sliding, walking, stepping up and finding the ground. It changes nothing in the world,
// and every move is a cast, so none can end inside what it started outside of.
#pragma once

#include <rigid/character/detail/surroundings.hpp>

#include <initializer_list>
#include <optional>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::character {

/// Which way is up, and what can be stood on.
struct Stance {
    Vec2 up{};  ///< Zero without gravity, and then every surface is a wall.
    float slope_cosine = 1;
    float step_height = 0;
    float half_height = 0;

    [[nodiscard]] Vec2 side() const { return -perp(up); }
    [[nodiscard]] bool is_walkable(Vec2 normal) const { return dot(normal, up) >= slope_cosine; }
    [[nodiscard]] bool is_ceiling(Vec2 normal) const { return dot(normal, up) < -0.5f; }
    /// Too steep to stand on, but not sheer.
    [[nodiscard]] bool is_steep(Vec2 normal) const { return dot(normal, up) > 0.01f && !is_walkable(normal); }

    /// The path along a walkable surface that goes this far sideways.
    [[nodiscard]] Vec2 over(Vec2 normal, float across) const {
        return across * (side() - (dot(normal, side()) / dot(normal, up)) * up);
    }

    /// What a surface leaves of a motion into it. Ground costs no sideways speed, and a steep slope gives no lift.
    [[nodiscard]] Vec2 deflected(Vec2 motion, Vec2 normal) const {
        if (dot(motion, normal) >= 0) return motion;
        if (is_walkable(normal)) return over(normal, dot(motion, side()));
        const Vec2 along = cross(normal, motion) * perp(normal);
        const float rise = dot(along, up), allowed = maximum(dot(motion, up), 0);
        return dot(normal, up) > 0 && rise > allowed ? along * (allowed / rise) : along;
    }
};

class Walker {
public:
    Walker(Surroundings& around, const Stance& stance, Vec2 start) : around_(around), stance_(stance), at_(start) {}

    [[nodiscard]] Vec2 position() const { return at_; }
    /// Above the feet.
    [[nodiscard]] float height_of(Vec2 point) const { return dot(point - at_, stance_.up) + stance_.half_height; }

    /// Goes straight until something stops it, and leaves in `path` what it did not go.
    template <class Blocks>
    std::optional<Hit> advance(Vec2& path, Blocks blocks) {
        const std::optional<Hit> hit = around_.cast(at_, path, blocks);
        const Vec2 gone = hit ? path * clamp(hit->travel / length(path), 0, 1) : path;
        at_ += gone;
        path -= gone;
        return hit;
    }

    template <class Blocks>
    std::optional<Hit> go(Vec2 path, Blocks blocks) {
        return advance(path, blocks);
    }

    /// Goes along whatever it meets, and tells `met` of each.
    template <class Blocks, class Met>
    void slide(Vec2 path, Blocks blocks, Met met) {
        Vec2 last_normal{};
        for (int turn = 0; turn < most_turns; ++turn) {
            const std::optional<Hit> hit = advance(path, blocks);
            if (!hit) return;
            met(*hit);
            path = stance_.deflected(path, hit->normal);
            const bool cornered = dot(path, last_normal) < -1e-3f * length(path);
            if (cornered) return;
            last_normal = hit->normal;
        }
    }

    /// Gets this far along a normal, if need be by a longer way along what is behind it. Dynamic bodies must give way.
    void yield(Vec2 normal, float depth) {
        const auto blocks = [](const Hit& hit) { return !hit.obstacle.dynamic(); };
        Vec2 path = depth * normal;
        const std::optional<Hit> hit = advance(path, blocks);
        if (!hit) return;
        const float gain = cross(hit->normal, normal);
        if (absolute(gain) > 0.25f) go(perp(hit->normal) * (dot(path, normal) / gain), blocks);
    }

    /// Goes this far sideways over the ground and its steps. Returns what stopped it.
    std::optional<Hit> walk(float across, Vec2 normal, Vec2 foothold) {
        // On an edge, the feet of a capsule are lower than what it stands on.
        const float foothold_height = maximum(height_of(foothold), 0);
        for (int turn = 0; turn < most_turns; ++turn) {
            Vec2 path = stance_.over(normal, across);
            const std::optional<Hit> hit = advance(path, anything);
            if (!hit) break;
            across = dot(path, stance_.side());
            if (!stance_.is_walkable(hit->normal)) return step_up(across, foothold_height) ? std::nullopt : hit;
            normal = hit->normal;
        }
        return std::nullopt;
    }

    /// What it would stand on within this distance below, with the normal of the surface.
    [[nodiscard]] std::optional<Hit> find_ground(float reach) {
        const Vec2 down = -stance_.up;
        std::optional<Hit> hit = around_.cast(at_, (reach + around_.skin()) * down, anything);
        if (!hit || stance_.is_walkable(hit->normal)) return hit;
        if (const Vec2 top = ledge_normal(*hit); stance_.is_walkable(top)) {
            hit->normal = top;
            return hit;
        }

        // It also stands at the foot of a steep slope, and wedged between two.
        const Vec2 downhill = normalized(stance_.deflected(down, hit->normal));
        std::optional<Hit> foot = around_.cast(at_ + hit->travel * down, around_.skin() * downhill, anything);
        if (!foot) return std::nullopt;
        if (!stance_.is_walkable(foot->normal)) {
            if (dot(foot->normal, stance_.side()) * dot(hit->normal, stance_.side()) >= 0) return std::nullopt;
            foot->normal = stance_.up;
        }
        foot->travel = hit->travel;
        return foot;
    }

    /// Comes to rest on what find_ground() gave. Less than rounding is no move, so that an idle character can sleep.
    void settle(const Hit& ground) {
        if (ground.travel > 0.02f * around_.skin()) at_ -= ground.travel * stance_.up;
        if (ground.travel < -0.02f * around_.skin()) go(minimum(-ground.travel, around_.skin()) * stance_.up, anything);
    }

private:
    static constexpr int most_turns = 8;

    /// A round foot meets an edge at a slant, however flat its top is. Zero unless the edge is within a step.
    [[nodiscard]] Vec2 ledge_normal(const Hit& hit) const {
        const float skin = around_.skin();
        if (height_of(hit.point) + hit.travel > stance_.step_height + skin) return {};
        const Vec2 onward = dot(hit.normal, stance_.side()) > 0 ? -stance_.side() : stance_.side();
        return around_.normal_near(hit.point + skin * (stance_.up + 0.25f * onward));
    }

    /// Up, across and down again. A bevelled step takes a longer stride, to get past its steep part.
    bool step_up(float across, float foothold_height) {
        if (stance_.step_height == 0) return false;
        const Vec2 start = at_;
        const Vec2 onward = across > 0 ? stance_.side() : -stance_.side();
        const float highest = foothold_height + stance_.step_height + 0.5f * around_.skin();
        go(highest * stance_.up, anything);
        const Vec2 raised = at_;
        const float rise = dot(raised - start, stance_.up);

        for (const float extra : {0.0f, 0.25f, 0.5f, 1.0f}) {
            at_ = raised;
            const bool stopped = go((absolute(across) + extra * stance_.step_height) * onward, anything).has_value();
            if (stopped && dot(at_ - raised, onward) < around_.skin()) break;
            const std::optional<Hit> ground = find_ground(rise);
            const bool is_higher = ground && ground->travel < rise;
            if (is_higher && height_of(ground->point) + rise <= highest) {
                settle(*ground);
                return true;
            }
            if (stopped) break;
            // It has cleared the obstacle altogether.
            if (!is_higher && !around_.cast(at_, -rise * stance_.up, anything)) {
                at_ -= rise * stance_.up;
                return true;
            }
        }
        at_ = start;
        return false;
    }

    Surroundings& around_;
    Stance stance_;
    Vec2 at_;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::character
