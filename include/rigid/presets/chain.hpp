// Chains, ropes and bridges: capsules hinged end to end.
#pragma once

#include <rigid/presets/assembly.hpp>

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

/// Its bodies and joints run from `from` to `to`. Each body is centred on its origin, and its x axis points toward
/// `to`. The bodies that its ends are tied to are not among them.
class Chain : public Assembly {
public:
    /// With one for each end that is held.
    [[nodiscard]] const std::vector<RevoluteJoint>& joints() const { return joints_; }
    [[nodiscard]] float link_length() const { return link_length_; }

private:
    friend class detail::preset::ChainBuilder;

    std::vector<RevoluteJoint> joints_;
    float link_length_ = 0;
};

Chain add_chain(World& world, const ChainDef& def);
/// Finer than a chain, and slowed more by the air.
Chain add_rope(World& world, const ChainDef& def);
/// Broad planks with stiff hinges. It has slack, as a taut bridge would need endless tension to carry anything.
Chain add_bridge(World& world, const ChainDef& def);

}  // namespace rigid::inline v1::presets
