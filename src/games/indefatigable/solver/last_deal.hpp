#pragma once

#include "core/budget.hpp"
#include "core/verdict.hpp"
#include "games/indefatigable/solver/node_store.hpp"
#include "games/indefatigable/solver/spread.hpp"

namespace patience::indefatigable {

/// No play from `spread` takes off more cards than this.
int most_cards_off_bound(const Layout& layout, const Spread& spread);

/// The complete search without a redeal: best first, with a playout from each position that looks won.
class LastDealSearch {
public:
    struct Result {
        Verdict verdict;
        int cards_off;  ///< The most that can come off; if unknown, the most so far.
    };

    /// Appends the moves of a win to `line`, without those to the foundations.
    Result solve(const Tableau& tableau, Budget& budget, Line& line);

private:
    Result search(const Layout& layout, const Spread& start, Budget& budget, Line& line);

    NodeStore<Spread> nodes_;
    Line ending_;
};

}  // namespace patience::indefatigable
