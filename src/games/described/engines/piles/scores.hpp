#pragma once

#include <algorithm>

#include "games/described/engines/piles/context.hpp"

// The weighted sum of a state's features. Moves keep the piles' part of it up to date.

namespace patience::described::piles {

/// Of a card that is put on `under`. It `fits` there, and `joins` its run.
template <typename Cards>
[[gnu::always_inline]] inline int cost_of(int card, const Stack<Cards>& under, bool fits, bool joins,
                                          const Context<Cards>& context) {
    const Weights& weights = context.weights;
    const int level = level_of(card);
    if (under.cards == 0) return weights[full_pile] + weights[low_at_bottom] * (context.rules.ranks - 1 - level) / 4;
    const Cards lower = under.cards & in_each_deck<Cards>(lowest_cards * (only(level) - 1));
    if (fits) return (lower != 0 ? weights[built_over_lower] : 0) + (joins ? 0 : weights[breaks_run]);
    const Cards own_suit = in_each_deck<Cards>(one_suit << rank_count * suit_of(card));
    return weights[loose] + (lower != 0 ? weights[loose_over_lower] : 0) +
           ((lower & own_suit) != 0 ? weights[loose_over_own_suit] : 0) +
           (weights[lower_under_loose] * size_of(lower) + weights[height_of_loose] * under.height()) / 2;
}

/// Summed over those of them that are in the piles.
template <typename Cards>
int cards_over(const State<Cards>& state, Cards cards, const Context<Cards>& context) {
    cards &= ~state.exposed;
    if (cards == 0) return 0;
    int count = 0;
    for (const int pile : each_of(context.piles_holding(state, cards))) {
        for (auto stack = state.beneath(state.top(pile)); (stack.cards & cards) != 0; stack = state.beneath(stack))
            count += size_of(stack.cards & cards);
    }
    return count;
}

template <typename Cards>
int lowness_of_waste(const State<Cards>& state, const Context<Cards>& context) {
    int lowness = 0;
    Cards places = state.talon;
    for (int left = state.waste; left > 0; --left, places &= places - 1)
        lowness += context.rules.ranks - 1 - level_of(context.talon[first_of(places)]);
    return lowness;
}

/// Of so many cards in the cells, with those piles empty.
template <typename Cards>
int cost_of_room(int cells, PileSet spaces, const Context<Cards>& context) {
    return context.weights[in_cell] * cells +
           (spaces == 0 && cells == context.rules.cells ? context.weights[no_room] : 0);
}

template <Goal TheGoal, typename Cards>
int score_of(const State<Cards>& state, const Context<Cards>& context) {
    const Rules& rules = context.rules;
    const Weights& weights = context.weights;
    int score = state.cost + cost_of_room(size_of(state.cells), state.spaces, context) +
                weights[in_reserve] * (size_of(state.open) + state.stacked) + weights[in_stock] * size_of(state.talon) +
                weights[round_used] * (state.pass + rules.redeals - state.redeals);
    if (rules.passes != Rules::unlimited) score += weights[in_waste] * state.waste / 2;

    if (weights[low_in_waste] != 0) score += weights[low_in_waste] * lowness_of_waste(state, context) / 16;
    if (TheGoal != Goal::foundations) return score;
    const auto off_in = [&](int suit) {
        return size_of(state.off & in_each_deck<Cards>(one_suit << rank_count * suit));
    };
    const auto [least, most] = std::minmax({off_in(0), off_in(1), off_in(2), off_in(3)});
    return score + weights[uneven_foundations] * (most - least);
}

}  // namespace patience::described::piles
