#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "games/peg/rules/board.hpp"

namespace patience::peg {

// The parsers throw an InputError with no place.

/// Column letters from the left (a to z, then aa), and the row's number from the top: "d4".
std::string name_of(const Board& board, Hole hole);
std::vector<std::string> names_of(const Board& board, HoleSet holes);
/// "c3+e3+d4".
std::string pattern_text(const Board& board, HoleSet pegs);

/// One or more holes, in either case, or by a published number. "centre" is the board's centre, if it has one.
HoleSet parse_holes(const Board& board, std::string_view text);

/// One string for each move: "d2-d4", "d7-d5-f5".
std::vector<std::string> move_texts(const Board& board, const Line& line);

/// Moves that are legal from `pegs`. They may be numbered, and their holes joined by "-", "x", ">", "to" or nothing.
std::vector<Line> parse_moves(const Board& board, HoleSet pegs, std::string_view text);

/// One string for each jump, so that a line is the same however it was cut into moves; and the way back.
std::vector<std::string> jump_texts(const Board& board, const Line& jumps);
Line jumps_of(const Problem& start, const std::vector<std::string>& texts);

/// Where each hole is drawn, in half steps from the left.
std::vector<std::size_t> half_steps(const Board& board);
/// The rows of a picture with a cell for each hole, under column letters and beside row numbers.
std::vector<std::string> draw(const Board& board, const std::function<std::string(Hole)>& cell);
/// With "*" for a peg and "." for an empty hole.
std::vector<std::string> draw(const Board& board, HoleSet pegs);

/// The barest diagram of a position, without labels. It reads back exactly, given the legend "*._" and the lattice.
std::string diagram_text(const Board& board, HoleSet pegs);

}  // namespace patience::peg
