// A snapshot's copy of the arrays that a step changes. Much in them repeats, as most things in a world are of a few
// kinds, and leaving that out is as quick as copying it.
//
// The three classes have the same calls, so one function can list the arrays for all.
#pragma once

#include <rigid/engine/simd/lanes.hpp>

#include <algorithm>

#include <memory>
#include <utility>

namespace rigid::inline v1::detail {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

/// Its capacity is left untouched until it is written to.
class Bytes {
public:
    std::size_t size = 0;

    [[nodiscard]] std::byte* data() const { return data_.get(); }
    void reserve(std::size_t bytes) {
        if (bytes <= capacity_) return;
        std::unique_ptr<std::byte[]> larger{new std::byte[bytes + bytes / 4]};  // NOLINT(*-c-arrays)
        std::copy_n(data(), size, larger.get());
        data_ = std::move(larger);
        capacity_ = bytes + bytes / 4;
    }

private:
    std::unique_ptr<std::byte[]> data_;  // NOLINT(*-c-arrays)
    std::size_t capacity_ = 0;
};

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
        bytes += sizeof(Index) + items.size() * (sizeof(T) + 1);
    }
    template <Block B>
    void lanes(const LaneArray<B>& items) {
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

    /// Eight items that are all like the one before them take a byte.
    template <Quad T>
    void repetitive(const Array<T>& items) {
        value(count(items));
        for (std::size_t first = 0; first < items.size(); first += 8) {
            const std::size_t bytes = std::min<std::size_t>(items.size() - first, 8) * sizeof(T);
            const bool varies =
                first == 0 || bytes < 8 * sizeof(T) || !repeats<sizeof(T), 8 * sizeof(T)>(bytes_of(items[first - 1]));
            value(varies);
            if (!varies) continue;
            bytes == 8 * sizeof(T) ? std::memcpy(at, &items[first], 8 * sizeof(T))
                                   : std::memcpy(at, &items[first], bytes);
            at += bytes;
        }
    }

    /// A column whose lanes are alike takes the room of one.
    template <Block B>
    void lanes(const LaneArray<B>& items) {
        value(items.size());
        std::byte* out = at;
        for (const B& block : std::span{items.data(), blocks_for(items.size())}) {
            std::byte* head = std::exchange(out, out + sizeof(std::uint64_t));
            std::uint64_t alike = 0;
            for_each_column<B>([&](std::size_t column) {
                const std::byte* from = bytes_of(block) + column * sizeof(Floats);
                if (repeats<sizeof(float), sizeof(Floats) - sizeof(float)>(from)) {
                    std::memcpy(std::exchange(out, out + sizeof(float)), from, sizeof(float));
                    alike |= std::uint64_t{1} << column;
                } else {
                    std::memcpy(std::exchange(out, out + sizeof(Floats)), from, sizeof(Floats));
                }
            });
            std::memcpy(head, &alike, sizeof alike);
        }
        at = out;
    }

private:
    template <class T>
    static const std::byte* bytes_of(const T& item) {
        return reinterpret_cast<const std::byte*>(&item);
    }
    /// Whether the `Length` bytes after the first `Period` only repeat those.
    template <std::size_t Period, std::size_t Length>
    RIGID_INLINE static bool repeats(const std::byte* from) {
        for (std::size_t done = 0; done < Length; done += 8) {
            const std::byte* word = from + std::min(done, Length - 8);
            if (std::memcmp(word, word + Period, 8) != 0) return false;
        }
        return true;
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
        for (std::size_t first = 0; first < items.size(); first += 8) {
            const std::size_t bytes = std::min<std::size_t>(items.size() - first, 8) * sizeof(T);
            if (!next<bool>()) {
                std::fill_n(&items[first], 8, T{items[first - 1]});
                continue;
            }
            bytes == 8 * sizeof(T) ? std::memcpy(&items[first], at, 8 * sizeof(T))
                                   : std::memcpy(&items[first], at, bytes);
            at += bytes;
        }
    }

    template <Block B>
    void lanes(LaneArray<B>& items) {
        items.resize(next<Index>());
        Unpacker in = *this;  // A copy, which the compiler knows that no store changes.
        for (B& block : std::span{items.data(), blocks_for(items.size())}) {
            const auto alike = in.next<std::uint64_t>();
            for_each_column<B>([&](std::size_t column) {
                std::byte* to = reinterpret_cast<std::byte*>(&block) + column * sizeof(Floats);
                if ((alike >> column & 1) != 0) {
                    const auto word = in.next<Index>();
                    const std::array<Index, 4> part{word, word, word, word};
                    for (std::size_t done = 0; done < sizeof(Floats); done += sizeof part)
                        std::memcpy(to + done, &part, sizeof part);
                } else {
                    std::memcpy(to, std::exchange(in.at, in.at + sizeof(Floats)), sizeof(Floats));
                }
            });
        }
        at = in.at;
    }
};

}  // namespace rigid::inline v1::detail
