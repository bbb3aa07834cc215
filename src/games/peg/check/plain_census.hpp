#pragma once

#include <vector>

#include "games/peg/rules/board.hpp"
#include "games/peg/rules/figures.hpp"

namespace patience::peg {

struct PlainCensus {
    std::vector<LevelFigures> levels;
    /// If not, `levels` are only the first, and have nothing on winning.
    bool is_complete = false;
    PathCount solutions;
};

/// A census by brute force, one position at a time under the plain rules, to check the fast one with. It stops at the
/// first level that has more than `most_positions`.
PlainCensus plain_census(const Problem& problem, std::size_t most_positions);

}  // namespace patience::peg
