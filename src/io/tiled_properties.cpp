#include "io/tiled_properties.hpp"

#include <limits>

#include "io/properties.hpp"

namespace rigid::inline v1::io::detail {
namespace {

Property typed_property(std::string_view name, std::string_view type, Value value) {
    using Whole = std::numeric_limits<std::int64_t>;
    Property property{std::string(name)};
    if (type == "bool") {
        property.value = value.flag(false);
    } else if (type == "int") {
        property.value = value.integer(0, Whole::min(), Whole::max());
    } else if (type == "float") {
        property.value = value.wide_number(0);
    } else if (type == "object") {
        property.value = std::string(value.text());
    } else if (type == "list") {
        property.value = read_tiled_properties(value.list(), {});
    } else if (type == "class" && !value.is(NodeKind::Object)) {
        property.value = read_tiled_properties(value, {});
    } else {
        property = untyped_property(name, value);
    }
    property.type = type.empty() && value.is(NodeKind::Text) ? "string" : type;
    return property;
}

}  // namespace

Properties read_tiled_properties(Value properties, Value types) {
    Properties result;
    if (properties.is(NodeKind::Object)) {
        std::map<std::string_view, std::string_view> type_of;
        for (const Value type : types) type_of.emplace(type.key(), type.text());
        for (const Value value : properties)
            result.all.push_back(typed_property(value.key(), type_of[value.key()], value));
        return result;
    }
    for (const Value entry : properties.list()) {
        // XML lists the members of a class as properties.
        Property property =
            typed_property(entry["name"].text(), entry["type"].text(), entry["value"].otherwise(entry["properties"]));
        if (const Value custom = entry["propertytype"].otherwise(entry["propertyType"])) property.type = custom.text();
        result.all.push_back(std::move(property));
    }
    return result;
}

void TiledClasses::read(Value project) {
    for (const Value type : project["propertyTypes"].list()) {
        if (type["members"]) members_.emplace(type["name"].text(), read_tiled_properties(type["members"], {}));
    }
}

void TiledClasses::complete(Properties& properties, std::string_view class_name, Value place, std::size_t depth) const {
    if (members_.empty() || place.load().failed()) return;
    if (const std::size_t deepest = place.load().limits.nesting; depth > deepest) {
        return place.fail(" has a class that " + past_limit("nesting", deepest), ErrorCode::LimitExceeded);
    }
    if (const auto found = members_.find(class_name); found != members_.end())
        inherit(properties, found->second, place);
    for (Property& property : properties.all) {
        if (auto* members = std::get_if<Properties>(&property.value))
            complete(*members, property.type, place, depth + 1);
    }
}

}  // namespace rigid::inline v1::io::detail
