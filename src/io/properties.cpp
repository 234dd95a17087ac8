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

std::size_t own_weight(const Property& property) {
    return sizeof(Property) + property.name.size() + property.type.size() +
           detail::text_of(&property).value_or("").size();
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
        places.erase(found);  // A name that `base` repeats must not cost another merge.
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

std::optional<bool> Properties::flag(std::string_view name) const { return detail::flag_of(find(name)); }
std::optional<std::int64_t> Properties::integer(std::string_view name) const { return detail::integer_of(find(name)); }
std::optional<double> Properties::number(std::string_view name) const { return detail::number_of(find(name)); }
std::optional<std::string_view> Properties::text(std::string_view name) const { return detail::text_of(find(name)); }

std::optional<Vec2> Properties::point(std::string_view name) const {
    const auto* held = held_by<Vec2>(find(name));
    return held != nullptr ? std::optional{*held} : std::nullopt;
}

const Properties* Properties::members(std::string_view name) const { return held_by<Properties>(find(name)); }

std::optional<std::string_view> detail::text_of(const Property* property) {
    if (const auto* text = held_by<std::string>(property)) return *text;
    return property != nullptr && property->label ? std::optional<std::string_view>{*property->label} : std::nullopt;
}

std::optional<bool> detail::flag_of(const Property* property) {
    if (const auto* text = held_by<std::string>(property)) return parse_flag(*text);
    if (const auto* flag = held_by<bool>(property)) return *flag;
    const auto* whole = held_by<std::int64_t>(property);
    return whole != nullptr && (*whole == 0 || *whole == 1) ? std::optional{*whole == 1} : std::nullopt;
}

std::optional<std::int64_t> detail::integer_of(const Property* property) {
    if (const auto* text = held_by<std::string>(property)) return parse_integer(*text);
    const auto* whole = held_by<std::int64_t>(property);
    return whole != nullptr ? std::optional{*whole} : std::nullopt;
}

std::optional<double> detail::number_of(const Property* property) {
    if (const auto* text = held_by<std::string>(property)) return parse_double(*text);
    if (const auto* real = held_by<double>(property)) return *real;
    const auto* whole = held_by<std::int64_t>(property);
    return whole != nullptr ? std::optional{static_cast<double>(*whole)} : std::nullopt;
}

Property detail::untyped_property(std::string_view name, Value value) {
    Property property{std::string(name)};
    if (value.is(NodeKind::Flag)) {
        property.value = value.flag(false);
    } else if (value.is(NodeKind::Text)) {
        property.value = std::string(value.text());
    } else if (value.is(NodeKind::Number)) {
        property.value = parse_double(value.text()).value_or(0);
        if (const std::optional<std::int64_t> whole = parse_integer(value.text())) property.value = *whole;
    } else if (value) {
        Properties members;
        for (const Value member : value) append(members, untyped_property(member.key(), member), member);
        property.type = value.is(NodeKind::List) ? "list" : "class";
        property.value = std::move(members);
    }
    return property;
}

void detail::append(Properties& properties, Property property, Value place) {
    place.take(place.load().expanded_bytes, own_weight(property));
    properties.all.push_back(std::move(property));
}

void detail::inherit(Properties& own, const Properties& base, Value place) {
    if (!base.all.empty() && place.take(place.load().expanded_bytes, weight_of(base))) merge_properties(own, base);
}

std::size_t detail::weight_of(const Properties& properties) {
    std::size_t weight = 0;
    for (const Property& property : properties.all) {
        weight += own_weight(property);
        if (const auto* members = held_by<Properties>(&property)) weight += weight_of(*members);
    }
    return weight;
}

std::size_t detail::weight_of(const std::vector<std::string>& tags) {
    std::size_t weight = 0;
    for (const std::string& tag : tags) weight += sizeof(std::string) + tag.size();
    return weight;
}

std::size_t detail::weight_of(const MapObject& object) {
    return sizeof(MapObject) + object.name.size() + object.class_name.size() + object.id.size() +
           weight_of(object.tags) + weight_of(object.properties) + object.points.size() * sizeof(Vec2);
}

}  // namespace rigid::inline v1::io
