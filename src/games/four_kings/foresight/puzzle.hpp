#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bits.hpp"
#include "core/bytes.hpp"
#include "core/verdict.hpp"
#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings {

/// Bit g stands for goal g, and bit p for pile p.
using GoalSet = std::uint8_t;
using PileSet = std::uint16_t;

/// A position and the order of its stock, as the omniscient solvers see it: a list of cards in order of arrival, each
/// of which needs a pile and a goal. The cards on the table come first, pile by pile from the buried card.
struct Puzzle {
    struct Entry {
        Rank rank;
        GoalSet goals;  ///< Those that still lack its rank, less what the stipulations rule out.
        PileSet piles;  ///< Just one, for a card on the table or a stipulated one.
    };

    /// `stock` must be an ordering of the position's residue.
    Puzzle(const Position& position, std::span<const Rank> stock);

    int size() const { return static_cast<int>(cards.size()); }
    std::span<const Entry> stock() const { return std::span(cards).subspan(on_table); }
    /// Whether nothing ties a card to a pile, so that the piles differ only in name.
    bool has_interchangeable_piles() const;

    std::array<int, goal_count> heights{};
    int pile_count;
    int on_table = 0;
    std::vector<Entry> cards;
};

/// One card's way to its goal. A card that passes straight through still names a pile that it may use.
struct Route {
    std::uint8_t card;  ///< Into `Puzzle::cards`.
    Pile pile;
    Goal goal;
};

/// Every card, in the order in which they reach the goals. A card is turned only when the next route needs it, or one
/// that lies beyond it in the stock.
using Solution = std::vector<Route>;

struct Answer {
    Verdict verdict = Verdict::unknown;
    Solution solution{};  ///< If won.
};

/// In the form that check/witness.hpp describes.
Bytes encode_witness(const Puzzle& puzzle, const Solution& solution);

}  // namespace patience::four_kings
