#pragma once

// What the expectimax search holds for each position on its current line.

#include <cstdint>
#include <span>

#include "games/four_kings/odds/judges.hpp"
#include "games/four_kings/odds/table.hpp"

namespace patience::four_kings::odds {

/// A position in which the player may stop and turn the next card.
struct Stop {
    Board board;
    LossRange loss;
    Selection plans;
    int promise;
    CardId covered;  ///< What the turned card was put on.
    std::uint8_t pile;
};

/// One rank that may come next.
struct Branch {
    Rank rank;
    bool has_every_stop;
    std::uint32_t first_stop;
    std::uint32_t end_stop;
    std::uint64_t orderings;
    LossRange loss;
    int danger;
};

/// The most dangerous first, and equals as they were.
inline void sort_by_danger(std::span<Branch> branches) {
    for (std::size_t next = 1; next < branches.size(); ++next) {
        for (std::size_t at = next; at > 0 && branches[at].danger > branches[at - 1].danger; --at)
            std::swap(branches[at], branches[at - 1]);
    }
}

/// The position being searched.
struct Node {
    Board board;
    int cards;
    std::uint64_t orderings;
    std::uint64_t enough;
    bool has_plans;
    LossRange loss{0, orderings};  ///< The sum over its branches.

    bool is_open() const { return loss.least < enough; }
    std::uint64_t orderings_after(int copies) const { return orderings * copies / cards; }

    void set_loss(Branch& branch, LossRange range) {
        loss = {loss.least - branch.loss.least + range.least, loss.most - branch.loss.most + range.most};
        branch.loss = range;
    }
};

}  // namespace patience::four_kings::odds
