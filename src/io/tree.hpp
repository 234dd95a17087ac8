// The tree that JSON and XML are parsed into.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/load.hpp"

namespace rigid::inline v1::io::detail {

enum class NodeKind : std::uint8_t { Null, Flag, Number, Text, List, Object };

/// Nodes lie in one array, each before its children. Scalars are kept as text, so that nothing is rounded twice.
class Tree {
public:
    struct Node {
        NodeKind kind = NodeKind::Null;
        std::uint32_t offset = 0;  ///< In the text of its document.
        std::uint32_t end = 0;     ///< The index after its last descendant.
        std::uint32_t start = 0;   ///< Of its key in `characters_`. Its text follows, up to the next node's key.
        std::uint32_t key_size = 0;
    };

    void add(NodeKind kind, std::string_view key, std::string_view text, std::size_t offset = 0);
    void open(NodeKind kind, std::string_view key, std::size_t offset = 0);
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
    std::string text{};  ///< UTF-8. It is kept so that lines need to be counted only for an error.
    bool xml = false;
    Tree tree{};

    [[nodiscard]] std::string place(std::size_t offset) const;  ///< "name:line"
    void fail(std::size_t offset, std::string_view problem, ErrorCode code = ErrorCode::BadData) const;
    /// Counts a value that lies within `depth` brackets or elements. Returns whether all is well so far.
    [[nodiscard]] bool admit(std::size_t offset, std::size_t depth) const;
};

/// Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);
/// For people and for diffs: a line for each key of a body or a joint, and one for all that is smaller.
[[nodiscard]] std::string print_json(const Tree& tree);

// Each fills the document's tree from its text, or fails its load.

/// With comments and trailing commas.
void parse_json(Document& document);
/// A Tiled map, tileset or template, arranged as its JSON would be.
void parse_tiled_xml(Document& document);

}  // namespace rigid::inline v1::io::detail
