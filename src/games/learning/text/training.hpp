#pragma once

#include "games/learning/trainer.hpp"
#include "games/learning/weights.hpp"
#include "work/game.hpp"

namespace patience::learning {

/// What `train` needs of a game, under one set of rules.
struct Trainee {
    Weights::Inputs inputs;
    std::uint16_t variant;
    std::string title;  ///< "3 work piles".
    Json json;          ///< The same, for programs.
    int width;
    std::uint64_t usual_games;
    std::uint64_t most_calibrating_games;
    std::function<Network(const Course&, ThreadPool&, const GamesPlayed&, const SavePoints&)> learn;
    std::function<Calibration(const Network&, const Course&, Effort, ThreadPool&, const GamesPlayed&)> calibrate;
};

Trained train(const Trainee& trainee, const TrainingRequest& request);

}  // namespace patience::learning
