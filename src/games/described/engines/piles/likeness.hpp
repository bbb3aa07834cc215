#pragma once

#include "games/described/engines/piles/context.hpp"

namespace patience::described::piles {

/// How much of a suit a rule looks at: 0 for none, 1 for the colour and 3 for the whole, as a mask for `suit_of`.
constexpr int part_of_suit(Suiting suiting) {
    return suiting == Suiting::any_suit ? 0 : suiting == Suiting::same_suit || suiting == Suiting::other_suit ? 3 : 1;
}

/// Two cards of one rank are alike if no rule tells them apart, where only the `suited` ones can go off. A scout can
/// ignore the rules of building too.
template <typename Cards>
void find_likenesses(Context<Cards>& context, bool ignores_building) {
    const Rules& rules = context.rules;
    const int to_build = rules.build == Build::none || ignores_building
                             ? 0
                             : part_of_suit(rules.build_by) | part_of_suit(rules.resolved(rules.runs_by)) |
                                   part_of_suit(rules.resolved(rules.runs_land_by));
    for (const int card : each_of(context.deck)) {
        const bool needs_suit = rules.goal == Goal::whole_suits || level_of(card) == 0;
        const int to_go_off = rules.goal == Goal::hole ? 0
                              : needs_suit             ? rules.suits - 1
                                                       : part_of_suit(rules.foundations_by);
        const bool is_suited = holds(context.suited, card);
        const int alike = (suit_of(card) & (to_build | (is_suited ? to_go_off : 0))) * rank_count + level_of(card);
        context.likeness[card] = !context.techniques.alike_cards ? card : is_suited ? alike : alike + second_deck;
    }
}

}  // namespace patience::described::piles
