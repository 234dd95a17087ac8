// Collide-and-slide: sliding, walking, stepping up and finding the ground. It changes nothing in the world, and every
// move is a cast, so none can end inside what it started outside of.
#pragma once

#include <rigid/engine/character/obstacles.hpp>

#include <initializer_list>
#include <optional>

namespace rigid::inline v1::detail::character {

/// Which way is up, and what can be stood on.
struct GroundRules {
    Vec2 up{};  ///< Zero without gravity, and then every surface is a wall.
    float slope_cosine = 1;
    float step_height = 0;
    float half_height = 0;

    Vec2 side() const { return -perp(up); }
    bool is_walkable(Vec2 normal) const { return dot(normal, up) >= slope_cosine; }
    bool is_ceiling(Vec2 normal) const { return dot(normal, up) < -0.5f; }
    /// Too steep to stand on, but not sheer.
    bool is_steep(Vec2 normal) const { return dot(normal, up) > 0.01f && !is_walkable(normal); }

    /// The path along a walkable surface that goes this far sideways.
    Vec2 over(Vec2 normal, float across) const {
        return across * (side() - (dot(normal, side()) / dot(normal, up)) * up);
    }

    /// What a surface leaves of a motion into it. Ground costs no sideways speed, and a steep slope gives no lift.
    Vec2 deflected(Vec2 motion, Vec2 normal) const {
        if (dot(motion, normal) >= 0) return motion;
        if (is_walkable(normal)) return over(normal, dot(motion, side()));
        const Vec2 along = cross(normal, motion) * perp(normal);
        const float rise = dot(along, up), allowed = maximum(dot(motion, up), 0);
        return dot(normal, up) > 0 && rise > allowed ? along * (allowed / rise) : along;
    }
};

class Mover {
public:
    Mover(ObstacleCache& obstacles, const GroundRules& rules, Vec2 start)
        : obstacles_(obstacles), rules_(rules), at_(start) {}

    Vec2 position() const { return at_; }
    /// Above the feet.
    float height_of(Vec2 point) const { return dot(point - at_, rules_.up) + rules_.half_height; }

    /// Goes straight until something stops it, and leaves in `path` what it did not go.
    template <class Blocks>
    std::optional<Hit> advance(Vec2& path, Blocks blocks) {
        const std::optional<Hit> hit = obstacles_.cast(at_, path, blocks);
        const Vec2 gone = hit ? path * rigid::clamp(hit->travel / length(path), 0, 1) : path;
        at_ += gone;
        path -= gone;
        return hit;
    }

    template <class Blocks>
    std::optional<Hit> go(Vec2 path, Blocks blocks) {
        return advance(path, blocks);
    }

    /// Goes along whatever it meets. met(hit) returns whether that has got out of the way.
    template <class Blocks, class Met>
    void slide(Vec2 path, Blocks blocks, Met met) {
        Vec2 last_normal{};
        for (int iteration = 0; iteration < max_iterations;) {
            const std::optional<Hit> hit = advance(path, blocks);
            if (!hit) return;
            if (met(*hit)) continue;
            path = rules_.deflected(path, hit->normal);
            const bool cornered = dot(path, last_normal) < -1e-3f * length(path);
            if (cornered) return;
            last_normal = hit->normal;
            ++iteration;
        }
    }

    /// Takes the shortest of eight shifts along one of the directions, up to `reach`, from which the path is clear.
    bool sidestep(std::initializer_list<Vec2> directions, float reach, Vec2 path) {
        for (int eighths = 1; eighths <= 8 && reach > 0; ++eighths) {
            for (const Vec2 direction : directions) {
                const Vec2 shift = reach * static_cast<float>(eighths) / 8 * direction;
                if (obstacles_.cast(at_, shift, anything) || obstacles_.cast(at_ + shift, path, anything)) continue;
                at_ += shift;
                return true;
            }
        }
        return false;
    }

    /// Gets this far along a normal, if need be by a longer way along what is behind it. Dynamic bodies must give way.
    void push_out(Vec2 normal, float depth) {
        const auto blocks = [](const Hit& hit) { return !hit.obstacle.dynamic(); };
        Vec2 path = depth * normal;
        const std::optional<Hit> hit = advance(path, blocks);
        if (!hit) return;
        const float gain = cross(hit->normal, normal);
        if (absolute(gain) > 0.25f) go(perp(hit->normal) * (dot(path, normal) / gain), blocks);
    }

