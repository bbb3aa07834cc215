#pragma once

#include <algorithm>

#include "games/four_kings/player/effort.hpp"
#include "games/learning/weights.hpp"

namespace patience::four_kings::player {

inline constexpr Weights::Inputs inputs{.player = 0, .version = 1, .rows = feature_rows};

/// The `variant` of the weights that serve a game: those for 2 piles also play 1, and those for 4 any more.
constexpr std::uint16_t piles_of_weights(int work_piles) {
    return std::clamp(work_piles, 2, described_piles);
}

}  // namespace patience::four_kings::player
