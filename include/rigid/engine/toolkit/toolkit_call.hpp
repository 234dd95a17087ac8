// How each call of the modules that are built on World's public API begins.
#pragma once

#include <rigid/engine/base/calls.hpp>
#include <rigid/engine/base/field_checks.hpp>
#include <rigid/fields.hpp>

namespace rigid::inline v1::detail {

inline constexpr FieldRange angle_range{-1e6f, 1e6f};

/// An edit may run a hook, and the hook may move or destroy the world. So this keeps the world's key, and no World&
/// may be used after an edit.
struct ToolkitCall : Call {
    WorldKey key;

    /// The key is null if the call has no world. Otherwise its world must live.
    ToolkitCall(std::string_view call_name, WorldKey world_key = {}) : Call{call_name}, key(world_key) {
        if (key != WorldKey{}) static_cast<void>(world());
    }
    ToolkitCall(std::string_view call_name, World& target) : ToolkitCall(call_name, key_of(target, call_name)) {}

    World& world() const {
        World* found = find_world(key);
        if (found == nullptr) refuse_key(*this, key);
        return *found;
    }

    /// A number, a vector, an enum or a def, or an optional one.
    template <class T>
    void check(std::string_view field, const T& value, FieldRange range = {}) const {
        check_value(*this, {field}, value, range);
    }
    /// Checks and returns the value, or its default.
    float value_or(std::string_view field, std::optional<float> value, float usual, FieldRange range) const {
        check(field, value.value_or(usual), range);
        return value.value_or(usual);
    }
    void check_body(std::string_view field, Body body) const {
        if (!CallOn<WorldBase>{key, name}.owns(field, body) || !body)
            fail(ErrorCode::StaleHandle, std::string(field) + " is null or has been removed");
    }

private:
    IeeeScope ieee_{};
};

}  // namespace rigid::inline v1::detail
