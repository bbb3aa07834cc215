#pragma once

#include <array>

#include "core/cards.hpp"

namespace patience::described::hole {

using RankTally = std::array<int, rank_count>;

/// False if the cards that are `left` of each rank cannot all go to a hole that shows `hole`, however they lie. The
/// cards `dealt` come from the stock, and go there whatever it shows.
bool could_all_reach_hole(const RankTally& left, const RankTally& dealt, int hole, int ranks, bool wraps);

}  // namespace patience::described::hole
