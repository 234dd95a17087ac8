// A snapshot's copy of the arrays that a step changes. Much in them repeats, as most things in a world are of a few
// kinds, and leaving that out is as quick as copying it.
//
// The three classes have the same calls, so one function can list the arrays for all.
#pragma once

#include "simd/lanes.hpp"

#include <algorithm>
#include <bit>
#include <memory>

namespace rigid::inline v1::detail {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

/// Its capacity is left untouched until it is written to.
class Bytes {
public:
    Bytes() = default;
    Bytes(const Bytes& other) { *this = other; }
    Bytes(Bytes&&) = delete;
    Bytes& operator=(const Bytes& other) {
        if (this == &other) return *this;
        std::copy_n(other.data(), other.size, make_room(other.size));
        size = other.size;
        return *this;
    }
    Bytes& operator=(Bytes&&) = delete;
    ~Bytes() = default;

    std::size_t size = 0;

    [[nodiscard]] const std::byte* data() const { return data_.get(); }
    /// The content is lost, unless this fails.
    std::byte* make_room(std::size_t bytes) {
        if (bytes > capacity_) {
            data_.reset(new std::byte[bytes + bytes / 4]);  // NOLINT(*-owning-memory)
            capacity_ = bytes + bytes / 4;
        }
        return data_.get();
    }

private:
    std::unique_ptr<std::byte[]> data_;  // NOLINT(*-c-arrays)
    std::size_t capacity_ = 0;
};

template <Block B>
inline constexpr std::size_t columns_of = sizeof(B) / sizeof(Floats);

/// Finds the most that a Packer can write.
struct Measurer {
    std::size_t bytes = 0;

    template <Plain T>
    void value(const T& /*item*/) {
        bytes += sizeof(T);
    }
    template <Plain T>
    void array(const Array<T>& items) {
        bytes += sizeof(Index) + items.size() * sizeof(T);
    }
    template <Quad T>
    void repetitive(const Array<T>& items) {
        bytes += sizeof(Index) + items.size() * (sizeof(T) + 1) + sizeof(std::uint64_t);
    }
    template <Block B>
    void lanes(const LaneArray<B>& items, std::size_t /*first_column*/ = 0) {
        bytes += sizeof(Index) + blocks_for(items.size()) * (sizeof(B) + sizeof(std::uint64_t));
    }
};

struct Packer {
    std::byte* at;

    template <Plain T>
    void value(const T& item) {
        std::memcpy(at, &item, sizeof(T));
        at += sizeof(T);
    }
    template <Plain T>
    void array(const Array<T>& items) {
        value(count(items));
        if (!items.empty()) std::memcpy(at, items.data(), items.size() * sizeof(T));
        at += items.size() * sizeof(T);
    }

    /// An item that is like the one before it takes a bit.
    template <Quad T>
    void repetitive(const Array<T>& items) {
        value(count(items));
        std::byte* out = at;
        std::array<std::uint64_t, 2> last{};
        for (std::size_t first = 0; first < items.size(); first += 64) {
            std::byte* head = std::exchange(out, out + sizeof(std::uint64_t));
            std::uint64_t differs = 0;
            for (std::size_t i = first; i < std::min(items.size(), first + 64); ++i) {
                const auto item = std::bit_cast<std::array<std::uint64_t, 2>>(items[i]);
                const bool is_new = ((item[0] ^ last[0]) | (item[1] ^ last[1])) != 0;
                std::memcpy(out, item.data(), sizeof(T));
                out += is_new ? sizeof(T) : 0;
                differs |= std::uint64_t{is_new} << (i - first);
                last = item;
            }
            std::memcpy(head, &differs, sizeof differs);
        }
        at = out;
    }

    /// A column whose eight lanes are alike takes the room of one. Those before `first_column` are left out.
    template <Block B>
    void lanes(const LaneArray<B>& items, std::size_t first_column = 0) {
        static_assert(columns_of<B> <= 64);
        value(items.size());
        std::byte* out = at;
        for (const B& block : std::span{items.data(), blocks_for(items.size())}) {
            std::byte* head = std::exchange(out, out + sizeof(std::uint64_t));
            std::uint64_t varies = 0;
            for (std::size_t column = first_column; column < columns_of<B>; ++column) {
                const std::byte* from = reinterpret_cast<const std::byte*>(&block) + column * sizeof(Floats);
                std::array<std::uint64_t, 4> two{};
                std::memcpy(two.data(), from, sizeof two);
                const std::uint64_t swapped = std::rotl(two[0], 32);
                const bool mixed =
                    ((two[0] ^ swapped) | (two[1] ^ swapped) | (two[2] ^ swapped) | (two[3] ^ swapped)) != 0;
                std::memcpy(out, from, sizeof(Floats));
                out += mixed ? sizeof(Floats) : sizeof(float);
                varies |= std::uint64_t{mixed} << column;
            }
            std::memcpy(head, &varies, sizeof varies);
        }
        at = out;
    }
};

struct Unpacker {
    const std::byte* at;

    template <Plain T>
    void value(T& item) {
        std::memcpy(&item, at, sizeof(T));
        at += sizeof(T);
    }
    template <Plain T>
    [[nodiscard]] T next() {
        T item{};
        value(item);
        return item;
    }
    template <Plain T>
    void array(Array<T>& items) {
        items.resize(next<Index>());
        if (!items.empty()) std::memcpy(items.data(), at, items.size() * sizeof(T));
        at += items.size() * sizeof(T);
    }

    template <Quad T>
    void repetitive(Array<T>& items) {
        items.resize(next<Index>());
        Unpacker in = *this;  // A copy, which the compiler knows that no store changes.
        auto item = std::bit_cast<T>(std::array<std::uint64_t, 2>{});
        std::uint64_t differs = 0;
        std::size_t i = 0;
        for (T& out : items) {
            differs = i++ % 64 == 0 ? in.next<std::uint64_t>() : differs >> 1;
            if ((differs & 1) != 0) in.value(item);
            out = item;
        }
        at = in.at;
    }

    /// The columns that were left out become zero.
    template <Block B>
    void lanes(LaneArray<B>& items, std::size_t first_column = 0) {
        items.resize(next<Index>());
        Unpacker in = *this;
        for (B& block : std::span{items.data(), blocks_for(items.size())}) {
            auto* out = reinterpret_cast<std::byte*>(&block);
            std::memset(out, 0, first_column * sizeof(Floats));
            const auto varies = in.next<std::uint64_t>();
            for (std::size_t column = first_column; column < columns_of<B>; ++column) {
                Indices words;  // NOLINT(*-member-init)
                (varies >> column & 1) != 0 ? in.value(words) : words.fill(in.next<Index>());
                std::memcpy(out + column * sizeof(Floats), &words, sizeof words);
            }
        }
        at = in.at;
    }
};

}  // namespace rigid::inline v1::detail
