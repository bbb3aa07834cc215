#pragma once

#include <cstdint>

#include "core/bits.hpp"
#include "core/cards.hpp"

namespace patience::described::piles {

// The solver numbers a card 13 * suit + level, where level 0 is the first to go to a foundation. Its copy in a second
// deck has 64 more. A set of cards has a bit for each.

using OneDeck = std::uint64_t;
using TwoDecks = __uint128_t;
/// A bit for each pile.
using PileSet = std::uint64_t;

inline constexpr int second_deck = 64;
inline constexpr int card_numbers = 128;
/// Level 0 of each suit.
inline constexpr OneDeck lowest_cards =
    1 | OneDeck{1} << rank_count | OneDeck{1} << 2 * rank_count | OneDeck{1} << 3 * rank_count;
inline constexpr OneDeck one_suit = (1 << rank_count) - 1;

constexpr int level_of(int card) {
    return card % second_deck % rank_count;
}
constexpr int suit_of(int card) {
    return card % second_deck / rank_count;
}

/// The same cards from every deck.
template <typename Cards>
constexpr Cards in_each_deck(OneDeck cards) {
    if constexpr (sizeof(Cards) > sizeof(OneDeck)) return Cards{cards} << second_deck | cards;
    return cards;
}

/// The next card of each foundation, if one deck's `off` are on them.
constexpr OneDeck next_cards(OneDeck off) {
    return (off << 1 | lowest_cards) & ~off;
}
/// A suit's higher foundation has the cards of which either copy is off, and its lower one those of which both are.
constexpr TwoDecks next_cards(TwoDecks off) {
    const auto one = static_cast<OneDeck>(off);
    const auto other = static_cast<OneDeck>(off >> second_deck);
    return in_each_deck<TwoDecks>(next_cards(one | other) | next_cards(one & other)) & ~off;
}

/// The top card of each foundation.
constexpr OneDeck last_cards(OneDeck off) {
    return off & ~((off & ~lowest_cards) >> 1);
}
constexpr TwoDecks last_cards(TwoDecks off) {
    const auto one = static_cast<OneDeck>(off);
    const auto other = static_cast<OneDeck>(off >> second_deck);
    const OneDeck tops = last_cards(one | other) | last_cards(one & other);
    return TwoDecks{tops & ~one} << second_deck | (tops & one);
}

}  // namespace patience::described::piles
