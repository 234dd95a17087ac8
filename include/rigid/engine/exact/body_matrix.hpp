// M + JᵀWJ as a sparse matrix of 3 × 3 blocks, and its Cholesky factor. Being over bodies, it is positive definite
// however redundant the constraints are.
#pragma once

#include <rigid/engine/exact/algebra.hpp>
#include <rigid/engine/support/array.hpp>

#include <span>

namespace rigid::inline v1::detail::exact {

/// A row of J. A body whose index is not less than the matrix's size cannot be pushed.
struct Jacobian {
    Index a = 0, b = 0;
    Index block = no_index;  ///< From BodyMatrix::block_of.
    Triple on_a{}, on_b{};

    [[nodiscard]] double rate(std::span<const Triple> motions) const {
        return inner(on_a, motions[a]) + inner(on_b, motions[b]);
    }
};

class BodyMatrix {
public:
    explicit BodyMatrix(Memory* memory) : memory_(memory) {}

    // Its shape: begin(), connect() for each constraint, then order().
    void begin(Index size);
    void connect(Index a, Index b);
    /// Orders the bodies by minimum degree. False if a factorisation would take more than `most`.
    [[nodiscard]] bool order(Work most);
    [[nodiscard]] Index block_of(Index a, Index b) const;

    // Its values: reset(), add() for each row, then factor().
    void reset(std::span<const Triple> masses);
    void add(const Jacobian& row, double weight);
    void factor(std::span<const Triple> masses);
    /// Turns impulses into changes of velocity.
    void solve(std::span<Triple> values) const;

    [[nodiscard]] Index size() const { return size_; }
    [[nodiscard]] Work factor_work() const { return factor_work_; }
    [[nodiscard]] Work solve_work() const { return size_ + neighbors_.size(); }

private:
    using Block = std::array<Triple, 3>;

    /// The blocks below the diagonal belong to the neighbours that a body still has when it is eliminated.
    struct Column {
        Index position = no_index;  ///< In the order.
        Index degree = 0;
        Index begin = 0, end = 0;
    };

    [[nodiscard]] std::span<std::uint64_t> adjacent(Index body) {
        return std::span{adjacency_}.subspan(std::size_t{body} * words_, words_);
    }
    void eliminate(Index body);
    void update_later_columns(const Column& column);

    Memory* memory_;
    Index size_ = 0, words_ = 0;
    Work factor_work_ = 0;
    Array<std::uint64_t> adjacency_{memory_};  ///< A bit for each pair of bodies.
    Array<Column> columns_{memory_};           ///< By body, like the diagonal.
    Array<Index> order_{memory_};
    Array<Index> neighbors_{memory_};
    Array<Block> diagonal_{memory_};  ///< Lower triangles. Once factored, each pivot is held as its inverse.
    Array<Block> blocks_{memory_};
};

}  // namespace rigid::inline v1::detail::exact
