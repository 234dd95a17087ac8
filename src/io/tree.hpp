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

[[nodiscard]] std::string print_json(const Tree& tree);

// Each fills the document's tree from UTF-8, or fails its load.

/// With comments and trailing commas.
void parse_json(std::string text, Document& document);
/// A Tiled map, tileset or template, arranged as its JSON would be.
void parse_tiled_xml(std::string_view text, Document& document);

}  // namespace rigid::inline v1::io::detail
