// Portable bytes for snapshots: little-endian values, inside a versioned and checksummed envelope.
#pragma once

#include <rigid/config.hpp>
#include <rigid/detail/bit_cast.hpp>
#include <rigid/detail/inlining.hpp>
#include <rigid/error.hpp>
#include <rigid/filter.hpp>
#include <rigid/math/aabb.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace rigid::inline v1::detail {

static_assert(std::endian::native == std::endian::little, "rigid copies numbers to and from bytes as they are");

class ByteWriter {
public:
    [[nodiscard]] std::span<const std::byte> bytes() const { return {buffer_.data(), size_}; }
    [[nodiscard]] std::vector<std::byte> take() {
        buffer_.resize(std::exchange(size_, 0));
        if (buffer_.capacity() / 2 > buffer_.size()) buffer_.shrink_to_fit();  // The game may keep thousands.
        return std::move(buffer_);
    }
    RIGID_COLD void reserve(std::size_t size) { buffer_.resize(maximum(size, buffer_.size())); }
    /// Forgets what was written past that size.
    void cut(std::size_t size) { size_ = size; }

    template <class... Values>
    void write(const Values&... values) {
        (put(values), ...);
    }
    void count(std::size_t items) { put(static_cast<std::uint32_t>(items)); }
    void append(std::span<const std::byte> content) {
        std::copy(content.begin(), content.end(), extend(content.size()));
    }
    /// What fill() writes, after its size.
    template <class Fill>
    void block(const Fill& fill) {
        put(std::uint64_t{0});
        const std::size_t start = size_;
        fill();
        const std::uint64_t size = size_ - start;
        std::memcpy(buffer_.data() + start - sizeof size, &size, sizeof size);
    }

private:
    RIGID_INLINE std::byte* extend(std::size_t more) {
        if (more > buffer_.size() - size_) [[unlikely]]
            reserve(2 * size_ + more + 64);
        return buffer_.data() + std::exchange(size_, size_ + more);
    }
    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    RIGID_INLINE void put(T value) {
        std::memcpy(extend(sizeof(T)), &value, sizeof(T));
    }
    RIGID_INLINE void put(float value) { put(detail::bit_cast<std::uint32_t>(value)); }
    void put(double value) { put(detail::bit_cast<std::uint64_t>(value)); }
    void put(Vec2 value) { write(value.x, value.y); }
    void put(const Aabb& value) { write(value.min, value.max); }
    void put(const Filter& value) { write(value.category, value.mask, value.group); }
    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }

    std::vector<std::byte> buffer_;
    std::size_t size_ = 0;
};

/// Never reads past its bytes, and never gives a number that is not finite. After the first problem it gives zeros, so
/// a caller need only ask ok() before it trusts what it has read. Enumerations are the caller's to check.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

    [[nodiscard]] bool ok() const { return problem_.empty(); }
    [[nodiscard]] std::span<const std::byte> rest() const { return rest_; }
    [[nodiscard]] const std::string& problem() const { return problem_; }

    /// Returns ok().
    RIGID_INLINE bool require(bool holds, std::string_view problem) {
        if (!holds) [[unlikely]]
            fail(problem);
        return ok();
    }
    bool require_end() { return require(rest_.empty(), "there are bytes after the end"); }

    template <class... Values>
    void read(Values&... values) {
        (get(values), ...);
    }
    template <class T>
    [[nodiscard]] T next() {
        T value{};
        get(value);
        return value;
    }
    /// Of items that take at least `item_size` bytes each, so a damaged count cannot ask for much memory.
    [[nodiscard]] std::size_t count(std::size_t item_size) {
        const std::size_t items = next<std::uint32_t>();
        return require(items <= rest_.size() / item_size, "a list is longer than the data") ? items : 0;
    }
    [[nodiscard]] std::span<const std::byte> block() { return take(next<std::uint64_t>()); }

