// A def in a snapshot's bytes, by its table of fields.
#pragma once

#include <rigid/field_table.hpp>

#include <initializer_list>

namespace rigid::inline v1::detail {

/// Calls archive(value) for each field that has one of these roles and was there in archive.version, in order.
template <class Archive, class Def>
    requires HasFields<std::remove_const_t<Def>>
void transfer_fields(Archive& archive, Def& def,
                     std::initializer_list<FieldRole> roles = {FieldRole::Setting, FieldRole::Motion,
                                                               FieldRole::Label}) {
    for_each_field<std::remove_const_t<Def>>([&]<class AnyField>(const AnyField& field) {
        using T = typename AnyField::Type;
        bool wanted = false;
        for (const FieldRole role : roles) wanted = wanted || role == field.options.role;
        if (!wanted || field.options.since > archive.version) return;
        if constexpr (HasFields<T>) {
            transfer_fields(archive, def.*field.member);
        } else if constexpr (!std::is_pointer_v<T>) {
            archive(def.*field.member);
        }
    });
}

}  // namespace rigid::inline v1::detail
