#include "games/described/engines/runs/series.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace patience::described::runs {
namespace {

using ByCard = std::array<int, 4 * lane>;

/// How often random play ends with each card's kind unable to move. Play that gets further counts for far more.
ByCard trouble_in(const Game& game, Mover& mover) {
    constexpr int plays = 32;
    ByCard trouble{};
    Random random(0);
    std::vector<State> children;
    for (int played = 0; played < plays; ++played) {
        State state = mover.table().start();
        mover.settle(game, state);
        for (;; state = children[random.below(children.size())]) {
            children.clear();
            mover.add_children(game, state, children);
            if (children.empty()) break;
        }
        const int moved = std::popcount(state.moved);
        for_each_in(mover.kinds().all_like(mover.table().movable(state)),
                    [&](int card) { trouble[card] += moved * moved * moved; });
    }
    return trouble;
}

/// In each, about four more cards need room: those of the most troubled kinds. The last rank always does.
std::vector<Game> games_with_few_kinds(const Rules& rules, Mover& mover) {
    Game game = mover.game(0, true);
    const ByCard trouble = trouble_in(game, mover);
    game.need_no_room = lowest_cards * (only(rules.ranks - 1) - 1);
    std::vector<Game> games;
    while (std::popcount(game.need_no_room) > suit_count) {
        int worst = std::countr_zero(game.need_no_room);
        for_each_in(game.need_no_room, [&](int card) { worst = trouble[card] > trouble[worst] ? card : worst; });
        game.need_no_room &= ~mover.kinds().all_like(only(worst));
        if (std::popcount(game.need_no_room) % suit_count == 0) games.push_back(game);
    }
    return games;
}

}  // namespace

std::vector<Game> series_of_games(const Rules& rules, Mover& mover, bool ends_in_real_game) {
    constexpr int most_cards_between_games = 6;
    std::vector<Game> games = ends_in_real_game ? std::vector<Game>() : games_with_few_kinds(rules, mover);
    const bool is_all_in_hand = rules.draw == 1 && mover.passes() == Rules::unlimited;
    const int stock = is_all_in_hand ? 0 : static_cast<int>(mover.table().talon().size());
    // Where no card is taken back, free heights are too easy for any game but the first.
    const bool are_free =
        rules.take_back || (!ends_in_real_game && (stock == 0 || rules.cells > 0 || rules.move == Movable::any_cards));
    // A stock that is drawn singly and runs out is far harder than a hand.
    if (stock > 0 && (are_free || rules.draw > 1)) games.push_back(mover.game(0, true));
    const int step = std::clamp(stock / 4, 1, most_cards_between_games);
    for (int in_order = step; rules.draw > 1 && in_order + step / 2 < stock; in_order += step)
        games.push_back(mover.game(in_order, are_free));
    games.push_back(mover.game(stock, are_free));
    if (are_free && ends_in_real_game) games.push_back(mover.game(stock, false));
    games.back().is_real = ends_in_real_game;
    return games;
}

}  // namespace patience::described::runs