private:
    [[nodiscard]] std::span<const std::byte> take(std::uint64_t size) {
        if (!require(size <= rest_.size(), "the data is cut short")) return {};
        const std::span<const std::byte> taken = rest_.first(static_cast<std::size_t>(size));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }
    template <std::size_t Size>
    [[nodiscard]] RIGID_INLINE std::uint64_t bits() {
        std::uint64_t value = 0;
        if (rest_.size() < Size) [[unlikely]] {
            fail("the data is cut short");
            return 0;
        }
        std::memcpy(&value, rest_.data(), Size);
        rest_ = rest_.subspan(Size);
        return value;
    }
    /// Judged as an integer, which -ffast-math cannot fold.
    template <std::size_t Size>
    [[nodiscard]] RIGID_INLINE std::uint64_t finite_bits(std::uint64_t exponent) {
        const std::uint64_t value = bits<Size>();
        if ((value & exponent) != exponent) return value;
        fail("a number is not finite");
        return 0;
    }
    RIGID_COLD void fail(std::string_view problem) {
        if (ok()) problem_ = problem;
        rest_ = {};
    }

    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    RIGID_INLINE void get(T& value) {
        const std::uint64_t raw = bits<sizeof(T)>();
        if constexpr (std::is_same_v<T, bool>) require(raw <= 1, "a flag is neither 0 nor 1");
        value = static_cast<T>(raw);
    }
    RIGID_INLINE void get(float& value) {
        value = detail::bit_cast<float>(static_cast<std::uint32_t>(finite_bits<4>(0x7f80'0000U)));
    }
    void get(double& value) { value = detail::bit_cast<double>(finite_bits<8>(0x7ff0'0000'0000'0000U)); }
    void get(Vec2& value) { read(value.x, value.y); }
    void get(Aabb& value) { read(value.min, value.max); }
    void get(Filter& value) { read(value.category, value.mask, value.group); }
    template <class T>
    void get(std::optional<T>& value) {
        value = next<bool>() ? std::optional(next<T>()) : std::nullopt;
    }

    std::span<const std::byte> rest_;
    std::string problem_;
};

/// CRC-32, as in zip and PNG, by Kounavis and Berry's slicing: table k is for a byte that k more will follow.
[[nodiscard]] inline std::uint32_t checksum(std::span<const std::byte> bytes) {
    static constexpr auto tables = [] {
        std::array<std::array<std::uint32_t, 256>, 16> made{};
        for (std::uint32_t i = 0; i < 256; ++i) {
            std::uint32_t sum = i;
            for (auto& table : made) {
                for (int bit = 0; bit < 8; ++bit) sum = (sum >> 1U) ^ ((sum & 1U) * 0xedb8'8320U);
                table[i] = sum;
            }
        }
        return made;
    }();
    std::uint32_t sum = ~std::uint32_t{0};
    for (; bytes.size() >= 16; bytes = bytes.subspan(16)) {
        std::array<std::uint32_t, 4> words{};
        std::memcpy(words.data(), bytes.data(), 16);
        const auto part = [](std::uint32_t word, std::size_t last) {
            return tables[last + 3][word & 0xffU] ^ tables[last + 2][(word >> 8U) & 0xffU] ^
                   tables[last + 1][(word >> 16U) & 0xffU] ^ tables[last][word >> 24U];
        };
        sum = part(words[3], 0) ^ part(words[2], 4) ^ part(words[1], 8) ^ part(words[0] ^ sum, 12);
    }
    for (const std::byte byte : bytes)
        sum = tables[0][(sum ^ std::to_integer<std::uint32_t>(byte)) & 0xffU] ^ (sum >> 8U);
    return ~sum;
}

/// In order: an 8-byte signature, the version, then the release, the persistent state and the caches, each after its
/// 64-bit size, and the checksum of all that.
struct Envelope {
    using Signature = std::array<char, 8>;

    std::uint32_t version = 0;
    std::span<const std::byte> persistent{};
    std::span<const std::byte> caches{};  ///< open() leaves them out if another release wrote them.

    /// `out` must be empty. The two functions write their parts to it.
    template <class Persistent, class Caches>
    [[nodiscard]] static std::vector<std::byte> seal(ByteWriter& out, const Signature& signature, std::uint32_t version,
                                                     const Persistent& write_persistent, const Caches& write_caches) {
        for (const char letter : signature) out.write(letter);
        out.write(version);
        out.block([&] { out.append(std::as_bytes(std::span(release))); });
        out.block(write_persistent);
        out.block(write_caches);
        out.write(checksum(out.bytes()));
        return out.take();
    }
    [[nodiscard]] std::vector<std::byte> seal(const Signature& signature) const {
        ByteWriter out;
        out.reserve(release.size() + persistent.size() + caches.size() + 40);
        return seal(out, signature, version, [&] { out.append(persistent); }, [&] { out.append(caches); });
    }

    /// The parts point into `bytes`. An error's message does not name the call.
    static Result<Envelope> open(std::span<const std::byte> bytes, const Signature& signature, std::uint32_t newest) {
        ByteReader in{bytes};
        for (const char letter : signature) in.require(in.next<char>() == letter, "it is not this kind of snapshot");
        Envelope opened{in.next<std::uint32_t>()};
        in.require(opened.version <= newest, "its format is version " + std::to_string(opened.version) +
                                                 ", and this release reads up to " + std::to_string(newest));
        in.require(opened.version != 0, "its format is version 0, which does not exist");
        const std::span<const std::byte> writer = in.block();
        opened.persistent = in.block();
        opened.caches = in.block();
        const auto sum = in.next<std::uint32_t>();
        if (in.require_end())
            in.require(sum == checksum(bytes.first(bytes.size() - 4)), "the data is damaged: its checksum is wrong");
        if (!in.ok()) return Error{ErrorCode::BadData, in.problem()};
        const auto same = [](char letter, std::byte byte) { return static_cast<std::byte>(letter) == byte; };
        if (!std::equal(release.begin(), release.end(), writer.begin(), writer.end(), same)) opened.caches = {};
        return opened;
    }

private:
    static constexpr std::string_view release = RIGID_VERSION_STRING;
};

}  // namespace rigid::inline v1::detail
