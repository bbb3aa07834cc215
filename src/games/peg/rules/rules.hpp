#pragma once

// Peg solitaire: a peg jumps over a neighbouring peg into the empty hole beyond, and the neighbour is removed. The aim
// is one peg, anywhere or in a named hole; or a pattern. A move is one or more jumps in a row by the same peg.
//
// These plain rules work from the holes' coordinates alone. They replay what the solvers find.

#include <optional>
#include <vector>

#include "games/peg/rules/board.hpp"

namespace patience::peg {

/// The jump between two holes, if they are two steps apart in a line with a hole between them.
std::optional<Jump> jump_between(const Board& board, Hole from, Hole to);

bool is_legal(const Board& board, HoleSet pegs, Jump jump);
std::vector<Jump> legal_jumps(const Board& board, HoleSet pegs);
HoleSet after(HoleSet pegs, Jump jump);

/// The position after `line`, or nothing if one of its jumps is illegal.
std::optional<HoleSet> replay(const Board& board, HoleSet pegs, const Line& line);

bool is_won(HoleSet pegs, const Problem& problem);
bool solves(const Problem& problem, const Line& line);

/// Splits a line wherever another peg takes over.
std::vector<Line> moves_of(const Line& line);

}  // namespace patience::peg
