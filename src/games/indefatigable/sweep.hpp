#pragma once

#include "work/game.hpp"

namespace patience::indefatigable {

/// Seeds or deals, for any game of the family and either solver.
Workload read_sweep(const Job& job);

}  // namespace patience::indefatigable
