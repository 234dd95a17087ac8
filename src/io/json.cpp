// The only file that includes nlohmann/json, which is slow to compile.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <rigid/math/scalar.hpp>

#include <cstddef>
#include <iterator>
#include <string>

#include "io/text.hpp"
#include "io/tree.hpp"

namespace rigid::inline v1::io::detail {
namespace {

/// The index after the string or comment that starts here, or after the one character.
std::size_t token_end(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) return minimum(text.find_first_of("\r\n", at), text.size());
    if (rest.starts_with("/*")) {
        const std::size_t end = text.find("*/", at + 2);
        return end == std::string_view::npos ? at + 1 : end + 2;
    }
    if (text[at] != '"') return at + 1;
    for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
    return at + 1;
}

/// Before 3.13 the parser has no option for them. Spaces keep everything else in its place.
void blank_trailing_commas(std::string& text) {
    std::size_t last = 0, before_last = 0;  // Of the tokens that are neither space nor comment.
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        end = token_end(text, at);
        const char letter = text[at];
        if (letter == '/' && end == at + 1) return;  // The parser stops here too.
        if (letter == '/' || static_cast<unsigned char>(letter) <= ' ') continue;
        const bool follows_value = text[before_last] != '[' && text[before_last] != '{';
        if ((letter == ']' || letter == '}') && text[last] == ',' && follows_value) text[last] = ' ';
        before_last = std::exchange(last, at);
    }
}

/// An iterator that tells how far the parser has read, which its callbacks do not.
struct Cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at = nullptr;
    const char** reached = nullptr;

    reference operator*() const { return *at; }
    Cursor& operator++() {
        *reached = ++at;
        return *this;
    }
    bool operator==(const Cursor& other) const { return at == other.at; }
};

class JsonHandler {
public:
    explicit JsonHandler(Document& document) : document_(document), reached_(document.text.data()) {}

    void parse() {
        nlohmann::json::sax_parse(Cursor{reached_, &reached_}, Cursor{reached_ + document_.text.size(), &reached_},
                                  this, nlohmann::json::input_format_t::json, /*strict=*/true,
                                  /*ignore_comments=*/true);
    }

    bool null() { return add(NodeKind::Null, {}); }
    bool boolean(bool value) { return add(NodeKind::Flag, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return add(NodeKind::Number, value == 0 ? "-0" : std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) { return add(NodeKind::Number, std::to_string(value)); }
    bool number_float(double /*value*/, std::string spelling) {
        // Some releases hand it over with the locale's decimal mark.
        const std::size_t mark = spelling.find_first_not_of("0123456789+-eE");
        if (mark != std::string::npos) spelling[mark] = '.';
        return add(NodeKind::Number, spelling);
    }
    bool string(const std::string& text) { return add(NodeKind::Text, text); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool key(const std::string& text) {
        key_ = text;
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(NodeKind::Object); }
    bool start_array(std::size_t /*size*/) { return open(NodeKind::List); }
    bool end_object() { return end_array(); }
    bool end_array() {
        document_.tree.close();
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& token, const std::exception& error) {
        // Less its prefix, and what it quotes of a file that may not be ours.
        std::string cause = error.what();
        for (const std::string& quotation : {"; last read: '" + token + "'", " parsing '" + token + "'"}) {
            if (const std::size_t at = cause.find(quotation); at != std::string::npos)
                cause.erase(at, quotation.size());
        }
        const std::size_t dash = cause.find(" - ");
        cause = cause.substr(dash != std::string::npos ? dash + 3 : cause.find(' ') + 1, 200);
        if (cause.starts_with("invalid literal")) cause += " (text needs double quotes, and a number must be finite)";
        document_.fail(offset(), "this is not valid JSON: " + cause);
        return false;
    }

private:
    /// Of the last character read, which after a number is the one that ended it.
    [[nodiscard]] std::size_t offset() const {
        return maximum(static_cast<std::size_t>(reached_ - document_.text.data()), std::size_t{1}) - 1;
    }

    bool add(NodeKind kind, std::string_view text) {
        document_.tree.add(kind, std::exchange(key_, {}), text, offset());
        return document_.admit(offset(), document_.tree.depth());
    }

    bool open(NodeKind kind) {
        document_.tree.open(kind, std::exchange(key_, {}), offset());
        return document_.admit(offset(), document_.tree.depth());
    }

    Document& document_;
    const char* reached_;
    std::string key_;
};

/// The library's own dump() would give each coordinate a line, and its tree cannot be freed without allocating.
std::string laid_out(const Tree& tree, std::uint32_t index, std::size_t depth) {
    const NodeKind kind = tree[index].kind;
    if (kind < NodeKind::List)
        return kind == NodeKind::Text ? json_string(tree.text(index)) : std::string(tree.text(index));
    std::vector<std::string> items;
    for (std::uint32_t child = index + 1; child < tree[index].end; child = tree[child].end)
        items.push_back((kind == NodeKind::Object ? json_string(tree.key(child)) + ": " : "") +
                        laid_out(tree, child, depth + 1));

    const std::string_view ends = kind == NodeKind::List ? "[]" : "{}";
    std::string line = fmt::format("{}{}{}", ends[0], fmt::join(items, ", "), ends[1]);
    if (items.empty() || (kind == NodeKind::List && tree[index + 1].kind == NodeKind::Number)) return line;
    const bool is_column = kind == NodeKind::List && items.size() > 1 && tree[index + 1].kind != NodeKind::List;
    if (depth > 2 && !is_column && line.size() <= 100 && line.find('\n') == std::string::npos) return line;
    const std::string indent = '\n' + std::string(2 * depth, ' ');
    return fmt::format("{0}{1}  {2}{1}{3}", ends[0], indent, fmt::join(items, ',' + indent + "  "), ends[1]);
}

}  // namespace

std::string json_string(std::string_view text) {
    return nlohmann::json(std::string(text)).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string print_json(const Tree& tree) { return laid_out(tree, 0, 0) + '\n'; }

void parse_json(Document& document) {
    blank_trailing_commas(document.text);
    JsonHandler(document).parse();
}

}  // namespace rigid::inline v1::io::detail
