// The only file that includes nlohmann/json, which is slow to compile.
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
    JsonHandler(const std::string& text, Document& document)
        : text_(text), reached_(text.data()), lines_(text), document_(document) {}

    void parse() {
        nlohmann::json::sax_parse(Cursor{reached_, &reached_}, Cursor{reached_ + text_.size(), &reached_}, this,
                                  nlohmann::json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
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
        // Less its prefix and its quotation, which is of any length.
        std::string cause = error.what();
        const std::string quotation = "; last read: '" + token + "'";
        if (const std::size_t at = cause.find(quotation); at != std::string::npos) cause.erase(at, quotation.size());
        const std::size_t dash = cause.find(" - ");
        cause = cause.substr(dash != std::string::npos ? dash + 3 : cause.find(' ') + 1, 200);
        if (cause.starts_with("invalid literal")) cause += " (text needs double quotes, and a number must be finite)";
        document_.fail(line(), "this is not valid JSON: " + cause);
        return false;
    }

private:
    /// Of the last character read, which after a number is the one that ended it.
    std::uint32_t line() {
        return lines_.line_at(maximum(static_cast<std::size_t>(reached_ - text_.data()), std::size_t{1}) - 1);
    }

    bool refuse(std::string_view limit_name, std::size_t limit) {
        document_.fail(line(), "the file " + past_limit(limit_name, limit), ErrorCode::LimitExceeded);
        return false;
    }

    bool count_value() { return document_.load->values.take(1) || refuse("values", document_.load->values.limit); }

    bool add(NodeKind kind, std::string_view text) {
        if (!count_value()) return false;
        document_.tree.add(kind, key_, text, line());
        key_.clear();
        return true;
    }

    bool open(NodeKind kind) {
        const std::size_t deepest = document_.load->limits.nesting;
        if (document_.tree.depth() >= deepest) return refuse("nesting", deepest);
        if (!count_value()) return false;
        document_.tree.open(kind, key_, line());
        key_.clear();
        return true;
    }

    std::string_view text_;
    const char* reached_;
    LineCounter lines_;
    Document& document_;
    std::string key_;
};

}  // namespace

void parse_json(std::string text, Document& document) {
    blank_trailing_commas(text);
    JsonHandler(text, document).parse();
}

}  // namespace rigid::inline v1::io::detail
