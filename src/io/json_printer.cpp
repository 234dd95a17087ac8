// Lays JSON out for people and for diffs: a line for each key of a body or a joint, and one for all that is smaller.
#include "io/text.hpp"
#include "io/tree.hpp"

namespace rigid::inline v1::io::detail {
namespace {

constexpr std::size_t widest_line = 120;
constexpr std::size_t always_broken = 3;  // The file, its lists, and what they hold.

class JsonPrinter {
public:
    explicit JsonPrinter(const Tree& tree) : tree_(tree) {}

    std::string text() {
        print(0, 0);
        return std::move(text_ += '\n');
    }

private:
    [[nodiscard]] bool is_container(std::uint32_t index) const { return tree_[index].kind >= NodeKind::List; }

    /// Rows of tiles, and lists of several objects, read best one below the other.
    [[nodiscard]] bool wants_lines(std::uint32_t index) const {
        const std::uint32_t first = index + 1;
        return tree_[index].kind == NodeKind::List && first < tree_[index].end && tree_[first].end < tree_[index].end &&
               (tree_[first].kind == NodeKind::Text || tree_[first].kind == NodeKind::Object);
    }

    void print_key(std::uint32_t parent, std::uint32_t child) {
        if (tree_[parent].kind == NodeKind::Object) text_.append(json_string(tree_.key(child))).append(": ");
    }

    /// Gives up once the text is longer than `limit`.
    bool print_on_one_line(std::uint32_t index, std::size_t limit) {
        if (!is_container(index)) {
            text_ += tree_[index].kind == NodeKind::Text ? json_string(tree_.text(index)) : tree_.text(index);
            return text_.size() <= limit;
        }
        if (wants_lines(index)) return false;
        text_ += tree_[index].kind == NodeKind::List ? '[' : '{';
        for (std::uint32_t child = index + 1; child < tree_[index].end; child = tree_[child].end) {
            if (child > index + 1) text_ += ", ";
            print_key(index, child);
            if (!print_on_one_line(child, limit)) return false;
        }
        text_ += tree_[index].kind == NodeKind::List ? ']' : '}';
        return true;
    }

    void start_line(std::size_t depth) {
        text_ += '\n';
        line_start_ = text_.size();
        text_.append(2 * depth, ' ');
    }

    void print(std::uint32_t index, std::size_t depth) {
        const bool is_list = tree_[index].kind == NodeKind::List;
        const bool is_leaf = tree_[index].end == index + 1;
        const bool is_pair = is_list && !is_leaf && tree_[index + 1].kind == NodeKind::Number;
        const std::size_t start = text_.size();
        if (is_leaf || is_pair) return static_cast<void>(print_on_one_line(index, std::string::npos));
        if (depth >= always_broken && print_on_one_line(index, line_start_ + widest_line - 4)) return;

        text_.resize(start);
        text_ += is_list ? '[' : '{';
        for (std::uint32_t child = index + 1; child < tree_[index].end; child = tree_[child].end) {
            if (child > index + 1) text_ += ',';
            start_line(depth + 1);
            print_key(index, child);
            print(child, depth + 1);
        }
        start_line(depth);
        text_ += is_list ? ']' : '}';
    }

    const Tree& tree_;
    std::string text_;
    std::size_t line_start_ = 0;
};

}  // namespace

std::string print_json(const Tree& tree) { return JsonPrinter(tree).text(); }

}  // namespace rigid::inline v1::io::detail
