// A soft ball made of joints alone, so that it sleeps and needs no listener.
#pragma once

#include <rigid/presets/assembly.hpp>

namespace rigid::inline v1::presets {

struct BlobDef {
    Vec2 position{};                ///< Of its centre.
    std::optional<float> radius{};  ///< Default: 0.5 m.
    int segments = 16;              ///< Of the skin; from 12 to 24.
    std::optional<float> hz{};      ///< Of its spokes: higher is firmer. Default: it sags a little under its weight.
    float damping_ratio = 0.7f;
    Vec2 velocity{};
    /// It weighs as much as a disc of this. A filter with a group of 0 gets a fresh negative one.
    ColliderDef material{};
    std::string name{};           ///< "slime" names the core "slime.core", and the skin "slime.0" and so on.
    std::uint64_t user_data = 0;  ///< Of every body and joint.

    friend bool operator==(const BlobDef&, const BlobDef&) = default;
};

/// Its bodies are the skin, in the order of a positive turn, and then the core.
class Blob : public Assembly {
public:
    [[nodiscard]] Body core() const { return body_at(bodies().size() - 1); }  ///< It does not turn.
    [[nodiscard]] const std::vector<RevoluteJoint>& hinges() const { return hinges_; }
    [[nodiscard]] const std::vector<DistanceJoint>& spokes() const { return spokes_; }

    /// The corners of the skin's middle line. Its surface is skin_radius() farther out.
    [[nodiscard]] std::vector<Vec2> outline() const;
    [[nodiscard]] float skin_radius() const { return skin_radius_; }
    [[nodiscard]] float area() const;  ///< Within the outline.

private:
    friend Blob add_blob(World& world, const BlobDef& def);

    std::vector<RevoluteJoint> hinges_;
    std::vector<DistanceJoint> spokes_;
    float skin_radius_ = 0;
};

Blob add_blob(World& world, const BlobDef& def);

}  // namespace rigid::inline v1::presets
