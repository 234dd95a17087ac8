#pragma once

#include <rigid/error.hpp>
#include <rigid/fwd.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rigid::inline v1 {

namespace detail {
struct MemorySnapshot;
struct Access;
}  // namespace detail

/// Everything that decides a world's future: settings, caches, pending forces and events, user data, tile edits, the
/// next ids. Not listeners, hooks, threads or update()'s leftover time. See World::save and World::restore.
///
/// It is a value, and may outlive its world. Reuse one to avoid allocation.
class Snapshot {
public:
    /// Nothing has been saved in it, or it was moved from. It can then be neither restored nor written.
    [[nodiscard]] bool empty() const noexcept { return memory_ == nullptr; }
    /// The bytes that the save copied. What only edits change is shared with the world instead, and is not counted.
    [[nodiscard]] std::size_t size() const noexcept;

    enum class Caches { Keep, Drop };

    /// Checksummed, the same on every platform, and fit for a save game: every later release opens it. Only the same
    /// release continues it to the bit, and only with the caches; otherwise they are rebuilt.
    [[nodiscard]] std::vector<std::byte> to_bytes(Caches caches = Caches::Keep) const;
    /// A newer format, and cut or damaged data, give ErrorCode::BadData.
    static Result<Snapshot> from_bytes(std::span<const std::byte> bytes, Caches caches = Caches::Keep);

private:
    friend struct detail::Access;
    std::shared_ptr<detail::MemorySnapshot> memory_;  ///< Copies share it until one is saved into.
};

/// Where two worlds part. At most one id is set; none, for a setting of the world.
struct Difference {
    BodyId body{};
    ColliderId collider{};
    JointId joint{};
    std::string field{};
    std::string message{};  ///< As in `body 3 "crate": velocity is (1, 0) in a and (1.5, 0) in b`.

    friend bool operator==(const Difference&, const Difference&) = default;
};

/// Nothing if they agree in all that World::hash() covers. It looks at settings, bodies, colliders, joints,
/// contacts and pending inputs, in that order.
[[nodiscard]] std::optional<Difference> first_difference(const World& a, const World& b);

}  // namespace rigid::inline v1
