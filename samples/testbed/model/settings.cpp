#include "testbed/model/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <istream>
#include <sstream>
#include <stdexcept>

namespace rigid::testbed {
namespace {

std::string to_literal(int value) { return std::to_string(value); }
std::string to_literal(bool value) { return value ? "true" : "false"; }
std::string to_literal(Combine value) {
    return fmt::format("rigid::Combine::{}", combine_names.at(static_cast<std::size_t>(value)));
}
std::string to_literal(float value) {
    const std::string digits = fmt::format("{}", value);
    return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}
std::string to_literal(Vec2 value) { return fmt::format("{{{}, {}}}", to_literal(value.x), to_literal(value.y)); }

template <class T>
void read(std::istream& text, T& value) {
    text >> std::boolalpha >> value;
}

void read(std::istream& text, Vec2& value) {
    char comma = 0;
    text >> value.x >> comma >> value.y;
    if (comma != ',') text.setstate(std::ios::failbit);
}

void read(std::istream& text, Combine& value) {
    std::string name;
    text >> name;
    const auto index = std::ranges::find(combine_names, name) - combine_names.begin();
    if (index == std::ssize(combine_names))
        text.setstate(std::ios::failbit);
    else
        value = static_cast<Combine>(index);
}

/// The others belong to Tuning.
bool has_own_setter(std::string_view name) {
    return name == "gravity" || name == "hz" || name == "threads" || name == "allow_sleep" || name == "continuous";
}

}  // namespace

Settings::Settings(const WorldDef& def)
    : Tuning(def.units_per_meter),
      gravity(def.gravity),
      hz(def.hz),
      threads(def.threads),
      allow_sleep(def.allow_sleep),
      continuous(def.continuous) {}

Settings::Settings(const World& world) : Settings(world.def()) { Tuning::operator=(world.tuning()); }

void Settings::apply_to(World& world) const {
    const Settings old(world);
    if (const Tuning& tuning = *this; tuning != world.tuning()) world.set_tuning(tuning);
    if (gravity != old.gravity) world.set_gravity(gravity);
    if (hz != old.hz) world.set_hz(hz);
    if (threads != old.threads) world.set_threads(threads);
    if (allow_sleep != old.allow_sleep) world.set_allow_sleep(allow_sleep);
    if (continuous != old.continuous) world.set_continuous(continuous);
}

bool Field::differs(const Settings& a, const Settings& b) const {
    return std::visit([&](auto pointer) { return a.*pointer != b.*pointer; }, member);
}

void Field::copy(const Settings& from, Settings& to) const {
    std::visit([&](auto pointer) { to.*pointer = from.*pointer; }, member);
}

std::string Field::literal(const Settings& settings) const {
    return std::visit([&](auto pointer) { return to_literal(settings.*pointer); }, member);
}

std::string as_cpp(const Settings& settings, const Settings& baseline) {
    std::string code, tuning;
    for (const Field& field : fields()) {
        if (!field.differs(settings, baseline)) continue;
        if (has_own_setter(field.name))
            code += fmt::format("world.set_{}({});\n", field.name, field.literal(settings));
        else
            tuning += fmt::format("tuning.{} = {};\n", field.name, field.literal(settings));
    }
    if (!tuning.empty()) code += "rigid::Tuning tuning = world.tuning();\n" + tuning + "world.set_tuning(tuning);\n";
    return code.empty() ? "// No setting is changed.\n" : code;
}

void assign(Settings& settings, std::string_view assignment) {
    const std::string_view name = assignment.substr(0, assignment.find('='));
    std::string names;
    for (const Field& field : fields()) {
        names.append(names.empty() ? "" : ", ").append(field.name);
        if (name != field.name) continue;
        Settings changed = settings;
        std::istringstream text(std::string(assignment.substr(minimum(name.size() + 1, assignment.size()))));
        std::visit([&](auto pointer) { read(text, changed.*pointer); }, field.member);
        if (text.fail() || text.peek() != std::istream::traits_type::eof()) {
            throw std::invalid_argument(
                fmt::format("cannot read \"{}\"; values look like 8, 0.5, true, 0,-10 or Min", assignment));
        }
        settings = changed;
        return;
    }
    throw std::invalid_argument(fmt::format("there is no setting \"{}\"; there are {}", name, names));
}

}  // namespace rigid::testbed
