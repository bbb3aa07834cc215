#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "games/four_kings/foresight/ordering_block.hpp"
#include "games/four_kings/foresight/puzzle.hpp"

namespace patience::four_kings {

/// A solution, as a test of which orderings it wins.
///
/// A solution fails just when a card is turned onto one that must leave before it. That one is still there only if some
/// card that leaves earlier still has not been turned. So the test needs only the order of pairs of cards.
class WinningPattern {
public:
    /// `solution` wins the block's ordering `lane`, whose cards have `tags`. Its piles are changed, so far as it still
    /// does, to win more of `wanted`.
    WinningPattern(const Puzzle& puzzle, Solution& solution, std::span<const Tag> tags, const OrderingBlock& block,
                   int lane, const Lanes& wanted);

    Lanes wins(const OrderingBlock& block, Lanes among) const;

private:
    /// A card of the stock. They are listed in the order in which they reach the goals.
    struct Turn {
        Tag tag;
        Pile pile;
        /// How many of these cards leave before the last table card that must be gone from under this one.
        std::uint8_t awaited;
    };

    std::vector<Turn> turns_;
};

}  // namespace patience::four_kings
