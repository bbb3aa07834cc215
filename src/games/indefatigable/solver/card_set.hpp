#pragma once

// The solvers' cards. A suit takes 16 bits of a word, in foundation order from its base card at bit 0, so a game that
// starts from the kings is the same game to them. "Later" and "earlier" cards are the neighbours in that order, and
// the spare bits keep shifts and carries inside a suit.

#include <bit>
#include <cstdint>
#include <vector>

#include "core/bits.hpp"

namespace patience::indefatigable {

using CardSet = std::uint64_t;
/// A card's bit number.
using CardCode = std::uint8_t;

inline constexpr int bits_per_suit = 16;
inline constexpr CardSet base_cards = 0x0001'0001'0001'0001;
inline constexpr CardSet playing_cards = base_cards * 0x1FFE;

constexpr CardSet set_of(CardCode card) {
    return CardSet{1} << card;
}
/// `cards` must not be empty.
constexpr CardCode first_of(CardSet cards) {
    return __builtin_ctzll(cards);
}
constexpr CardSet without_first(CardSet cards) {
    return cards & (cards - 1);
}
/// `cards` if the condition holds, without a branch.
constexpr CardSet only_if(bool condition, CardSet cards) {
    return cards & (CardSet{0} - static_cast<CardSet>(condition));
}

/// The neighbours of each card.
constexpr CardSet later_than(CardSet cards) {
    return cards << 1;
}
constexpr CardSet earlier_than(CardSet cards) {
    return cards >> 1;
}

/// For each card of `starts`, the first card from it on that is not in `cards`.
constexpr CardSet first_gap_from(CardSet starts, CardSet cards) {
    return (cards + starts) & ~cards;
}
/// Likewise going back, from one card. There must be a gap.
constexpr CardSet last_gap_up_to(CardSet start, CardSet cards) {
    return set_of(63 ^ __builtin_clzll(~cards & (2 * start - 1)));
}
/// The cards of `cards` that follow their base card without a gap, and the base cards.
constexpr CardSet unbroken_from_base(CardSet cards) {
    return first_gap_from(base_cards, cards | base_cards) - base_cards;
}
/// All the cards of its suit that come before `card`.
constexpr CardSet all_before(CardCode card) {
    return set_of(card) - set_of(card / bits_per_suit * bits_per_suit);
}

/// A move, as the solvers record it.
struct CodedMove {
    enum class Kind : std::uint8_t { to_foundation, onto_later, onto_earlier, to_empty_pile, redeal };
    static constexpr std::uint8_t leftmost = 0xFF;

    CardCode card = 0;
    Kind kind = Kind::redeal;
    std::uint8_t pile = leftmost;  ///< Which empty pile.
};

inline constexpr CodedMove redeal_step{0, CodedMove::Kind::redeal};

using Line = std::vector<CodedMove>;

}  // namespace patience::indefatigable
