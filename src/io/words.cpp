#include "io/words.hpp"

#include <rigid/math/scalar.hpp>

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

namespace rigid::inline v1::io::detail {

std::string folded(std::string_view name) {
    std::string result;
    for (const char letter : name) {
        if (letter == ' ' || letter == '_' || letter == '-') continue;
        result += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return result;
}

/// Levenshtein's, a row at a time.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < to.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i] ? 0 : 1);
            diagonal = std::exchange(row[i + 1], std::min({replaced, row[i] + 1, row[i + 1] + 1}));
        }
    }
    return row.back();
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> choices) {
    const std::string given = folded(word.substr(0, 100));
    std::string_view best;
    std::size_t least = std::numeric_limits<std::size_t>::max();
    for (const std::string_view choice : choices) {
        const std::string right = folded(choice.substr(0, 100));
        // A part of a longer name, as "damping" is, counts as a slip or two.
        const bool part = given.size() > 2 && right.find(given) != std::string::npos;
        const std::size_t edits = minimum(edit_distance(given, right), part ? std::size_t{2} : least);
        if (edits < least) best = choice;
        least = minimum(least, edits);
    }
    return best;
}

}  // namespace rigid::inline v1::io::detail
