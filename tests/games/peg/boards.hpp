#pragma once

#include <algorithm>
#include <random>
#include <set>
#include <string>

#include "games/peg/rules/symmetry.hpp"
#include "games/peg/text/notation.hpp"

namespace patience::peg {

inline const Board& board_named(std::string_view name) {
    return std::ranges::find(named_boards(), name, &NamedBoard::name)->board;
}

/// An empty `finish` is anywhere.
inline Problem opening(const std::string& name, const std::string& vacate, const std::string& finish = "") {
    const Board& board = board_named(name);
    return {board, board.holes() ^ parse_holes(board, vacate),
            finish.empty() ? board.holes() : parse_holes(board, finish)};
}

/// Up to 20 holes of either lattice. Half of the problems are symmetric, and half can be won by construction.
/// Some end in a pattern.
inline Problem random_problem(std::mt19937_64& random) {
    const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
    const Lattice lattice = below(3) == 0 ? Lattice::triangular : Lattice::square;
    const int rows = 3 + below(2);
    const int columns = 3 + below(3);
    const bool is_symmetric = below(2) == 0;
    std::set<Point> points;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) points.insert({row, column});
    }
    for (int cuts = below(4); cuts > 0; --cuts) {
        const Point cut{below(rows), below(columns)};
        points.erase(cut);
        if (is_symmetric) points.erase({rows - 1 - cut.row, columns - 1 - cut.column});
    }
    const Board board(lattice, {points.begin(), points.end()});

    const HoleSet last = only(static_cast<Hole>(below(board.size())));
    HoleSet pegs = last;
    if (below(2) == 0) {
        for (int tries = 0; tries < 200 && !board.jumps().empty(); ++tries) {
            const Jump jump = board.jumps()[below(board.jumps().size())];
            if (jump.fits(pegs ^ jump.touched())) pegs ^= jump.touched();
        }
    } else {
        HoleSet empty = 0;
        for (int holes = below(is_symmetric ? 3 : 8); holes >= 0; --holes)
            empty |= only(static_cast<Hole>(below(board.size())));
        if (is_symmetric) {
            for (const Symmetry& symmetry : symmetries_of(board)) empty |= symmetry(empty);
        }
        pegs = board.holes() ^ empty;
    }
    if (below(3) == 0) {
        // Either what some play leaves, or that with its class kept but three holes flipped.
        HoleSet pattern = pegs;
        for (int tries = below(300); tries > 0 && !board.jumps().empty(); --tries) {
            const Jump jump = board.jumps()[below(board.jumps().size())];
            if (jump.fits(pattern) || (tries == 1 && below(2) == 0)) pattern ^= jump.touched();
        }
        if (std::popcount(pattern) > 1) return {board, pegs, pattern, true};
    }
    return {board, pegs, below(2) == 0 ? board.holes() : last};
}

}  // namespace patience::peg
