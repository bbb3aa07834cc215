#pragma once

#include <array>
#include <vector>

#include "games/four_kings/player/label_search.hpp"
#include "games/learning/effort.hpp"

namespace patience::four_kings::player {

/// A look at the tables that can follow a card.
struct Ply {
    Breadth breadth;
    int tables = 1;    ///< The best tables that are looked on from,
    Score margin = 0;  ///< of those that score no more than this below the best.
};

/// A round in which the tables that are still in the running are compared by looking ahead.
struct Round {
    Score margin;  ///< How far below the leader a table may be, and take part.
    std::vector<Ply> plies;
};

/// How hard the player thinks about one card.
struct Thinking {
    Ply now;
    int polish = 0;  ///< More expansions for each table that is in the running.
    std::vector<Round> rounds{};
    Score easy_score = sure_win;  ///< From this score on, the best table is taken with no more thought.
    Score claim_score;            ///< From this score on, it looks for a claim,
    int claim_cards = deck_size;  ///< if no more cards than this are to come.
    int exact_cards;              ///< With so few cards to come, the exact solver chooses.
};

/// A change here changes the player's games: raise the `solver_version` of its sweep.
inline const Thinking& thinking_for(Effort effort) {
    static const std::array<Thinking, 3> all{{
        {.now = {{6, 2, 350}}, .claim_score = 8 * score_unit, .claim_cards = 8, .exact_cards = 0},
        {.now = {{32, 4, 600}, 3, 400},
         .polish = 2,
         .rounds = {{400, {{{8, 2, 350}}}}},
         .easy_score = 7 * score_unit,
         .claim_score = 5 * score_unit,
         .exact_cards = 6},
        {.now = {{64, 10, 700}, 4, 500},
         .polish = 4,
         .rounds = {{500, {{{16, 3, 450}}}}, {80, {{{12, 3, 400}}, {{6, 1, 300}}}}},
         .easy_score = 8 * score_unit,
         .claim_score = 4 * score_unit,
         .exact_cards = 8},
    }};
    return all[static_cast<int>(effort)];
}

}  // namespace patience::four_kings::player
