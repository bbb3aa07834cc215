#include "games/peg/solver/pagoda.hpp"

#include <algorithm>
#include <cmath>

namespace patience::peg {
namespace {

constexpr double tolerance = 1e-7;

/// Looks for fractional numbers of each jump that turn the position into the finish, with the least total error. By
/// duality, if the error cannot be 0, the prices of the holes' equations are a pagoda function that says why.
class JumpMix {
public:
    JumpMix(const Board& board, HoleSet pegs, HoleSet finish)
        : holes_(board.size()),
          jumps_(board.jumps().size()),
          rows_(holes_ + 1, std::vector<double>(jumps_ + 2 * holes_ + 1)) {
        for (std::size_t column = 0; column < jumps_; ++column) {
            const Jump jump = board.jumps()[column];
            rows_[index_of(jump.from)][column] = rows_[index_of(jump.over)][column] = 1;
            rows_[index_of(jump.to)][column] = -1;
        }
        std::fill_n(costs().begin() + jumps_, 2 * holes_, 1.0);
        for (std::size_t row = 0; row < holes_; ++row) {
            const auto hole = static_cast<Hole>(row);
            rows_[row][jumps_ + row] = 1;
            rows_[row][jumps_ + holes_ + row] = -1;
            rows_[row].back() = (has(pegs, hole) ? 1 : 0) - (has(finish, hole) ? 1 : 0);
        }
        for (std::size_t row = 0; row < holes_; ++row) pivot(row, jumps_ + row + (rows_[row].back() < 0 ? holes_ : 0));
    }

    /// The simplex method. The limit on pivots ends any cycle among degenerate bases.
    void minimise() {
        for (std::size_t pivots = 0; pivots < 30 * holes_ && error() > tolerance; ++pivots) {
            const std::size_t column = std::min_element(costs().begin(), costs().end() - 1) - costs().begin();
            if (costs()[column] > -tolerance) return;
            const auto row = leaving_row(column);
            if (!row) return;
            pivot(*row, column);
        }
    }

    double error() const { return -rows_.back().back(); }
    /// From -1 to 1.
    double weight(std::size_t hole) const { return rows_.back()[jumps_ + hole] - 1; }

private:
    std::vector<double>& costs() { return rows_.back(); }

    std::optional<std::size_t> leaving_row(std::size_t column) const {
        std::optional<std::size_t> best;
        const auto ratio = [&](std::size_t row) { return (rows_[row].back() + tolerance) / rows_[row][column]; };
        for (std::size_t row = 0; row < holes_; ++row) {
            if (rows_[row][column] > tolerance && (!best || ratio(row) < ratio(*best))) best = row;
        }
        return best;
    }

    void pivot(std::size_t row, std::size_t column) {
        std::vector<double>& chosen = rows_[row];
        const double scale = 1 / chosen[column];
        for (double& entry : chosen) entry *= scale;
        for (std::vector<double>& other : rows_) {
            const double factor = other[column];
            if (&other == &chosen || factor == 0) continue;
            for (std::size_t index = 0; index < other.size(); ++index) other[index] -= factor * chosen[index];
        }
    }

    std::size_t holes_;
    std::size_t jumps_;
    std::vector<std::vector<double>> rows_;  ///< One for each hole, then the reduced costs.
};

}  // namespace

int Pagoda::weigh(HoleSet pegs) const {
    int total = 0;
    for (; pegs != 0; pegs &= pegs - 1) total += weights[index_of(first_of(pegs))];
    return total;
}

bool Pagoda::is_valid_on(const Board& board) const {
    return std::ranges::all_of(board.jumps(), [&](Jump jump) { return weigh(jump.emptied()) >= weigh(only(jump.to)); });
}

std::optional<Pagoda> find_pagoda(const Board& board, HoleSet pegs, HoleSet finish) {
    JumpMix mix(board, pegs, finish);
    mix.minimise();
    if (mix.error() <= tolerance) return std::nullopt;
    Pagoda pagoda{std::vector<int>(board.size())};
    for (int scale = 1; scale <= Pagoda::heaviest; ++scale) {
        for (std::size_t hole = 0; hole < pagoda.weights.size(); ++hole) {
            pagoda.weights[hole] = static_cast<int>(std::lround(scale * std::clamp(mix.weight(hole), -1.0, 1.0)));
        }
        if (pagoda.weigh(pegs) < pagoda.weigh(finish) && pagoda.is_valid_on(board)) return pagoda;
    }
    return std::nullopt;
}

}  // namespace patience::peg
