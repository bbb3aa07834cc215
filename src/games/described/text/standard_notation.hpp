#pragma once

#include "games/described/text/notation.hpp"

// FreeCell's standard notation has two characters for a move: from and to. The piles are 1 to 9 and 0, the cells are
// letters, and h is home. A run moves whole, and as much of it as can goes into a space, unless "v" and a number
// follow.

namespace patience::described {

bool has_standard_notation(const Rules& rules);
bool looks_standard(const std::vector<std::string>& words);

/// The plain moves of each word. Automatic moves home may be left out, and `notation` says whether they are if it
/// matters. It throws an InputError with no place.
std::vector<std::vector<Move>> read_standard_line(const Position& position, const std::vector<std::string>& words,
                                                  std::optional<tabletop::Notation> notation);

/// The line must take no card back. Unless it `is_full`, cards go home as they do in Microsoft's FreeCell, unwritten.
std::vector<WrittenMove> standard_line(Position position, std::span<const Move> line, bool is_full);

}  // namespace patience::described
