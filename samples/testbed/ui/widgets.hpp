// Rows of a label and an editor. Each editor returns whether it changed the value.
#pragma once

#include <rigid/joint.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "testbed/model/session.hpp"
#include "testbed/ui/theme.hpp"

namespace rigid::testbed {

[[nodiscard]] inline float em(float count) { return count * ImGui::GetFontSize(); }

void paragraph(std::string_view text, Color color = theme::text);
void heading(std::string_view text);
void tooltip(std::string_view text);  ///< For the item before it.
bool toggle_button(const char* label, bool on, float width = 0);
/// Fills the line. Its text may be anything, while ImGui would read "##" in a label.
bool text_button(const char* id, const std::string& text);

/// Tells widgets of the same name apart. It keeps ImGui's stack in order when a setter throws.
class IdScope {
public:
    explicit IdScope(const char* name) { ImGui::PushID(name); }
    IdScope(const IdScope&) = delete;
    IdScope(IdScope&&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    IdScope& operator=(IdScope&&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

/// While it lives, the next widget stands to the right of a label and fills the line. Name that widget "##".
class Row {
public:
    explicit Row(const char* label, std::string_view advice = {}, Color color = theme::text);
    Row(const Row&) = delete;
    Row(Row&&) = delete;
    Row& operator=(const Row&) = delete;
    Row& operator=(Row&&) = delete;
    ~Row();

private:
    IdScope scope_;
    std::string_view advice_;
};

void show(const char* label, std::string_view value);
void show(const char* label, float value);
void show(const char* label, Vec2 value);

bool choose(int& index, std::span<const char* const> names);  ///< Inside a Row.

template <class Enum>
bool choose(Enum& value, std::span<const char* const> names) {
    int index = static_cast<int>(value);
    const bool changed = choose(index, names);
    value = static_cast<Enum>(index);
    return changed;
}

bool edit(const char* label, bool& value);
bool edit(const char* label, float& value, float lower = -unlimited);
bool edit(const char* label, Vec2& value);
bool edit(const char* label, Pose& pose);
bool edit(const char* label, Spring& spring);
bool edit(const char* label, Motor& motor);
bool edit(const char* label, Range& range);
bool edit_limit(const char* label, float& value, float off, float initial);  ///< A number with a switch.

/// Edits a property of a handle through its getter and setter.
template <class Handle, class Value, class... Limits>
void property(Session& session, const char* label, const Handle& handle, Value (Handle::*get)() const,
              void (Handle::*set)(Value) const, Limits... limits) {
    if (Value value = (handle.*get)(); edit(label, value, limits...)) session.set(handle, get, set, value);
}

}  // namespace rigid::testbed
