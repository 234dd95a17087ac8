#include "io/tree.hpp"

#include <fmt/format.h>

namespace rigid::inline v1::io::detail {

void Tree::add(NodeKind kind, std::string_view key, std::string_view text, std::size_t offset) {
    nodes_.push_back({kind, static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(nodes_.size() + 1),
                      static_cast<std::uint32_t>(characters_.size()), static_cast<std::uint32_t>(key.size())});
    characters_.append(key).append(text);
}

void Tree::open(NodeKind kind, std::string_view key, std::size_t offset) {
    open_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    add(kind, key, {}, offset);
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

std::string Document::place(std::size_t offset) const {
    std::size_t line = 1;
    for (std::size_t at = 0; at < std::min(offset, text.size()); ++at)
        line += text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n') ? 1 : 0;
    return fmt::format("{}:{}", name, line);
}

void Document::fail(std::size_t offset, std::string_view problem, ErrorCode code) const {
    if (!load->failed()) load->fail(code, fmt::format("{}: {}", place(offset), problem));
}

bool Document::admit(std::size_t offset, std::size_t depth) const {
    const auto refuse = [&](std::string_view limit_name, std::size_t limit) {
        fail(offset, "the file " + past_limit(limit_name, limit), ErrorCode::LimitExceeded);
    };
    if (depth > load->limits.nesting) refuse("nesting", load->limits.nesting);
    if (!load->failed() && !load->values.take(1)) refuse("values", load->values.limit);
    return !load->failed();
}

}  // namespace rigid::inline v1::io::detail
