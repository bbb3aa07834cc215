#pragma once

#include "games/four_kings/player/player.hpp"
#include "games/learning/calibration.hpp"

namespace patience::four_kings::player {

/// The chance of winning if a card is turned now.
struct Forecast {
    double chance = 0;
    bool is_exact = false;  ///< Then it is that of best play. Otherwise it is an estimate, of the player's own.
};

Forecast forecast(Player& player, const Calibration& calibration, const Situation& situation);

}  // namespace patience::four_kings::player
