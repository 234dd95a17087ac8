// Reads the objects of a scene file strictly: a key that nothing asks for is a mistake.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/scene_fields.hpp"
#include "io/value.hpp"

namespace rigid::inline v1::io::detail {

class Members {
public:
    explicit Members(Value object) : object_(object) {}

    Value operator[](std::string_view key);
    /// Its absence is reported by finish(), after any misspelling that may explain it.
    Value require(std::string_view key);
    /// Which of these keys it has. Two is a mistake.
    std::optional<std::size_t> one_of(std::span<const std::string_view> keys);

    template <Record T>
    void read_fields(T& record);

    /// Refuses keys that were not asked for, or that are there twice. Returns whether all is well so far.
    bool finish();
    /// For a required key without which the others are unknown. Blames a near spelling of it, if there is one.
    void fail_for_missing();

private:
    Value object_;
    std::vector<std::string_view> known_;
    std::string_view missing_;
};

// Each leaves the target as it is if the value is absent.

void read_into(Value value, bool& target);
void read_into(Value value, std::string& target);
void read_into(Value value, std::uint64_t& target, InHex /*style*/ = {});
void read_into(Value value, int& target);
void read_into(Value value, std::uint8_t& target);
void read_into(Value value, float& target);
void read_into(Value value, Vec2& target);

template <HasNames T>
void read_into(Value value, T& target) {
    target = static_cast<T>(value.choice(names_of(target), static_cast<std::size_t>(target)));
}

template <Record T>
void read_into(Value value, T& target) {
    if (!value) return;
    Members members{value};
    members.read_fields(target);
    members.finish();
}

template <class T, class... Rule>
void read_into(Value value, std::optional<T>& target, Rule... rule) {
    if (value) read_into(value, target.emplace(), rule...);
}

/// Fails with a complaint of the core's, if there is one, at the member of the object that it names.
void blame(Value object, std::string_view problem);

/// Each is checked by its table.
template <Record T>
void read_list(Value list, std::vector<T>& records) {
    for (const Value node : list.list()) {
        if (!node.take(node.load().expanded_bytes, sizeof(T))) return;
        read_into(node, records.emplace_back());
        if (node.load().failed()) return;
        blame(node, problem_in([&](const Call& call) { check_fields(call, records.back()); }));
    }
}

template <Record T>
void Members::read_fields(T& record) {
    fields(record,
           [&](std::string_view key, auto member, auto... rule) { read_into((*this)[key], record.*member, rule...); });
}

}  // namespace rigid::inline v1::io::detail
