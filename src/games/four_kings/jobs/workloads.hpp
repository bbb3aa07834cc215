#pragma once

#include "work/game.hpp"

namespace patience::four_kings {

/// The orderings of a `[position]`, or whole deals from `[seeds]` or `[deals]`.
Workload read_omniscient_sweep(const Job& job);

/// The same units, or seeds that shuffle the residue of a `[position]`, played without foresight.
Workload read_player_sweep(const Job& job);

Workload read_expectimax_study(const Job& job);

}  // namespace patience::four_kings
