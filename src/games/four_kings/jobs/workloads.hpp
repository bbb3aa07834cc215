#pragma once

#include "work/game.hpp"

namespace patience::four_kings {

/// The orderings of a `[position]`, or whole deals from `[seeds]` or `[deals]`.
Workload read_omniscient_sweep(const Job& job);

Workload read_expectimax_study(const Job& job);

}  // namespace patience::four_kings
