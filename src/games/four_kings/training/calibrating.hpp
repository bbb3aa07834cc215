#pragma once

#include "games/four_kings/player/weights.hpp"
#include "games/four_kings/training/self_play.hpp"

namespace patience::four_kings::player {

/// Fits a calibration to the outcomes of new games at that effort.
Calibration calibrate(const Network& network, int piles, const Course& course, Effort effort, ThreadPool& threads,
                      const GamesPlayed& on_progress);

}  // namespace patience::four_kings::player
