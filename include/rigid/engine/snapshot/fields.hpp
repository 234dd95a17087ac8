// The fields of each record, in order. Players keep these bytes: a change here needs a new format_version, and must
// still read the old ones.
#pragma once

#include <rigid/engine/base/field_bytes.hpp>
#include <rigid/engine/snapshot/description.hpp>
#include <rigid/engine/snapshot/version_1_joint.hpp>

#include <variant>

namespace rigid::inline v1::detail::fields {

inline constexpr auto whole = [](auto& archive, auto& def) { transfer_fields(archive, def); };
inline constexpr auto motion = [](auto& archive, auto& def) { transfer_fields(archive, def, {FieldRole::Motion}); };
inline constexpr auto labels = [](auto& archive, auto& def) { transfer_fields(archive, def, {FieldRole::Label}); };

inline constexpr auto settings = [](auto& archive, auto& state) {
    for_each_setting(state, [&](std::string_view, auto& value, const FieldOptions& options) {
        if (options.since <= archive.version) archive(value);
    });
};

inline constexpr auto inputs = [](auto& archive, auto& state) {
    for_each_input_list(state, [&](std::string_view, auto& list, const FieldOptions& options) {
        if (options.since <= archive.version) archive.list(list, whole);
    });
};

/// A body as the bytes have it.
struct SavedBody {
    BodyDef def{};
    MassSource mass_source = MassSource::Nominal;
    MassData mass{};

    friend bool operator==(const SavedBody&, const SavedBody&) = default;
};

inline constexpr auto body_settings = [](auto& archive, auto& body) {
    transfer_fields(archive, body.def, {FieldRole::Setting});
    archive(body.mass_source);
    transfer_fields(archive, body.mass);
};

inline void transfer_kind(Writer& writer, const JointSettings& kind) {
    writer(kind_of(kind));
    std::visit([&](const auto& own) { transfer_fields(writer, own); }, kind);
}

inline void transfer_kind(Reader& reader, JointSettings& kind) {
    const auto which = reader.next<JointKind>();
    if (!reader.require(static_cast<std::size_t>(which) < joint_kind_count, "a joint's kind is unknown")) return;
    kind = reader.version == 1 ? read_version_1_settings(reader, which) : default_settings(which);
    if (reader.version > 1) std::visit([&](auto& own) { transfer_fields(reader, own); }, kind);
}

inline constexpr auto joint_settings = [](auto& archive, auto& joint) {
    transfer_kind(archive, joint.settings);
    transfer_fields(archive, joint.def, {FieldRole::Setting});
};

inline constexpr auto joint_ends = [](auto& archive, auto& joint) {
    archive(joint.body[0], joint.body[1], joint.anchor[0], joint.anchor[1], joint.reference_angle);
};

inline constexpr auto effect = [](auto& archive, auto& any) {
    std::visit([&](auto& kind) { transfer_fields(archive, kind); }, any);
};

inline constexpr auto touch = [](auto& archive, auto& pair) {
    auto& [record, parties] = pair;
    for (std::size_t side = 0; side < 2; ++side)
        archive(parties.body[side], parties.collider[side], parties.body_data[side], parties.collider_data[side]);
    archive(record.normal, record.point, record.depth, record.approach_speed, record.impulse, record.sensor,
            record.compound, record.began_now, record.step);
    if (archive.version >= 2) archive(record.friction_impulse);
};

}  // namespace rigid::inline v1::detail::fields
