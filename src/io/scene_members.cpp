#include "io/scene_members.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "io/numbers.hpp"
#include "io/text.hpp"

namespace rigid::inline v1::io::detail {

Value Members::operator[](std::string_view key) {
    known_.push_back(key);
    return object_[key];
}

Value Members::require(std::string_view key) {
    const Value value = (*this)[key];
    if (!value && missing_.empty()) missing_ = key;
    return value;
}

std::optional<std::size_t> Members::one_of(std::span<const std::string_view> keys) {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (!(*this)[keys[i]]) continue;
        if (found) object_.fail(fmt::format(R"( has both "{}" and "{}"; it may have one)", keys[*found], keys[i]));
        found = i;
    }
    return found;
}

bool Members::finish() {
    std::vector<bool> seen(known_.size());
    for (const Value member : object_) {
        const auto index =
            static_cast<std::size_t>(std::find(known_.begin(), known_.end(), member.key()) - known_.begin());
        if (index == known_.size()) {
            member.fail(fmt::format(R"( is not a key here; the nearest is "{}")", nearest(member.key(), known_)));
        } else if (seen[index]) {
            member.fail(" is there twice");
        } else {
            seen[index] = true;
        }
    }
    if (!missing_.empty()) object_.fail(fmt::format(R"( has no "{}")", missing_));
    return !object_.load().failed();
}

void Members::fail_for_missing() {
    for (const Value member : object_) {
        const bool slip = member.key() != missing_ && letters_apart(member.key(), missing_) <= 2;
        if (slip) member.fail(fmt::format(R"( is not a key here; the nearest is "{}")", missing_));
    }
    object_.fail(fmt::format(R"( has no "{}")", missing_));
}

void read_into(Value value, bool& target) { target = value.flag(target); }

void read_into(Value value, std::string& target) {
    if (value) target = value.text();
}

void read_into(Value value, std::uint64_t& target, InHex /*style*/) {
    if (!value) return;
    const std::optional<std::uint64_t> bits = parse_bits(value.text());
    if (!bits) value.refuse(R"(a whole number of up to 64 bits, or text such as "0xff")");
    target = bits.value_or(target);
}

void read_into(Value value, std::uint8_t& target) { target = static_cast<std::uint8_t>(value.integer(target, 0, 255)); }

void read_into(Value value, int& target) {
    target = static_cast<int>(value.integer(target, std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
}

void read_into(Value value, float& target) {
    const std::string_view word = value.is(NodeKind::Text) ? value.text() : "";
    const float bound = word == "unlimited" ? unlimited : -unlimited;
    target = word == "unlimited" || word == "-unlimited" ? bound : value.number(target, any_float);
}

void read_into(Value value, Vec2& target) { target = value.pair(target, any_float); }

void blame(Value object, std::string_view problem) {
    if (problem.empty()) return;
    const std::size_t verb = minimum(problem.find(" is "), problem.size());
    Value culprit = object;
    for (std::size_t at = 0, dot = 0; at < verb; at = dot + 1) {
        dot = minimum(problem.find('.', at), verb);
        culprit = culprit.is(NodeKind::Object) ? culprit[problem.substr(at, dot - at)] : Value{};
    }
    culprit ? culprit.fail(problem.substr(verb)) : object.fail(": " + std::string(problem));
}

}  // namespace rigid::inline v1::io::detail
