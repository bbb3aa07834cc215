#pragma once

#include <vector>

#include "games/peg/census/block.hpp"
#include "games/peg/rules/figures.hpp"

namespace patience::peg {

/// The block is stored up to `symmetries`, and has counts of `limbs` words, or none. Dead ends are counted only on
/// the way forwards.
LevelCounts counts_of(const Layout& layout, const Block& block, const std::vector<std::size_t>& symmetries,
                      std::size_t limbs, Direction direction);

}  // namespace patience::peg
