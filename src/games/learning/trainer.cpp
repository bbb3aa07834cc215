#include "games/learning/trainer.hpp"

namespace patience::learning {

void SampledGame::add(Chance appraisal, double stage, Chance luck) {
    samples.push_back({appraisal, stage, 0});
    for (Calibration::Sample& sample : samples) sample.outcome -= static_cast<double>(luck) / certainty;
}

void SampledGame::end(bool has_won) {
    for (Calibration::Sample& sample : samples) sample.outcome += has_won ? 1 : 0;
}

Calibration calibrate(const Course& course, ThreadPool& threads,
                      const std::function<SampledGame(Random, int thread)>& play, const GamesPlayed& on_progress) {
    std::vector<Calibration::Sample> samples;
    const std::uint64_t first_seed = Random(~course.seed).next();
    for (std::uint64_t played = 0; played < course.games;) {
        std::vector<SampledGame> games(
            std::min<std::uint64_t>(std::uint64_t{8} * threads.size(), course.games - played));
        threads.run(games.size(), [&](std::size_t number, int thread) {
            games[number] = play(Random(first_seed + played + number), thread);
        });
        for (const SampledGame& game : games) samples.insert(samples.end(), game.samples.begin(), game.samples.end());
        on_progress(played += games.size());
    }
    return Calibration::fitted_to(samples);
}

}  // namespace patience::learning
