#pragma once

#include "games/four_kings/player/features.hpp"
#include "games/learning/trainer.hpp"

namespace patience::four_kings::player {

/// The deals come from a generator of their own, so no seed of a job is among them.
Network learn_by_self_play(int piles, const Course& course, ThreadPool& threads, const GamesPlayed& on_progress,
                           const SavePoints& save_points = {});

}  // namespace patience::four_kings::player
