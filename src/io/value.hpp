// The checked way to read a document.
#pragma once

#include <optional>
#include <span>

#include "io/numbers.hpp"
#include "io/tree.hpp"

namespace rigid::inline v1::io::detail {

/// A node of a document, or the absence of one, as which null counts too. A getter gives its fallback for an absent
/// one, and fails the load for one of the wrong sort. Text that spells a number or a flag is one, as in XML.
class Value {
public:
    class Iterator;

    Value() = default;
    explicit Value(const Document& document) : Value(&document, document.tree.size() > 0 ? 0 : absent) {}

    explicit operator bool() const { return kind() != NodeKind::Null; }
    [[nodiscard]] NodeKind kind() const { return index_ == absent ? NodeKind::Null : node().kind; }
    [[nodiscard]] bool is(NodeKind other) const { return kind() == other; }
    [[nodiscard]] std::string_view key() const { return document_->tree.key(index_); }
    [[nodiscard]] std::string place() const { return document_->place(node().offset); }
    [[nodiscard]] const Document& document() const { return *document_; }
    [[nodiscard]] Load& load() const { return *document_->load; }

    [[nodiscard]] Value operator[](std::string_view key) const;
    [[nodiscard]] Value require(std::string_view key) const;
    [[nodiscard]] Value otherwise(Value other) const { return *this ? *this : other; }
    /// Itself, after failing unless it is absent or a list.
    [[nodiscard]] Value list() const;
    /// Over its children, until the load fails.
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] Iterator end() const;
    [[nodiscard]] std::size_t size() const;

    [[nodiscard]] std::string_view text(std::string_view fallback = {}) const;
    [[nodiscard]] bool flag(bool fallback) const;
    [[nodiscard]] float number(float fallback, Interval range = any_coordinate) const;
    [[nodiscard]] double wide_number(double fallback) const;
    [[nodiscard]] std::int64_t integer(std::int64_t fallback, std::int64_t lowest, std::int64_t highest) const;
    [[nodiscard]] Vec2 pair(Vec2 fallback, Interval range = any_coordinate) const;  ///< [x, y]
    /// The index of the word that it is.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> words, std::size_t fallback = 0) const;

    /// "file:line: bodies[2].angle" and then the problem, which begins with a verb or a colon.
    void fail(std::string_view problem, ErrorCode code = ErrorCode::BadData) const;
    void refuse(std::string_view rule) const;  ///< "... is -1; it must be " and the rule.
    /// Fails unless that much is left.
    bool take(Allowance& allowance, std::size_t amount) const;

private:
    static constexpr std::uint32_t absent = ~std::uint32_t{0};

    Value(const Document* document, std::uint32_t index) : document_(document), index_(index) {}
    [[nodiscard]] const Tree::Node& node() const { return document_->tree[index_]; }
    [[nodiscard]] std::string_view spelling() const { return document_->tree.text(index_); }
    [[nodiscard]] std::string path() const;

    const Document* document_ = nullptr;
    std::uint32_t index_ = absent;
};

class Value::Iterator {
public:
    explicit Iterator(Value at) : at_(at) {}
    Value operator*() const { return at_; }
    void operator++() { at_.index_ = at_.node().end; }
    bool operator==(const Iterator& other) const { return at_.index_ == other.at_.index_ || at_.load().failed(); }

private:
    Value at_;
};

}  // namespace rigid::inline v1::io::detail
