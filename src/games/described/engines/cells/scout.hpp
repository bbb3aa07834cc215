#pragma once

#include "games/described/engines/cells/weights.hpp"
#include "games/described/search/search.hpp"

namespace patience::described::cells {

/// Whether the game has nothing but open piles, cells and foundations, as FreeCell has. Its wins are replayed like any
/// others and it proves no loss, so it needs no traits.
bool suits_scout(const Rules& rules);

/// A scout that judges each move without making it, and makes only those that it follows.
std::unique_ptr<Search> make_scout(const Rules& rules, const Weights& weights = shipped_weights);

}  // namespace patience::described::cells
