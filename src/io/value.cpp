#include "io/value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/numbers.hpp"
#include "io/text.hpp"

namespace rigid::inline v1::io::detail {

Value Value::operator[](std::string_view key) const {
    if (is(NodeKind::Object)) {
        for (const Value member : *this) {
            if (member.key() == key) return member;
        }
    } else if (*this) {
        refuse("an object");
    }
    return {document_, absent};
}

Value Value::require(std::string_view key) const {
    const Value member = (*this)[key];
    if (!member) fail(fmt::format(" has no \"{}\"", key));
    return member;
}

Value Value::list() const {
    if (*this && !is(NodeKind::List)) refuse("a list");
    return *this;
}

Value::Iterator Value::begin() const { return Iterator({document_, index_ == absent ? absent : index_ + 1}); }
Value::Iterator Value::end() const { return Iterator({document_, index_ == absent ? absent : node().end}); }

std::size_t Value::size() const {
    std::size_t count = 0;
    for (Iterator child = begin(); child != end(); ++child) ++count;
    return count;
}

std::string_view Value::text(std::string_view fallback) const {
    if (is(NodeKind::List) || is(NodeKind::Object)) refuse("text");
    return *this ? spelling() : fallback;
}

bool Value::flag(bool fallback) const {
    if (!*this) return fallback;
    const std::optional<bool> flag = parse_flag(spelling());
    if (!flag) refuse("true or false");
    return flag.value_or(fallback);
}

float Value::number(float fallback, Interval range) const {
    if (!*this) return fallback;
    const std::optional<float> number = parse_float(spelling());
    if (number && range.holds(*number)) return *number;
    refuse(range.wording());
    return fallback;
}

double Value::wide_number(double fallback) const {
    if (!*this) return fallback;
    const std::optional<double> number = parse_double(spelling());
    if (!number) refuse("a number");
    return number.value_or(fallback);
}

std::int64_t Value::integer(std::int64_t fallback, std::int64_t lowest, std::int64_t highest) const {
    if (!*this) return fallback;
    const std::optional<std::int64_t> number = parse_integer(spelling());
    if (number && *number >= lowest && *number <= highest) return *number;
    refuse(number ? fmt::format("a whole number from {} to {}", lowest, highest) : "a whole number");
    return fallback;
}

Vec2 Value::pair(Vec2 fallback, Interval range) const {
    if (!*this) return fallback;
    if (is(NodeKind::List) && size() == 2) {
        const Value x{document_, index_ + 1}, y{document_, x.node().end};
        if (!x || !y) (x ? y : x).refuse("a number");
        return {x.number(fallback.x, range), y.number(fallback.y, range)};
    }
    refuse("two numbers, as in [1, 2]");
    return fallback;
}

std::size_t Value::choice(std::span<const std::string_view> words, std::size_t fallback) const {
    if (!*this) return fallback;
    const auto found = std::find(words.begin(), words.end(), spelling());
    if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
    refuse(fmt::format(R"(one of "{}"; the nearest is "{}")", fmt::join(words, R"(", ")"), nearest(spelling(), words)));
    return fallback;
}

std::string Value::path() const {
    const Tree& tree = document_->tree;
    if (document_->xml) return std::string(key().empty() ? "the element" : key());
    std::string path;
    for (std::uint32_t parent = 0; parent != index_;) {
        std::uint32_t child = parent + 1, position = 0;
        for (; tree[child].end <= index_; child = tree[child].end) ++position;
        const std::string key = excerpt(tree.key(child));
        path += tree[parent].kind == NodeKind::List ? fmt::format("[{}]", position)
                                                    : (path.empty() ? "" : ".") + key.substr(1, key.rfind('"') - 1);
        parent = child;
    }
    return path.empty() ? "the file" : path;
}

void Value::fail(std::string_view problem, ErrorCode code) const {
    if (load().failed()) return;
    if (index_ == absent) return document_->fail(0, fmt::format("a value that is left out{}", problem), code);
    document_->fail(node().offset, path().append(problem), code);
}

void Value::refuse(std::string_view rule) const {
    if (load().failed()) return;
    std::string found = "null";
    if (is(NodeKind::List)) found = fmt::format("a list of {}", size());
    if (is(NodeKind::Object)) found = "an object";
    if (is(NodeKind::Text)) found = excerpt(spelling());
    if (is(NodeKind::Flag) || is(NodeKind::Number)) found = spelling().substr(0, 80);
    fail(fmt::format(" is {}; it must be {}", found, rule));
}

bool Value::take(Allowance& allowance, std::size_t amount) const {
    if (!allowance.take(amount)) fail(' ' + past_limit(allowance.name, allowance.limit), ErrorCode::LimitExceeded);
    return !load().failed();
}

}  // namespace rigid::inline v1::io::detail
