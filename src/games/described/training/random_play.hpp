#pragma once

#include "games/described/player/learned/line_search.hpp"
#include "games/described/rules/deal.hpp"

// A game of training needs no deck: each card that is turned is drawn from the unseen ones.

namespace patience::described::player {

inline runs::State first_table(LineSearch& search, const Rules& rules, Random& random) {
    return search.start(View::of(dealt(rules, Shuffle::splitmix_v1, random.next())));
}

inline int any_of(Cards cards, Random& random) {
    for (auto skipped = random.below(size_of(cards)); skipped > 0; --skipped) cards &= cards - 1;
    return first_of(cards);
}

/// How much better than the mean the turned card is, as `judge` sees the tables. Whatever that does, it averages to 0.
/// So to take it out of the results leaves their mean alone, and removes much of their noise.
struct Luck {
    Chance mean = 0;
    Chance surplus = 0;

    Luck(LineSearch& search, const runs::State& leaf, int turned, const auto& judge) {
        for (const int card : each_of(search.unseen())) {
            const Chance chance = search.supposing(leaf, card, judge);
            mean += chance;
            surplus += card == turned ? chance : 0;
        }
        mean /= size_of(search.unseen());
        surplus -= mean;
    }
};

}  // namespace patience::described::player
