#pragma once

#include <rigid/engine/support/array.hpp>

#include <cstdint>

namespace rigid::inline v1::detail {

/// The bands of one height that hold anything, from the lowest up. The height is a power of two, so that a band's
/// edges and a box's key are exact.
struct Level {
    using Key = std::int64_t;

    Memory* memory;
    float height = 0, inverse_height = 0;
    Array<Key> keys{memory};
    Array<Index> bands{memory};
    Index statics = 0;

    [[nodiscard]] Key key_of(float y) const {
        const float scaled = y * inverse_height;
        const auto whole = static_cast<Key>(scaled);
        return whole - (static_cast<float>(whole) > scaled ? 1 : 0);
    }

    /// The position of the first band whose key is not below this one.
    [[nodiscard]] RIGID_INLINE Index first_from(Key key) const {
        if (keys.empty() || key <= keys.front()) return 0;
        // Where bands have no gaps between them, which is usual, the key tells the position.
        const auto guess = static_cast<std::size_t>(key - keys.front());
        if (guess < keys.size() && keys[guess] == key) return static_cast<Index>(guess);
        if (key > keys.back()) return count(keys);
        Index first = 0;
        for (Index left = count(keys); left > 1; left -= left / 2)
            first += keys[first + left / 2 - 1] < key ? left / 2 : 0;
        return first;
    }
};

}  // namespace rigid::inline v1::detail
