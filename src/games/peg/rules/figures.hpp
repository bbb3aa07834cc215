#pragma once

#include <algorithm>
#include <cstdint>

#include "games/peg/rules/path_count.hpp"

namespace patience::peg {

/// What some of the positions of a level come to.
struct LevelCounts {
    std::uint64_t positions = 0;
    std::uint64_t up_to_symmetry = 0;
    std::uint64_t dead_ends = 0;    ///< Positions with no jump.
    PathCount games;                ///< The sum of the dead ends' counts.
    std::uint64_t count_width = 0;  ///< The bits in the largest count.

    void add(const LevelCounts& other) {
        positions += other.positions;
        up_to_symmetry += other.up_to_symmetry;
        dead_ends += other.dead_ends;
        games.add(other.games);
        count_width = std::max(count_width, other.count_width);
    }
};

/// The positions after one number of jumps.
struct LevelFigures {
    LevelCounts reachable;  ///< Up to the symmetries that keep the start.
    LevelCounts winning;    ///< Up to those that also keep the finish.
};

}  // namespace patience::peg
