#pragma once

#include <rigid/io/properties.hpp>

#include <map>
#include <string>
#include <vector>

#include "io/sources.hpp"

namespace rigid::inline v1::io::detail {

/// Reads Tiled's custom properties, with the enums and classes of a .tiled-project if there is one.
class TiledProperties {
public:
    explicit TiledProperties(const Sources& sources) : sources_(sources) {}

    void read_project(Value project);
    /// Goes before each reference that is read from now on, as each map of a world counts its objects from 1.
    void set_id_prefix(std::string prefix) { id_prefix_ = std::move(prefix); }

    /// A list of {name, type, value}; or, before Tiled 1.2, an object of values and another of their `types`.
    [[nodiscard]] Properties read(Value properties, Value types) const;
    [[nodiscard]] Properties of(Value owner) const { return read(owner["properties"], owner["propertytypes"]); }

    /// With the defaults of the owner's class, if that is meant for this `use`, and of each class among them.
    [[nodiscard]] Properties completed(Properties properties, std::string_view class_name, std::string_view use,
                                       Value place, std::size_t depth = 0) const;

private:
    struct Type {
        std::string basic{}, custom{};  ///< Such as "int", and the name of an enum.
    };
    using MemberTypes = std::map<std::string, Type, std::less<>>;

    struct CustomType {
        std::vector<std::string> values{};  ///< Of an enum.
        bool as_flags = false;
        MemberTypes members{};
        Properties defaults{};
    };

    [[nodiscard]] static Type type_of(Value entry);
    [[nodiscard]] const CustomType* find(std::string_view name, std::string_view use) const;
    [[nodiscard]] Properties members_in(Value object, const MemberTypes& types) const;
    [[nodiscard]] Property typed(std::string_view name, const Type& type, Value value) const;

    const Sources& sources_;
    std::vector<CustomType> types_;
    std::map<std::pair<std::string, std::string>, std::size_t> index_;  ///< By name and use. No use stands for all.
    std::string id_prefix_;
};

}  // namespace rigid::inline v1::io::detail
