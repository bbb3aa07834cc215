#pragma once

#include "games/peg/solver/solver.hpp"

namespace patience::peg {

/// A solution with as few moves as possible, given any solution. If the limits do not allow a proof, it is the
/// shortest that was found.
Optimum fewest_moves(const Problem& problem, const Line& solution, const Limits& limits = {});

}  // namespace patience::peg
