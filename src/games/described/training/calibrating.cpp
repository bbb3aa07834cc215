#include "games/described/player/learned/lookahead.hpp"
#include "games/described/training/random_play.hpp"
#include "games/described/training/self_play.hpp"

namespace patience::described::player {

Calibration calibrate(const Network& network, const Rules& rules, const Course& course, Effort effort,
                      ThreadPool& threads, const GamesPlayed& on_progress) {
    const auto play = [&](Random random, int /*thread*/) {
        LineSearch search(network, rules);
        Lookahead lookahead(search, thinking_for(effort));
        SampledGame game;
        for (runs::State table = first_table(search, rules, random);;) {
            if (const Score worth = lookahead.search_from(table); std::abs(worth) == sure_win) {
                game.end(worth > 0);
                return game;
            }
            const runs::State leaf = lookahead.ranked().front().leaf;
            const int card = any_of(search.unseen(), random);
            const Luck luck(search, leaf, card,
                            [&](const runs::State& next) { return lookahead.chance_from(next, 0); });
            game.add(luck.mean, Calibration::stage_of(size_of(search.unseen()), unseen_in_deal(rules)), luck.surplus);
            table = search.turn_up(leaf, card);
        }
    };
    return learning::calibrate(course, threads, play, on_progress);
}

}  // namespace patience::described::player
