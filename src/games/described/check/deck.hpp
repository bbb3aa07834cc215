#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "core/bits.hpp"
#include "games/described/rules/position.hpp"

namespace patience::described::check {

/// A bit for each card, by its number in the `Deck`.
using Cards = std::uint64_t;
using ByCard = std::array<Cards, deck_size>;

constexpr Cards only(int card) {
    return Cards{1} << card;
}
constexpr bool holds(Cards cards, int card) {
    return (cards >> card & 1) != 0;
}
/// The number of cards that go to a foundation before it.
constexpr int level_of(int card) {
    return card / suit_count;
}
constexpr Cards all_at(int level) {
    return Cards{0xF} << suit_count * level;
}

/// What the plain rules say about each two cards. The four cards of a level have consecutive numbers. Of those, the
/// first two have one colour; and if piles are built by colour, they go on the first two of the next level.
struct Deck {
    /// It serves any position with the same rules, base and suits.
    explicit Deck(const Position& position);

    int number_of(Card card) const { return numbers[card.index()]; }
    Cards set_of(const std::vector<Card>& list) const;

    /// By card of a shape: those that lie on it.
    ByCard covers_in(const Position& position) const;

    // These three are for foundations that are built in suit.
    Cards from_here_up(int card) const { return suit_of[card] & ~(only(card) - 1); }
    /// The lowest card of each suit that is not among them.
    Cards next_after(Cards off) const {
        Cards next = 0;
        for (const Cards suit : suits) next |= suit & ~off & -(suit & ~off);
        return next;
    }
    /// Those of the cards that could be off while no others are.
    Cards unbroken(Cards among) const {
        Cards off = 0;
        for (const Cards suit : suits) off |= suit & ((suit & ~among & -(suit & ~among)) - 1);
        return off;
    }

    Rules rules;
    Rank base;
    std::array<Suit, suit_count> suits_of_pack;
    std::array<std::uint8_t, deck_size> numbers{};
    std::array<Card, deck_size> cards{};
    Cards all = 0;
    Cards kings = 0;
    std::array<Cards, suit_count> suits{};
    ByCard suit_of{};
    /// The cards that each can be put on: alone, at the head of a run, and so as to make a run with it.
    ByCard parents{};
    ByCard parents_of_run{};
    ByCard parents_in_run{};
    /// The cards that have it for a parent in any of those ways; and those, with their children, and so on.
    ByCard children{};
    ByCard descendants{};
    /// The cards that each foundation takes at some height, and those that can follow each card on one.
    std::array<Cards, 2 * suit_count> belonging{};
    ByCard followers{};
};

}  // namespace patience::described::check
