#include "games/four_kings/training/calibrating.hpp"

#include "games/four_kings/player/player.hpp"

namespace patience::four_kings::player {

namespace {

SampledGame sample_game(Player& player, const Position& start, Random random) {
    std::vector<Rank> stock = start.residue();
    random.shuffle(stock);
    SampledGame game;
    Situation situation = player.situation_at(start);
    for (auto card = stock.begin(); card != stock.end() && !situation.is_hopeless && !situation.claim; ++card) {
        const Outlook outlook = player.appraise(situation);
        game.add(outlook.mean, Calibration::stage_of(situation.position.residue_size(), deck_size),
                 outlook.by_rank[value_of(*card)] - outlook.mean);
        situation = player.choose(situation, *card).next;
    }
    game.end(!situation.is_hopeless);
    return game;
}

}  // namespace

Calibration calibrate(const Network& network, int piles, const Course& course, Effort effort, ThreadPool& threads,
                      const GamesPlayed& on_progress) {
    const Position start(Rules{piles});
    std::vector<Player> players(threads.size(), Player(network, start, effort));
    const auto play = [&](Random random, int thread) { return sample_game(players[thread], start, random); };
    return learning::calibrate(course, threads, play, on_progress);
}

}  // namespace patience::four_kings::player
