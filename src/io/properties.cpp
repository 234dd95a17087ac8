#include "io/properties.hpp"

#include <algorithm>
#include <map>

#include "io/numbers.hpp"

namespace rigid::inline v1::io {
namespace {

template <class T>
const T* held_by(const Property* property) {
    return property != nullptr ? std::get_if<T>(&property->value) : nullptr;
}

void merge_properties(Properties& own, const Properties& base) {
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < own.all.size(); ++i) places.emplace(own.all[i].name, i);
    for (const Property& property : base.all) {
        const auto found = places.find(property.name);
        if (found == places.end()) {
            own.all.push_back(property);
            continue;
        }
        Property& overriding = own.all[found->second];
        auto* members = std::get_if<Properties>(&overriding.value);
        const auto* defaults = held_by<Properties>(&property);
        if (members != nullptr && defaults != nullptr && overriding.type != "list")
            merge_properties(*members, *defaults);
    }
}

}  // namespace

Properties::Properties() = default;
Properties::Properties(const Properties& other) = default;
Properties::Properties(Properties&& other) noexcept = default;
Properties& Properties::operator=(const Properties& other) = default;
Properties& Properties::operator=(Properties&& other) noexcept = default;
Properties::~Properties() = default;

const Property* Properties::find(std::string_view name) const {
    const auto found = std::find_if(all.begin(), all.end(), [&](const Property& one) { return one.name == name; });
    return found != all.end() ? &*found : nullptr;
}

std::optional<bool> Properties::flag(std::string_view name) const {
    const Property* property = find(name);
    return property != nullptr ? detail::flag_of(*property) : std::nullopt;
}

std::optional<std::int64_t> Properties::integer(std::string_view name) const {
    const Property* property = find(name);
    return property != nullptr ? detail::integer_of(*property) : std::nullopt;
}

std::optional<double> Properties::number(std::string_view name) const {
    const Property* property = find(name);
    return property != nullptr ? detail::number_of(*property) : std::nullopt;
}

std::optional<std::string_view> Properties::text(std::string_view name) const {
    const auto* held = held_by<std::string>(find(name));
    return held != nullptr ? std::optional<std::string_view>{*held} : std::nullopt;
}

std::optional<Vec2> Properties::point(std::string_view name) const {
    const auto* held = held_by<Vec2>(find(name));
    return held != nullptr ? std::optional{*held} : std::nullopt;
}

const Properties* Properties::members(std::string_view name) const { return held_by<Properties>(find(name)); }

std::optional<bool> detail::flag_of(const Property& property) {
    if (const auto* text = held_by<std::string>(&property)) return parse_flag(*text);
    if (const auto* flag = held_by<bool>(&property)) return *flag;
    const auto* whole = held_by<std::int64_t>(&property);
    return whole != nullptr && (*whole == 0 || *whole == 1) ? std::optional{*whole == 1} : std::nullopt;
}

std::optional<std::int64_t> detail::integer_of(const Property& property) {
    if (const auto* text = held_by<std::string>(&property)) return parse_integer(*text);
    const auto* whole = held_by<std::int64_t>(&property);
    return whole != nullptr ? std::optional{*whole} : std::nullopt;
}

std::optional<double> detail::number_of(const Property& property) {
    if (const auto* text = held_by<std::string>(&property)) return parse_double(*text);
    if (const auto* real = held_by<double>(&property)) return *real;
    const auto* whole = held_by<std::int64_t>(&property);
    return whole != nullptr ? std::optional{static_cast<double>(*whole)} : std::nullopt;
}

Property detail::untyped_property(std::string_view name, Value value) {
    Property property{std::string(name)};
    if (value.is(NodeKind::Flag)) {
        property.value = value.flag(false);
    } else if (value.is(NodeKind::Text)) {
        property.value = std::string(value.text());
    } else if (value.is(NodeKind::Number)) {
        property.value = value.wide_number(0);
        if (const std::optional<std::int64_t> whole = parse_integer(value.text())) property.value = *whole;
    } else if (value) {
        Properties members;
        for (const Value member : value) members.all.push_back(untyped_property(member.key(), member));
        property.type = value.is(NodeKind::List) ? "list" : "class";
        property.value = std::move(members);
    }
    return property;
}

void detail::inherit(Properties& own, const Properties& base, Value place) {
    if (!base.all.empty() && place.take(place.load().expanded_bytes, weight_of(base))) merge_properties(own, base);
}

std::size_t detail::weight_of(const Properties& properties) {
    std::size_t weight = 0;
    for (const Property& property : properties.all) {
        weight += sizeof(Property) + property.name.size() + property.type.size();
        if (const auto* text = held_by<std::string>(&property)) weight += text->size();
        if (const auto* members = held_by<Properties>(&property)) weight += weight_of(*members);
    }
    return weight;
}

std::size_t detail::weight_of(const MapObject& object) {
    std::size_t weight = sizeof(MapObject) + object.name.size() + object.class_name.size() + object.id.size() +
                         weight_of(object.properties) + object.points.size() * sizeof(Vec2);
    for (const std::string& tag : object.tags) weight += sizeof(std::string) + tag.size();
    return weight;
}

}  // namespace rigid::inline v1::io
