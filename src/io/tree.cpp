#include "io/tree.hpp"

#include <fmt/format.h>

namespace rigid::inline v1::io::detail {

void Tree::add(NodeKind kind, std::string_view key, std::string_view text, std::uint32_t line) {
    nodes_.push_back({kind, line, static_cast<std::uint32_t>(nodes_.size() + 1),
                      static_cast<std::uint32_t>(characters_.size()), static_cast<std::uint32_t>(key.size())});
    characters_.append(key).append(text);
}

void Tree::open(NodeKind kind, std::string_view key, std::uint32_t line) {
    open_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    add(kind, key, {}, line);
}

void Tree::close() {
    nodes_[open_.back()].end = static_cast<std::uint32_t>(nodes_.size());
    open_.pop_back();
}

void Tree::close_or_drop_if_empty() {
    const bool empty = open_.back() + 1 == nodes_.size();
    close();
    if (!empty) return;
    characters_.resize(nodes_.back().start);
    nodes_.pop_back();
}

std::string_view Tree::key(std::uint32_t index) const {
    return std::string_view(characters_).substr(nodes_[index].start, nodes_[index].key_size);
}

std::string_view Tree::text(std::uint32_t index) const {
    const std::size_t start = nodes_[index].start + nodes_[index].key_size;
    const std::size_t end = index + 1 < nodes_.size() ? nodes_[index + 1].start : characters_.size();
    return std::string_view(characters_).substr(start, end - start);
}

void Document::fail(std::uint32_t line, std::string_view problem, ErrorCode code) const {
    load->fail(code, fmt::format("{}:{}: {}", name, line, problem));
}

}  // namespace rigid::inline v1::io::detail
