#include <rigid/engine/exact/body_matrix.hpp>

#include <algorithm>
#include <bit>

namespace rigid::inline v1::detail::exact {
namespace {

constexpr std::uint64_t bit_of(Index body) { return std::uint64_t{1} << body % 64; }

/// L⁻¹ x
RIGID_INLINE Triple forward(const std::array<Triple, 3>& lower, const Triple& x) {
    const double first = x[0] * lower[0][0], second = (x[1] - lower[1][0] * first) * lower[1][1];
    return {first, second, (x[2] - lower[2][0] * first - lower[2][1] * second) * lower[2][2]};
}

/// L⁻ᵀ x
RIGID_INLINE Triple backward(const std::array<Triple, 3>& lower, const Triple& x) {
    const double third = x[2] * lower[2][2], second = (x[1] - lower[2][1] * third) * lower[1][1];
    return {(x[0] - lower[1][0] * second - lower[2][0] * third) * lower[0][0], second, third};
}

RIGID_INLINE void add_outer(std::array<Triple, 3>& block, const Triple& left, const Triple& right, double weight) {
    const Triple scaled{weight * right[0], weight * right[1], weight * right[2]};
    for (std::size_t i = 0; i < 3; ++i) add_scaled(block[i], scaled, left[i]);
}

}  // namespace

void BodyMatrix::begin(Index size) {
    size_ = size;
    words_ = (size + 63) / 64;
    factor_work_ = 0;
    grow_to(adjacency_, std::size_t{size} * words_);
    std::fill_n(adjacency_.begin(), std::size_t{size} * words_, 0);
    grow_to(columns_, size);
    std::fill_n(columns_.begin(), size, Column{});
    order_.clear();
    neighbors_.clear();
}

void BodyMatrix::connect(Index a, Index b) {
    if (a >= size_ || b >= size_ || (adjacent(a)[b / 64] & bit_of(b)) != 0) return;
    adjacent(a)[b / 64] |= bit_of(b);
    adjacent(b)[a / 64] |= bit_of(a);
    ++columns_[a].degree;
    ++columns_[b].degree;
}

void BodyMatrix::eliminate(Index body) {
    Column& column = columns_[body];
    column.position = count(order_);
    order_.push_back(body);
    column.begin = count(neighbors_);
    for (Index word = 0; word < words_; ++word) {
        for (std::uint64_t left = adjacent(body)[word]; left != 0; left &= left - 1)
            neighbors_.push_back(64 * word + static_cast<Index>(std::countr_zero(left)));
    }
    column.end = count(neighbors_);
    for (Index i = column.begin; i < column.end; ++i) {
        const Index other = neighbors_[i];
        adjacent(other)[body / 64] &= ~bit_of(body);
        --columns_[other].degree;
        for (Index j = column.begin; j < i; ++j) connect(other, neighbors_[j]);
    }
    factor_work_ += 2 + Work{column.degree} * (column.degree + 3) / 2;
}

bool BodyMatrix::order(Work most) {
    // Each pass takes all bodies of the least degree that the pass before it left.
    for (Index least = 1; order_.size() < size_;) {
        Index next = no_index;
        for (Index body = 0; body < size_; ++body) {
            if (columns_[body].position != no_index) continue;
            if (columns_[body].degree <= least) {
                eliminate(body);
            } else {
                next = minimum(next, columns_[body].degree);
            }
            if (factor_work_ > most) return false;
        }
        least = maximum<Index>(next, 2);
    }
    for (const Index body : order_) {
        std::sort(neighbors_.begin() + columns_[body].begin, neighbors_.begin() + columns_[body].end,
                  [&](Index a, Index b) { return columns_[a].position < columns_[b].position; });
    }
    grow_to(diagonal_, size_);
    grow_to(blocks_, neighbors_.size());
    return true;
}

Index BodyMatrix::block_of(Index a, Index b) const {
    if (a >= size_ || b >= size_) return no_index;
    if (columns_[b].position < columns_[a].position) std::swap(a, b);
    Index block = columns_[a].begin;
    while (neighbors_[block] != b) ++block;
    return block;
}

void BodyMatrix::reset(std::span<const Triple> masses) {
    for (Index body = 0; body < size_; ++body)
        diagonal_[body] = {{{masses[body][0], 0, 0}, {0, masses[body][1], 0}, {0, 0, masses[body][2]}}};
    std::fill_n(blocks_.begin(), neighbors_.size(), Block{});
}

void BodyMatrix::add(const Jacobian& row, double weight) {
    const Triple on_a = row.on_a, on_b = row.on_b;
    if (row.a < size_) add_outer(diagonal_[row.a], on_a, on_a, weight);
    if (row.b < size_) add_outer(diagonal_[row.b], on_b, on_b, weight);
    if (row.block == no_index) return;
    if (neighbors_[row.block] == row.a) {
        add_outer(blocks_[row.block], on_a, on_b, weight);
    } else {
        add_outer(blocks_[row.block], on_b, on_a, weight);
    }
}

void BodyMatrix::update_later_columns(const Column& column) {
    for (Index j = column.begin; j < column.end; ++j) {
        const Block right = blocks_[j];
        Block& diagonal = diagonal_[neighbors_[j]];
        for (std::size_t r = 0; r < 3; ++r) {
            for (std::size_t c = 0; c <= r; ++c) diagonal[r][c] -= inner(right[r], right[c]);
        }
        Index target = columns_[neighbors_[j]].begin;
        for (Index i = j + 1; i < column.end; ++i) {
            while (neighbors_[target] != neighbors_[i]) ++target;
            for (std::size_t r = 0; r < 3; ++r) {
                const Triple left = blocks_[i][r];
                for (std::size_t c = 0; c < 3; ++c) blocks_[target][r][c] -= inner(left, right[c]);
            }
        }
    }
}

void BodyMatrix::factor(std::span<const Triple> masses) {
    for (const Index body : order_) {
        Block d = diagonal_[body];
        // No pivot is less than the body's own mass, but for rounding.
        const auto inverse_root = [&](double pivot, std::size_t k) {
            return 1 / std::sqrt(maximum(pivot, masses[body][k]));
        };
        d[0][0] = inverse_root(d[0][0], 0);
        d[1][0] *= d[0][0];
        d[2][0] *= d[0][0];
        d[1][1] = inverse_root(d[1][1] - d[1][0] * d[1][0], 1);
        d[2][1] = (d[2][1] - d[2][0] * d[1][0]) * d[1][1];
        d[2][2] = inverse_root(d[2][2] - d[2][0] * d[2][0] - d[2][1] * d[2][1], 2);
        diagonal_[body] = d;

        const Column& column = columns_[body];
        for (Index i = column.begin; i < column.end; ++i) {
            for (Triple& row : blocks_[i]) row = forward(d, row);
        }
        update_later_columns(column);
    }
}

void BodyMatrix::solve(std::span<Triple> values) const {
    for (const Index body : order_) {
        const Triple value = values[body] = forward(diagonal_[body], values[body]);
        for (Index i = columns_[body].begin; i < columns_[body].end; ++i) {
            for (std::size_t r = 0; r < 3; ++r) values[neighbors_[i]][r] -= inner(blocks_[i][r], value);
        }
    }
    for (Index position = size_; position-- > 0;) {
        const Index body = order_[position];
        Triple value = values[body];
        for (Index i = columns_[body].begin; i < columns_[body].end; ++i) {
            for (std::size_t r = 0; r < 3; ++r) add_scaled(value, blocks_[i][r], -values[neighbors_[i]][r]);
        }
        values[body] = backward(diagonal_[body], value);
    }
}

}  // namespace rigid::inline v1::detail::exact
