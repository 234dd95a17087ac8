#pragma once

#include <rigid/collider.hpp>
#include <rigid/joint.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace rigid::inline v1::presets {

inline constexpr int max_chain_links = 10'000;

/// One end of a chain, rope or bridge. By default it is free, and hangs straight down from the other.
class ChainEnd {
public:
    ChainEnd() = default;
    /// Pinned to a point of the world.
    ChainEnd(Vec2 point) : anchor_(point), held_(true) {}
    ChainEnd(float x, float y) : ChainEnd(Vec2{x, y}) {}
    /// Tied to a body, where the line from its position toward the other end leaves it.
    ChainEnd(Body body) : body_(body), held_(true) {}
    ChainEnd(Body body, Anchor anchor) : body_(body), anchor_(anchor), held_(true) {}
    /// Free, and starting at this point, or as near to it as the links reach.
    [[nodiscard]] static ChainEnd loose(Vec2 start) {
        ChainEnd end(start);
        end.held_ = false;
        return end;
    }

    [[nodiscard]] const std::optional<Body>& body() const { return body_; }
    [[nodiscard]] const std::optional<Anchor>& anchor() const { return anchor_; }
    [[nodiscard]] bool held() const { return held_; }

    friend bool operator==(const ChainEnd&, const ChainEnd&) = default;

private:
    std::optional<Body> body_;
    std::optional<Anchor> anchor_;
    bool held_ = false;
};

/// What is left empty differs between add_chain, add_rope and add_bridge.
struct ChainDef {
    ChainEnd from{}, to{};
    /// Either of these two follows from the other and the span. With both, `slack` is not used.
    std::optional<int> links{};
    std::optional<float> link_length{};
    std::optional<float> width{};
    std::optional<float> slack{};           ///< How much longer than the span it is: 0.1 is a tenth.
    std::optional<float> joint_friction{};  ///< 1 would just hold a link out level.
    bool self_collision = false;            ///< If not, a filter with a group of 0 gets a fresh negative one.
    float break_force = unlimited;
    ColliderDef material{};
    std::optional<float> linear_damping{}, angular_damping{};  ///< Of each link.
    std::string name{};                                        ///< "vine" names links and joints "vine.0" and so on.
    std::uint64_t user_data = 0;                               ///< Of every link and joint.
    std::optional<Vec2> up{};                                  ///< Default: against gravity.

    friend bool operator==(const ChainDef&, const ChainDef&) = default;
};

}  // namespace rigid::inline v1::presets
