#pragma once

#include "games/described/rules/rules.hpp"
#include "games/learning/effort.hpp"
#include "games/learning/trainer.hpp"

// The deals come from a generator of their own, so no seed of a job is among them.

namespace patience::described::player {

learning::Network learn_by_self_play(const Rules& rules, const learning::Course& course, ThreadPool& threads,
                                     const learning::GamesPlayed& on_progress,
                                     const learning::SavePoints& save_points = {});

/// Fits a calibration to the outcomes of new games at that effort.
learning::Calibration calibrate(const learning::Network& network, const Rules& rules, const learning::Course& course,
                                learning::Effort effort, ThreadPool& threads, const learning::GamesPlayed& on_progress);

}  // namespace patience::described::player
