#pragma once

#include <rigid/engine/api/joint_access.hpp>

namespace rigid::inline v1::detail {

/// A joint on its way into a world.
class JointDraft {
public:
    template <class Def>
    JointDraft(World& world, std::string_view call_name, const Def& def) : call_(world, call_name) {
        if constexpr (requires { def.body; }) {
            join(world.ground(), def.body, "body");
            call_.position("target", def.target);
            anchor_at(def.target, def.anchor.value_or(def.target));
        } else if constexpr (requires { def.anchor; }) {
            join(def.a, def.b, "b");
            anchor_at(def.anchor);
        } else {
            join(def.a, def.b, "b");
            anchor_at(def.anchor_a, def.anchor_b);
        }
    }

    /// A direction of the world, in the frame of a.
    [[nodiscard]] Vec2 axis_of_a(Vec2 axis) const { return local_axis(call_, call_.state, joint_.body[0], axis); }
    void set_reference_angle(double angle) { joint_.reference_angle = angle; }

    Joint add_any(const JointSettings& settings, const JointDef& common);
    template <class Settings>
    typename Settings::Handle add(const Settings& settings, const JointDef& common) {
        return Access::make<typename Settings::Handle>(call_.state, add_any(settings, common).id());
    }

private:
    void join(Body a, Body b, std::string_view name_of_b);
    void anchor_at(Anchor a, Anchor b);
    void anchor_at(Anchor shared);

    WorldEdit call_;
    JointRecord joint_;
};

}  // namespace rigid::inline v1::detail
