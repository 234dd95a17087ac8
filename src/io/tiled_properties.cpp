#include "io/tiled_properties.hpp"

#include "io/numbers.hpp"
#include "io/properties.hpp"

namespace rigid::inline v1::io::detail {
namespace {

/// As Tiled writes it where the enum is stored as text.
std::optional<std::string> enum_label(std::int64_t number, const std::vector<std::string>& values, bool as_flags) {
    const auto bits = static_cast<std::uint64_t>(number);
    if (!as_flags) return bits < values.size() ? std::optional{values[static_cast<std::size_t>(bits)]} : std::nullopt;
    std::string label;
    for (std::size_t i = 0; i < minimum<std::size_t>(values.size(), 64); ++i) {
        if (((bits >> i) & 1U) != 0) label += (label.empty() ? "" : ",") + values[i];
    }
    return label;
}

/// A value that is not of its stated type is kept as it was written: it is the game's to judge.
void convert(Property& property, std::string_view type) {
    const auto set = [&](const auto& parsed) {
        if (parsed) property.value = *parsed;
    };
    if (type == "bool") set(flag_of(&property));
    if (type == "int") set(integer_of(&property));
    if (type == "float") set(number_of(&property));
}

}  // namespace

void TiledProperties::read_project(Value project) {
    for (const Value node : project["propertyTypes"].list()) {
        const std::string_view name = node["name"].text();
        const auto enter = [&](std::string_view use) {
            if (node.take(node.load().expanded_bytes, sizeof(CustomType) + name.size()))
                index_.emplace(std::pair{name, use}, types_.size());
        };
        if (!node["useAs"]) enter("");
        for (const Value use : node["useAs"].list()) enter(use.text());
        CustomType& type = types_.emplace_back();
        for (const Value value : node["values"].list()) {
            if (value.take(node.load().expanded_bytes, sizeof(std::string))) type.values.emplace_back(value.text());
        }
        type.as_flags = node["valuesAsFlags"].flag(false);
        for (const Value member : node["members"].list()) type.members.emplace(member["name"].text(), type_of(member));
    }
    // A default may be of a type that comes later.
    std::size_t index = 0;
    for (const Value node : project["propertyTypes"]) types_[index++].defaults = read(node["members"].list(), {});
}

TiledProperties::Type TiledProperties::type_of(Value entry) {
    return {std::string(entry["type"].text()), std::string(entry["propertytype"].text(entry["propertyType"].text()))};
}

const TiledProperties::CustomType* TiledProperties::find(std::string_view name, std::string_view use) const {
    if (name.empty()) return nullptr;
    auto found = index_.find({std::string(name), std::string(use)});
    if (found == index_.end()) found = index_.find({std::string(name), ""});
    return found != index_.end() ? &types_[found->second] : nullptr;
}

Properties TiledProperties::read(Value properties, Value types) const {
    if (properties.is(NodeKind::Object)) {
        MemberTypes stated;
        for (const Value type : types) stated.emplace(type.key(), Type{std::string(type.text())});
        return members_in(properties, stated);
    }
    Properties result;
    for (const Value entry : properties.list()) {
        // XML lists the members of a class as properties.
        append(result, typed(entry["name"].text(), type_of(entry), entry["value"].otherwise(entry["properties"])),
               entry);
    }
    return result;
}

Properties TiledProperties::members_in(Value object, const MemberTypes& types) const {
    Properties result;
    for (const Value value : object) {
        const auto type = types.find(value.key());
        append(result, typed(value.key(), type != types.end() ? type->second : Type{}, value), value);
    }
    return result;
}

Property TiledProperties::typed(std::string_view name, const Type& type, Value value) const {
    const CustomType* custom = find(type.custom, "property");
    Property property{std::string(name)};
    if (type.basic == "class" && value.is(NodeKind::Object)) {
        const MemberTypes unknown;
        property.value = members_in(value, custom != nullptr ? custom->members : unknown);
    } else if ((type.basic == "class" || type.basic == "list") && (!value || value.is(NodeKind::List))) {
        property.value = read(value, {});
    } else {
        property = untyped_property(name, value);
        convert(property, type.basic);
        const std::optional<std::int64_t> whole = integer_of(&property);
        if (type.basic == "file" && value.is(NodeKind::Text)) property.value = sources_.rebase(value);
        if (type.basic == "object" && whole) property.value = (whole == 0 ? "" : id_prefix_) + std::to_string(*whole);
        if (type.basic == "int" && whole && custom != nullptr)
            property.label = enum_label(*whole, custom->values, custom->as_flags);
    }
    property.type = type.custom.empty() ? type.basic : type.custom;
    if (property.type.empty() && value.is(NodeKind::Text)) property.type = "string";
    return property;
}

Properties TiledProperties::completed(Properties properties, std::string_view class_name, std::string_view use,
                                      Value place, std::size_t depth) const {
    if (const std::size_t deepest = place.load().limits.nesting; depth > deepest)
        place.fail(" has a class that " + past_limit("nesting", deepest), ErrorCode::LimitExceeded);
    if (types_.empty() || place.load().failed()) return properties;
    if (const CustomType* type = find(class_name, use)) inherit(properties, type->defaults, place);
    for (Property& property : properties.all) {
        if (auto* members = std::get_if<Properties>(&property.value))
            *members = completed(std::move(*members), property.type, "property", place, depth + 1);
    }
    return properties;
}

}  // namespace rigid::inline v1::io::detail
