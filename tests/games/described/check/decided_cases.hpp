#pragma once

#include <deque>

#include "games/described/check/prover.hpp"
#include "games/described/decided_positions.hpp"

namespace patience::described {

using Result = check::Finding::Result;

inline constexpr std::uint64_t ample_memory = 64 << 20;

/// Positions under random rules that brute force has decided. They are made once for all the tests.
struct DecidedCases {
    struct Case {
        Position position;
        bool is_won;
    };

    DecidedCases() {
        const auto keep = [&](const Position& position, const PlainResult& truth) {
            if (games.empty() || games.back() != *position.rules) games.push_back(*position.rules);
            all.push_back({position, truth.verdict == Verdict::won});
            all.back().position.rules = &games.back();
            return true;
        };
        for_each_decided_position(
            cases(150), [](const Rules&) { return true; }, keep);
        // Few of those games allow the loose game, or have cards that wait.
        for (int index = 0; index < cases(150); ++index) {
            std::mt19937_64 random(index);
            const std::array moves{"runs", "one-card", "any-cards"};
            const Choices usual{{"goal", "foundations"},    {"decks", "1"},   {"build", "down"},
                                {"move", moves[index % 3]}, {"redeals", "0"}, {"stock_goes_to", "waste"}};
            check_positions_of(random_game(random, usual).value_or(RandomGame()).rules, random, keep);
            const Choices dealt_on{{"goal", "foundations"},
                                   {"reserve", "2"},
                                   {"reserve_plays", "any-card"},
                                   {"stock", "2"},
                                   {"stock_goes_to", "piles"}};
            check_positions_of(index % 2 == 0 ? game_like_scorpion(random)
                                              : random_game(random, dealt_on).value_or(RandomGame()).rules,
                               random, keep);
        }
    }

    std::deque<Rules> games;
    std::vector<Case> all;
};

inline const std::vector<DecidedCases::Case>& decided_cases() {
    static const DecidedCases made;
    return made.all;
}

}  // namespace patience::described