    /// Goes this far sideways over the ground and its steps. met(hit) is as for slide(), for what it cannot step on.
    template <class Met>
    void walk(float across, Vec2 normal, Vec2 foothold, Met met) {
        for (int iteration = 0, steps = 0; iteration < max_iterations && steps < max_steps;) {
            Vec2 path = rules_.over(normal, across);
            const float height = dot(at_, rules_.up);
            // On an edge, the feet of a capsule are lower than what it stands on.
            const float foothold_height = maximum(height_of(foothold), 0);
            const std::optional<Hit> hit = advance(path, anything);
            if (!hit) return;
            across = dot(path, rules_.side());
            foothold += (dot(at_, rules_.up) - height) * rules_.up;
            if (rules_.is_walkable(hit->normal)) {
                normal = hit->normal;
                ++iteration;
                continue;
            }
            // One stair at a time: a long stride would end on one that is too high.
            const Vec2 before = at_;
            const float stride = 0.5f * rules_.step_height;
            if (const std::optional<Hit> tread = step_up(clamp(across, -stride, stride), foothold_height)) {
                const float left = across - dot(at_ - before, rules_.side());
                if (left * across <= 0) return;
                across = left;
                normal = tread->normal;
                foothold = tread->point;
                ++steps;
            } else if (!met(*hit)) {
                return;
            }
        }
    }

    /// What it would stand on within this distance below, with the normal of the surface.
    std::optional<Hit> find_ground(float reach) {
        const Vec2 down = -rules_.up;
        std::optional<Hit> hit = obstacles_.cast(at_, (reach + obstacles_.skin()) * down, anything);
        if (!hit || rules_.is_walkable(hit->normal)) return hit;
        if (const Vec2 top = ledge_normal(*hit); rules_.is_walkable(top)) {
            hit->normal = top;
            return hit;
        }

        // It also stands at the foot of a steep slope, and wedged between two.
        const Vec2 downhill = normalized(rules_.deflected(down, hit->normal));
        std::optional<Hit> foot = obstacles_.cast(at_ + hit->travel * down, obstacles_.skin() * downhill, anything);
        if (!foot) return std::nullopt;
        if (!rules_.is_walkable(foot->normal)) {
            if (dot(foot->normal, rules_.side()) * dot(hit->normal, rules_.side()) >= 0) return std::nullopt;
            foot->normal = rules_.up;
        }
        foot->travel = hit->travel;
        return foot;
    }

    /// Comes to rest on what find_ground() gave. Less than rounding is no move, so that an idle character can sleep.
    void settle(const Hit& ground) {
        if (ground.travel > 0.02f * obstacles_.skin()) at_ -= ground.travel * rules_.up;
        if (ground.travel < -0.02f * obstacles_.skin())
            go(minimum(-ground.travel, obstacles_.skin()) * rules_.up, anything);
    }

private:
    static constexpr int max_iterations = 8, max_steps = 32;

    /// A round foot meets an edge at a slant, however flat its top is. Zero unless the edge is within a step.
    Vec2 ledge_normal(const Hit& hit) const {
        const float skin = obstacles_.skin();
        if (height_of(hit.point) + hit.travel > rules_.step_height + skin) return {};
        const Vec2 onward = dot(hit.normal, rules_.side()) > 0 ? -rules_.side() : rules_.side();
        return obstacles_.normal_near(hit.point + skin * (rules_.up + 0.25f * onward));
    }

    /// Up, across and down again. A bevelled step takes a longer move, to get past its steep part. Returns the
    /// new foothold.
    std::optional<Hit> step_up(float across, float foothold_height) {
        if (rules_.step_height == 0) return std::nullopt;
        const Vec2 start = at_;
        const Vec2 onward = across > 0 ? rules_.side() : -rules_.side();
        const float highest = foothold_height + rules_.step_height + 0.5f * obstacles_.skin();
        go(highest * rules_.up, anything);
        const Vec2 raised = at_;
        const float rise = dot(raised - start, rules_.up);

        for (const float extra : {0.0f, 0.25f, 0.5f, 1.0f}) {
            at_ = raised;
            const bool stopped = go((absolute(across) + extra * rules_.step_height) * onward, anything).has_value();
            if (stopped && dot(at_ - raised, onward) < obstacles_.skin()) break;
            const std::optional<Hit> ground = find_ground(rise);
            const bool is_higher = ground && ground->travel < rise;
            if (is_higher && height_of(ground->point) + rise <= highest) {
                settle(*ground);
                return ground;
            }
            if (stopped) break;
            // It has cleared the obstacle altogether.
            if (!is_higher && !obstacles_.cast(at_, -rise * rules_.up, anything)) {
                at_ -= rise * rules_.up;
                return Hit{.point = at_ - rules_.half_height * rules_.up, .normal = rules_.up};
            }
        }
        at_ = start;
        return std::nullopt;
    }

    ObstacleCache& obstacles_;
    GroundRules rules_;
    Vec2 at_;
};

}  // namespace rigid::inline v1::detail::character
