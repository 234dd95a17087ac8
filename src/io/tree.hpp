// The tree that JSON and XML are parsed into, and the checked way to read it.
#pragma once

#include <rigid/math/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/load.hpp"
#include "io/ranges.hpp"

namespace rigid::inline v1::io::detail {

enum class NodeKind : std::uint8_t { Null, Flag, Number, Text, List, Object };

/// Nodes lie in one array, each before its children. Scalars are kept as text, so that nothing is rounded twice.
class Tree {
public:
    struct Node {
        NodeKind kind = NodeKind::Null;
        std::uint32_t line = 0;
        std::uint32_t end = 0;    ///< The index after its last descendant.
        std::uint32_t start = 0;  ///< Of its key in `characters_`. Its text follows, up to the next node's key.
        std::uint32_t key_size = 0;
    };

    void add(NodeKind kind, std::string_view key, std::string_view text, std::uint32_t line = 0);
    void open(NodeKind kind, std::string_view key, std::uint32_t line = 0);
    void close();
    void close_or_drop_if_empty();

    [[nodiscard]] std::size_t depth() const { return open_.size(); }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    [[nodiscard]] const Node& operator[](std::uint32_t index) const { return nodes_[index]; }
    [[nodiscard]] std::string_view key(std::uint32_t index) const;
    [[nodiscard]] std::string_view text(std::uint32_t index) const;

private:
    std::vector<Node> nodes_;
    std::string characters_;
    std::vector<std::uint32_t> open_;
};

struct Document {
    Load* load = nullptr;
    std::string name{};
    bool xml = false;
    Tree tree{};

    void fail(std::uint32_t line, std::string_view problem, ErrorCode code = ErrorCode::BadData) const;
};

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
    [[nodiscard]] std::uint32_t line() const { return node().line; }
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

[[nodiscard]] std::string print_json(const Tree& tree);

// Each fills the document's tree from UTF-8, or fails its load.

/// With comments and trailing commas.
void parse_json(std::string text, Document& document);
/// A Tiled map, tileset or template, arranged as its JSON would be.
void parse_tiled_xml(std::string_view text, Document& document);

}  // namespace rigid::inline v1::io::detail
