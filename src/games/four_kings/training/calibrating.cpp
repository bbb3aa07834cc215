#include "games/four_kings/training/calibrating.hpp"

#include <cmath>

#include "core/random.hpp"
#include "games/four_kings/player/player.hpp"

namespace patience::four_kings::player {

namespace {

struct Sample {
    Chance appraisal;
    int unseen;
    double outcome;  ///< 1 or 0, less the luck of the cards that followed, which averages to 0.
};

struct SampledGame {
    std::vector<Sample> samples;
    bool is_won;
};

SampledGame sample_game(Player& player, const Position& start, Random random) {
    std::vector<Rank> stock = start.residue();
    random.shuffle(stock);
    std::vector<Sample> samples;
    Situation situation = player.situation_at(start);
    for (auto card = stock.begin(); card != stock.end() && !situation.is_hopeless && !situation.claim; ++card) {
        const Outlook outlook = player.appraise(situation);
        samples.push_back({outlook.mean, situation.position.residue_size(), 0});
        for (Sample& sample : samples)
            sample.outcome -= static_cast<double>(outlook.by_rank[value_of(*card)] - outlook.mean) / certainty;
        situation = player.choose(situation, *card).next;
    }
    for (Sample& sample : samples) sample.outcome += situation.is_hopeless ? 0 : 1;
    return {samples, !situation.is_hopeless};
}

/// Least squares, by Gauss and Newton's method on one number at a time. The cross-entropy would have no least value
/// if the outcomes, less their luck, averaged over 1.
Calibration fit(const std::vector<Sample>& samples) {
    constexpr int passes = 30;
    // The pull towards no change, which decides where games are few.
    constexpr double prior = 2;
    constexpr double longest_step = 0.25;
    Calibration calibration;
    const auto improve = [&](float& number, int knot, bool is_stretch) {
        double slope = prior * number;
        double curvature = prior;
        for (const Sample& sample : samples) {
            const double share = Calibration::share_of(knot, sample.unseen);
            if (share == 0) continue;
            const double input = share * (is_stretch ? Calibration::log_odds_of(sample.appraisal) : 1);
            const double chance = calibration.chance(sample.appraisal, sample.unseen);
            const double response = chance * (1 - chance) * input;
            slope += (chance - sample.outcome) * response;
            curvature += response * response;
        }
        number -= static_cast<float>(std::clamp(slope / curvature, -longest_step, longest_step));
    };
    for (int pass = 0; pass < passes; ++pass) {
        for (int knot = 0; knot < std::ssize(calibration.knots); ++knot) {
            improve(calibration.knots[knot].shift, knot, false);
            improve(calibration.knots[knot].stretch, knot, true);
        }
    }
    // Libraries differ in the last place of a logarithm, and the file should not.
    for (Calibration::Knot& knot : calibration.knots)
        knot = {std::round(knot.shift * 256) / 256, std::round(knot.stretch * 256) / 256};
    return calibration;
}

}  // namespace

Calibration calibrate(const Network& network, const Course& course, Effort effort, ThreadPool& threads,
                      const GamesPlayed& on_progress) {
    const Position start(Rules{course.piles});
    std::vector<Player> players(threads.size(), Player(network, start, effort));
    std::vector<Sample> samples;
    std::uint64_t won = 0;
    Random seeds(~course.seed);
    const std::uint64_t first_seed = seeds.next();
    for (std::uint64_t played = 0; played < course.games;) {
        std::vector<SampledGame> games(std::min<std::uint64_t>(4 * players.size(), course.games - played));
        threads.run(games.size(), [&](std::size_t number, int thread) {
            games[number] = sample_game(players[thread], start, Random(first_seed + played + number));
        });
        for (const SampledGame& game : games) {
            samples.insert(samples.end(), game.samples.begin(), game.samples.end());
            won += game.is_won ? 1 : 0;
        }
        on_progress(played += games.size(), won);
    }
    return fit(samples);
}

}  // namespace patience::four_kings::player
