#pragma once

// `verify --strict` proves losses again with what is here. It shares no search code with the solvers, reads positions
// straight from the plain rules, and compares whole states rather than fingerprints.

#include <span>

#include "core/budget.hpp"
#include "core/verdict.hpp"
#include "games/four_kings/check/backward_search.hpp"

namespace patience::four_kings {

/// Lost if some goal could not be built even if the cards that it does not need were thrown away; else unknown.
Verdict decide_by_one_goal(const Position& position, std::span<const Rank> stock, Budget& budget);

/// Clause learning on an order of the cards themselves. Slower than the solver's encoding, and plainer.
Verdict decide_by_card_order(const Position& position, std::span<const Rank> stock, Budget& budget);

/// Each of the above in turn. `search` must have been made for the same position.
Verdict second_opinion(const Position& position, std::span<const Rank> stock, BackwardSearch& search, Budget& budget);

}  // namespace patience::four_kings
