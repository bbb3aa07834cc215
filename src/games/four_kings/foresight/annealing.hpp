#pragma once

#include <algorithm>
#include <cstdint>

#include "core/budget.hpp"
#include "games/four_kings/foresight/puzzle.hpp"

namespace patience::four_kings {

/// Bit c stands for the puzzle's card c, so a pile's top card is its highest bit.
using CardSet = std::uint64_t;

/// Finds, without a branch, the pile whose top card is the latest of those that come before a card.
class BestFit {
public:
    /// Sets compare as their top cards do. The low bits carry the pile, so that one maximum finds both.
    void offer(int pile, CardSet cards, CardSet card) {
        const CardSet if_it_fits = -CardSet{cards < card};
        best_ = std::max(best_, (cards << pile_bits | (pile + 1)) & if_it_fits);
    }
    bool is_found() const { return best_ != 0; }
    bool is(int pile) const { return static_cast<int>(best_ % (1 << pile_bits)) == pile + 1; }

private:
    static constexpr int pile_bits = 4;
    CardSet best_ = 0;
};

/// Looks for a win by local search, one node for each change that it tries. It never says "lost".
Answer anneal(const Puzzle& puzzle, Budget& budget);

}  // namespace patience::four_kings
