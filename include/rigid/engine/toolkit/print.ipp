#include <rigid/character/fields.hpp>
#include <rigid/character/print.hpp>
#include <rigid/engine/base/field_text.hpp>
#include <rigid/engine/presets/builder.hpp>
#include <rigid/engine/presets/skeleton.hpp>
#include <rigid/presets/print.hpp>

namespace rigid::inline v1 {

std::string_view to_string(CharacterShape shape) noexcept { return name_of(shape); }
std::string to_string(const CharacterSettings& settings) { return detail::fields_text(settings); }

std::string to_string(const CharacterInput& input) { return detail::fields_text(input); }

std::string to_string(const CharacterContact& contact) {
    return fmt::format("{{body={} collider={} point={} normal={} velocity={}}}", to_string(contact.body),
                       to_string(contact.collider), to_string(contact.point), to_string(contact.normal),
                       to_string(contact.velocity));
}

std::string to_string(const CharacterState& state) {
    const detail::CharacterMotion& motion = state.motion;
    return fmt::format("{{body={} shape={} size={} position={} own_velocity={} carried={} jumping={} settings={}}}",
                       to_string(state.body), to_string(state.shape), to_string(state.size), to_string(motion.position),
                       to_string(motion.own_velocity), to_string(motion.carried), motion.jumping,
                       to_string(state.settings));
}

std::string_view presets::to_string(Facing facing) noexcept { return name_of(facing); }
std::string_view presets::to_string(DrivenWheels driven) noexcept { return name_of(driven); }

std::string_view presets::to_string(RagdollPart part) noexcept {
    const auto index = static_cast<std::size_t>(part);
    return index < ragdoll_part_count ? skeleton::bones[index].name : "invalid";
}

std::string_view presets::to_string(RagdollJoint joint) noexcept {
    const auto index = static_cast<std::size_t>(joint);
    return index < ragdoll_joint_count ? skeleton::hinges[index].name : "invalid";
}

std::string presets::to_string(const RagdollPose& pose) {
    std::string text = "{";
    for (const skeleton::Hinge& hinge : skeleton::hinges)
        detail::append_field(text, hinge.name, detail::text_of(pose.*hinge.angle));
    return text + '}';
}

}  // namespace rigid::inline v1
