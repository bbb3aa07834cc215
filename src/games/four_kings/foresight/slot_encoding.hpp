#pragma once

#include "core/budget.hpp"
#include "games/four_kings/foresight/puzzle.hpp"

namespace patience::four_kings {

/// Decides a puzzle by clause learning: the complete method for a long stock.
Answer solve_by_slots(const Puzzle& puzzle, Budget& budget);

}  // namespace patience::four_kings
