#pragma once

#include <bit>
#include <cstdint>

#include "core/bits.hpp"
#include "games/described/rules/rules.hpp"

// This engine numbers a card 16 * suit + level, where level 0 is the first to go to a foundation. Cards of one *kind*
// are built on the same cards and take the same ones: the red Eights, if colours alternate.

namespace patience::described::runs {

using Cards = std::uint64_t;

inline constexpr int lane = 16;
inline constexpr Cards lowest_cards = 0x0001000100010001;
inline constexpr Cards all_cards = lowest_cards * ((1 << rank_count) - 1);

constexpr Cards suit_of(int card) {
    return Cards{0xFFFF} << card / lane * lane;
}
/// The card and the later ones of its suit.
constexpr Cards from_here_up(int card) {
    return suit_of(card) & ~(only(card) - 1);
}
/// Those that could be on the foundations if no others were.
constexpr Cards unbroken(Cards cards) {
    return cards & ~(cards + lowest_cards);
}
constexpr Cards next_after(Cards off) {
    return off + lowest_cards;
}

template <typename Visit>
[[gnu::always_inline]] constexpr void for_each_in(Cards cards, const Visit& visit) {
    for (; cards != 0; cards &= cards - 1) visit(std::countr_zero(cards));
}

/// Counts the cards of every kind at once. A *tally* has a bit for each card, at its level, with those of a kind
/// pushed together into the low lanes. The bits of a kind's parents lie just above its own.
class Kinds {
public:
    explicit Kinds(Suiting suiting) : suiting_(suiting) {}

    Cards tally_of(Cards cards) const {
        if (suiting_ == Suiting::same_suit) return cards;
        cards = straightened(cards);
        const Cards either = (cards | cards >> 32) & low_half;
        const Cards both = cards & cards >> 32;
        if (suiting_ != Suiting::any_suit) return either | both << 32;
        const Cards pairs = (both | both >> lane | (either & either >> lane)) & low_lane;
        const Cards threes = ((both & either >> lane) | (either & both >> lane)) & low_lane;
        return ((either | either >> lane) & low_lane) | pairs << lane | threes << 2 * lane |
               (both & both >> lane) << 3 * lane;
    }

    /// Every card of the kinds that the tally has.
    Cards cards_of(Cards tally) const {
        if (suiting_ == Suiting::same_suit) return tally;
        tally = (tally | tally >> 32) & low_half;
        if (suiting_ == Suiting::any_suit) return ((tally | tally >> lane) & low_lane) * lowest_cards;
        return straightened(tally | tally << 32);
    }

    Cards all_like(Cards cards) const { return cards_of(tally_of(cards)); }
    Cards parents_of(Cards cards) const { return cards_of(tally_of(cards) << 1); }
    Cards children_of(Cards cards) const { return cards_of(tally_of(cards & ~lowest_cards) >> 1); }

private:
    static constexpr Cards low_half = 0xFFFFFFFF;
    static constexpr Cards low_lane = 0xFFFF;

    /// Where colours alternate, it swaps them at every other level. It is its own inverse.
    Cards straightened(Cards cards) const {
        if (suiting_ != Suiting::alternate_colours) return cards;
        constexpr Cards odd_levels_of_one_colour = 0x0000AAAA0000AAAA;
        const Cards differing = (cards ^ cards >> lane) & odd_levels_of_one_colour;
        return cards ^ differing ^ differing << lane;
    }

    Suiting suiting_;
};

}  // namespace patience::described::runs
