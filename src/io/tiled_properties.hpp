#pragma once

#include <rigid/io/properties.hpp>

#include <functional>
#include <map>
#include <string>

#include "io/value.hpp"

namespace rigid::inline v1::io::detail {

/// A list of {name, type, value}; or, before Tiled 1.2, an object of values and another of their `types`.
[[nodiscard]] Properties read_tiled_properties(Value properties, Value types);
[[nodiscard]] inline Properties tiled_properties_of(Value owner) {
    return read_tiled_properties(owner["properties"], owner["propertytypes"]);
}

/// The default members of the classes in a .tiled-project.
class TiledClasses {
public:
    void read(Value project);
    /// Fills in what the owner of these properties, and each class among them, leaves unset.
    void complete(Properties& properties, std::string_view class_name, Value place, std::size_t depth = 0) const;

private:
    std::map<std::string, Properties, std::less<>> members_;
};

}  // namespace rigid::inline v1::io::detail
