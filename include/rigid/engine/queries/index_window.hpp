#pragma once

#include <rigid/engine/support/array.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace rigid::inline v1::detail {

/// Puts indices in order, without repeats, as bits in 16 KB of stack. Of those beyond it, it keeps only the lowest.
class IndexWindow {
public:
    explicit IndexWindow(Index first) : first_(first) {}  // NOLINT(*-member-init): a small query must not clear words_.

    [[nodiscard]] Index beyond() const { return beyond_; }

    [[nodiscard]] bool wants(Index index) const {
        if (index < first_ || index >= beyond_) return false;
        const Index at = index - first_;
        return at >= span || !has(in_use_[at / 64 / 64], at / 64) || !has(words_[at / 64], at);
    }

    void offer(Index index) {
        if (!wants(index)) return;
        const Index at = index - first_, word = at / 64;
        if (at >= span) {
            beyond_ = index;
            return;
        }
        words_[word] = (has(in_use_[word / 64], word) ? words_[word] : 0) | bit(at);
        in_use_[word / 64] |= bit(word);
        groups_ |= bit(word / 64);
    }

    [[nodiscard]] bool empty() const { return groups_ == 0; }

    /// Takes out the lowest.
    Index pop() {
        const Index group = lowest(groups_), word = 64 * group + lowest(in_use_[group]);
        const Index at = 64 * word + lowest(words_[word]);
        if (drop_lowest(words_[word]) && drop_lowest(in_use_[group])) drop_lowest(groups_);
        return first_ + at;
    }

private:
    static constexpr Index span = 1 << 17;

    static std::uint64_t bit(Index at) { return std::uint64_t{1} << at % 64; }
    static bool has(std::uint64_t bits, Index at) { return (bits & bit(at)) != 0; }
    static Index lowest(std::uint64_t bits) { return static_cast<Index>(std::countr_zero(bits)); }
    /// Returns whether it was the last.
    static bool drop_lowest(std::uint64_t& bits) { return (bits &= bits - 1) == 0; }

    Index first_, beyond_ = no_index;
    std::uint64_t groups_ = 0;                            ///< A bit for each word of in_use_ that is not zero.
    std::array<std::uint64_t, span / 64 / 64> in_use_{};  ///< A bit for each of words_ that has been written.
    std::array<std::uint64_t, span / 64> words_;
};

}  // namespace rigid::inline v1::detail
