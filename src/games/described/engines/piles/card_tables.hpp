#pragma once

#include <array>

#include "games/described/engines/piles/card_sets.hpp"
#include "games/described/rules/position.hpp"

namespace patience::described::piles {

/// The engine numbers the cards of any pack as if it had four suits. With two, those of one colour are then the same
/// suit.
Rules in_four_suits(Rules rules);

/// What the rules say about each pair of cards, worked out once for a deal.
struct CardTables {
    using ByCard = std::array<OneDeck, deck_size>;

    /// `rules` are the position's, `in_four_suits`.
    CardTables(const Rules& rules, const Position& position);

    int number_of(Card card) const {
        return static_cast<int>(card.suit()) * rank_count + level_of_rank[value_of(card.rank()) - 1];
    }

    std::array<int, rank_count> level_of_rank{};
    /// By `Card::index`: the numbers that stand for that card.
    ByCard copies_of{};
    std::array<Card, deck_size> card_of{};
    OneDeck deck = 0;
    OneDeck kings = 0;
    /// The cards that go on each: singly, at the head of a run, and so as to continue a run.
    ByCard takes{};
    ByCard takes_run{};
    ByCard joins{};
    /// The cards that each goes on: singly, at the head of a run, and in either way.
    ByCard goes_on{};
    ByCard run_goes_on{};
    ByCard parents{};
    ByCard hole_takes{};
    /// On the foundations: the cards that each can follow, and those of its rank that can follow the same ones.
    ByCard follows_off{};
    ByCard rivals_off{};
    /// A card is safe once all of either set is off.
    std::array<ByCard, 2> safe_after{};

private:
    void find_safe_cards(const Rules& rules);
};

}  // namespace patience::described::piles
