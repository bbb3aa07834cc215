#pragma once

// A pagoda function (Boardman and Conway's idea) gives each hole a weight, such that the two holes that a jump empties
// weigh at least as much as the hole that it fills. So no jump raises the total weight of the pegs, and a position that
// weighs less than the finish is lost.

#include <optional>
#include <vector>

#include "games/peg/rules/board.hpp"

namespace patience::peg {

struct Pagoda {
    /// Small enough that the weight of any position, less another's, fits in 16 bits.
    static constexpr int heaviest = 250;

    std::vector<int> weights;  ///< By hole.

    int weigh(HoleSet pegs) const;
    bool is_valid_on(const Board& board) const;
};

/// A pagoda function by which `pegs` weighs less than the pegs of `finish`. The search is a linear program in floating
/// point, so it may miss one; but what it returns has been checked in integers.
std::optional<Pagoda> find_pagoda(const Board& board, HoleSet pegs, HoleSet finish);

}  // namespace patience::peg
