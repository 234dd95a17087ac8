#pragma once

namespace rigid::inline v1::detail {

/// A base for scopes, interfaces and whatever else is neither copied nor moved.
struct Immovable {
    Immovable() = default;
    Immovable(const Immovable&) = delete;
    Immovable(Immovable&&) = delete;
    Immovable& operator=(const Immovable&) = delete;
    Immovable& operator=(Immovable&&) = delete;
    ~Immovable() = default;
};

}  // namespace rigid::inline v1::detail
