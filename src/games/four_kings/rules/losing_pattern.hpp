#pragma once

// The terms in which one search explains the loss of many orderings.

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings {

/// A card of the stock in an easier game.
struct Arrival {
    Rank rank;
    /// A loose card needs no pile: from its arrival on, it can go to a goal at any time. That only helps the player,
    /// so a loss with loose cards is also a loss whenever they come then or later.
    bool is_loose = false;
};

/// A card of the residue that can be followed from one ordering to another, such as "the second Queen to be turned".
/// The tags of a residue count from 0, by rank and then by turn.
using Tag = std::uint8_t;

/// Some cards in order, and the others loose. It fits an ordering that has those cards in that order, and in which no
/// loose card comes before the ordered card that it follows here.
struct LosingPattern {
    /// A longer residue has too many orderings to number.
    static constexpr std::size_t most_cards = 28;

    bool is_loose(std::size_t place) const { return (loose >> place & 1) != 0; }
    bool operator==(const LosingPattern&) const = default;

    std::array<Tag, most_cards> tags{};
    std::uint32_t loose = 0;  ///< A bit for each place.
};

/// The goals that some of the table's cards must go to, with the cards numbered pile by pile from the buried one. An
/// ordering is lost if it is lost whichever goal a card is promised to, and each such case has far simpler patterns.
using Promises = std::array<std::optional<Goal>, deck_size>;

/// A pattern that is lost in one case.
struct Reason {
    /// The splits that lead to the case: each is a card of the table, and the goal that it is promised to.
    std::vector<std::pair<int, Goal>> splits;
    LosingPattern pattern;
};

/// The table's cards in the order in which to split by them: from the top, as those decide the most, and no Kings.
inline std::vector<int> cards_to_promise(const Position& position) {
    std::vector<int> chosen;
    for (int covering = 0; covering < deck_size; ++covering) {
        int earlier_cards = 0;
        for (int pile = 0; pile < position.pile_count(); ++pile) {
            const auto cards = position.cards(pile_at(pile));
            const int depth = static_cast<int>(cards.size()) - 1 - covering;
            if (depth >= 0 && cards[depth] != Rank::king) chosen.push_back(earlier_cards + depth);
            earlier_cards += static_cast<int>(cards.size());
        }
    }
    return chosen;
}

}  // namespace patience::four_kings
