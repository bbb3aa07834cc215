#pragma once

#include <algorithm>
#include <vector>

#include "core/cards.hpp"

// How two cards must be related, for one to go on the other or to come off with it: a test of suits and one of ranks.

namespace patience::described {

/// "Down" is a Seven on an Eight.
enum class Build { down, up, both, none, same_rank, any_rank };
enum class Suiting { any_suit, alternate_colours, same_colour, same_suit, other_suit, as_built };

constexpr bool is_red(Card card) {
    return card.suit() == Suit::hearts || card.suit() == Suit::diamonds;
}

constexpr bool suits_agree(Suiting suiting, Card one, Card other) {
    if (suiting == Suiting::same_suit || suiting == Suiting::other_suit)
        return (one.suit() == other.suit()) == (suiting == Suiting::same_suit);
    return suiting == Suiting::any_suit || (is_red(one) == is_red(other)) == (suiting == Suiting::same_colour);
}

/// Two cards match if they pass any one of these tests.
struct Match {
    std::vector<Suiting> suits{};
    bool same_rank = false;
    int total = 0;  ///< Of their ranks; 0 for no such test.

    bool holds(Card one, Card other) const {
        return (same_rank && one.rank() == other.rank()) || value_of(one.rank()) + value_of(other.rank()) == total ||
               std::ranges::any_of(suits, [&](Suiting suiting) { return suits_agree(suiting, one, other); });
    }
    bool goes_alone(Card card) const { return value_of(card.rank()) == total; }
    bool operator==(const Match&) const = default;
};

}  // namespace patience::described
