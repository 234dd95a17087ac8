// A Writer and a Reader have the same calls, so that one function can list a record's fields for both.
#pragma once

#include <rigid/detail/bytes.hpp>
#include <rigid/engine/support/array.hpp>
#include <rigid/engine/support/call.hpp>

#include <concepts>
#include <optional>
#include <string>
#include <vector>

namespace rigid::inline v1::detail {

/// Version 2 added pending impulses, and gave each kind of joint its own fields and an unset wind drag a place.
inline constexpr std::uint32_t format_version = 2;

/// Neighbouring records are often alike in some of their fields. Those that repeat the last record's take one byte.
/// The first is compared with a default record.
struct LastFields {
    std::vector<std::byte> bytes;
    std::uint32_t version = format_version;
};

/// For a record whose bytes stand for all of it. One that equals the last needs no encoding or decoding.
template <class T>
struct LastRecord {
    LastFields fields{};
    std::optional<T> record{};
};

struct Writer {
    static constexpr std::uint32_t version = format_version;
    ByteWriter out;

    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

    template <class List, class Fields>
    void list(const List& items, const Fields& fields) {
        out.count(items.size());
        for (const auto& item : items) fields(*this, item);
    }

    template <class T, class Fields>
    void unless_repeated(const T& item, LastFields& last, const Fields& fields) {
        if (last.bytes.empty()) last.bytes = default_bytes<T>(fields);
        const std::size_t start = out.bytes().size();
        put(true);
        fields(*this, item);
        const std::span<const std::byte> now = out.bytes().subspan(start + 1);
        if (now.size() != last.bytes.size() || std::memcmp(now.data(), last.bytes.data(), now.size()) != 0)
            return last.bytes.assign(now.begin(), now.end());
        out.cut(start);
        put(false);
    }

    template <class T, class Fields>
    void unless_repeated(const T& item, LastRecord<T>& last, const Fields& fields) {
        if (last.record == item) return put(false);
        unless_repeated(item, last.fields, fields);
        last.record = item;
    }

    template <class T, class Fields>
    [[nodiscard]] static std::vector<std::byte> default_bytes(const Fields& fields) {
        Writer writer;
        const T record{};
        fields(writer, record);
        return writer.out.take();
    }

    /// The sign of a zero can differ between SIMD widths, and a reader would refuse what is not finite.
    [[nodiscard]] static float tidied(float value) { return value != 0 && is_finite(value) ? value : 0.f; }

private:
    template <class T>
    void put(const T& value) {
        out.write(value);
    }
    RIGID_INLINE void put(float value) { out.write(tidied(value)); }
    void put(Vec2 value) { (*this)(value.x, value.y); }
    void put(const Aabb& value) { (*this)(value.min, value.max); }
    void put(const std::string& text) {
        out.count(text.size());
        for (const char letter : text) out.write(letter);
    }
};

/// After its first problem it gives zeros, so whatever is used as an index must be checked where it is used.
struct Reader {
    explicit Reader(std::span<const std::byte> bytes) : in(bytes) {}

    ByteReader in;
    std::uint32_t version = format_version;

    template <class... Values>
    void operator()(Values&... values) {
        (get(values), ...);
    }
    template <class T>
    [[nodiscard]] T next() {
        return in.next<T>();
    }

    template <class List, class Fields>
    void list(List& items, const Fields& fields) {
        for (std::size_t left = in.count(1); left > 0 && ok(); --left) fields(*this, items.emplace_back());
    }

    template <class T, class Fields>
    void unless_repeated(T& item, LastFields& last, const Fields& fields) {
        if (next<bool>()) {
            const std::span<const std::byte> before = in.rest();
            fields(*this, item);
            last.bytes.assign(before.begin(), before.end() - std::ssize(in.rest()));
            last.version = version;
            return;
        }
        if (last.bytes.empty()) last = {Writer::default_bytes<T>(fields)};
        Reader again{last.bytes};
        again.version = last.version;
        fields(again, item);
    }

    template <class T, class Fields>
    void unless_repeated(T& item, LastRecord<T>& last, const Fields& fields) {
        if (!last.record) last.record.emplace();
        if (next<bool>()) fields(*this, last.record.emplace());
        item = *last.record;
    }

    [[nodiscard]] bool ok() const { return in.ok(); }
    bool require(bool holds, std::string_view problem) { return in.require(holds, problem); }

    /// Runs the checks of a public call, as checks(call).
    template <class Checks>
    bool check(std::string_view subject, const Checks& checks) {
        std::string problem;
        if (ok()) checks(Call{subject, &problem});
        return require(problem.empty(), problem);
    }

private:
    template <class T>
    void get(T& value) {
        in.read(value);
    }
    void get(std::string& text) {
        text.resize(in.count(1));
        for (char& letter : text) in.read(letter);
    }
};

/// For a list of plain values.
inline constexpr auto as_it_is = [](auto& archive, auto& value) { archive(value); };

/// An order in which things could have been added to lists that have them in the order of their age. older(i) gives the
/// next older one in each of its two lists, or no_index.
template <class Exists, class Older>
std::vector<Index> oldest_first(Index end, const Exists& exists, const Older& older) {
    std::vector<Index> order, waiting;
    std::vector<bool> done(end);
    for (Index start = 0; start < end; ++start) {
        if (exists(start) && !done[start]) waiting.push_back(start);
        while (!waiting.empty()) {
            const auto [a, b] = older(waiting.back());
            const Index blocking = a != no_index && !done[a] ? a : b;
            if (blocking != no_index && !done[blocking]) {
                waiting.push_back(blocking);
                continue;
            }
            done[order.emplace_back(waiting.back())] = true;
            waiting.pop_back();
        }
    }
    return order;
}

/// Whether none is repeated, and all are below `end`.
[[nodiscard]] inline bool are_distinct_indices(std::span<const Index> indices, std::size_t end) {
    std::vector<bool> seen(end);
    for (const Index index : indices) {
        if (index >= end || seen[index]) return false;
        seen[index] = true;
    }
    return true;
}

}  // namespace rigid::inline v1::detail
