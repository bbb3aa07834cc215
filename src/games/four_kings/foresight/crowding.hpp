#pragma once

#include "games/four_kings/foresight/puzzle.hpp"

namespace patience::four_kings {

/// A number of work piles that no win can do without. It generalises the article's proof that 11 may be too few.
int piles_needed(const Puzzle& puzzle);

}  // namespace patience::four_kings
