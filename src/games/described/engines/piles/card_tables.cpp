#include "games/described/engines/piles/card_tables.hpp"

namespace patience::described::piles {

namespace {

/// No card is ever in this set.
constexpr OneDeck never = OneDeck{1} << 63;

OneDeck suits_for(int card, Suiting suiting) {
    const OneDeck own = one_suit << rank_count * suit_of(card);
    const OneDeck colour = own | one_suit << rank_count * (suit_of(card) ^ 2);
    return suiting == Suiting::same_suit           ? own
           : suiting == Suiting::other_suit        ? ~own
           : suiting == Suiting::same_colour       ? colour
           : suiting == Suiting::alternate_colours ? ~colour
                                                   : ~OneDeck{0};
}

OneDeck all_at(int level, int ranks) {
    return level >= 0 && level < ranks ? lowest_cards << level : 0;
}

Build towards_base(const Rules& rules) {
    return rules.foundations_go_down ? Build::up : Build::down;
}

/// The cards whose ranks let them go on one of that level.
OneDeck ranks_taken_at(int level, const Rules& rules) {
    if (rules.build == Build::none) return 0;
    OneDeck cards = 0;
    for (int other = 0; other < rules.ranks; ++other) {
        const auto from_base = [&](int of) { return of * rules.foundations_step % rules.ranks; };
        const auto is_step = [&](int from, int to) {
            const int reached = from_base(from) + rules.build_step;
            return (rules.build_wraps ? reached % rules.ranks : reached) == from_base(to);
        };
        const bool is_taken = rules.build == Build::any_rank       ? true
                              : rules.build == Build::same_rank    ? other == level
                              : rules.build == Build::both         ? is_step(other, level) || is_step(level, other)
                              : rules.build == towards_base(rules) ? is_step(other, level)
                                                                   : is_step(level, other);
        cards |= is_taken ? all_at(other, rules.ranks) : 0;
    }
    return cards;
}

}  // namespace

Rules in_four_suits(Rules rules) {
    for (Suiting* suiting : {&rules.build_by, &rules.runs_by, &rules.runs_land_by}) {
        if (*suiting == Suiting::same_suit && rules.suits < suit_count)
            *suiting = rules.suits == 2 ? Suiting::same_colour : Suiting::any_suit;
    }
    return rules;
}

CardTables::CardTables(const Rules& rules, const Position& position) {
    const int ranks = rules.ranks;
    std::array<OneDeck, rank_count> taken_at{};
    for (int level = 0; level < ranks; ++level) {
        const int steps = level * rules.foundations_step % ranks * (rules.foundations_go_down ? -1 : 1);
        const int value = (ranks + value_of(position.base) - 1 + steps) % ranks + 1;
        level_of_rank[value - 1] = level;
        taken_at[level] = ranks_taken_at(level, rules);
        deck |= all_at(level, ranks);
        kings |= value == value_of(Rank::king) ? all_at(level, ranks) : 0;
        for (int suit = 0; suit < suit_count; ++suit) {
            const int card = suit * rank_count + level;
            card_of[card] = {rank_of_value(value), position.suits[suit]};
            copies_of[card_of[card].index()] |= only(card);
        }
    }
    for (const int card : each_of(deck)) {
        const int level = level_of(card);
        const OneDeck earlier = all_at(level - 1, ranks);
        const OneDeck later = all_at(level + 1, ranks);
        const OneDeck neighbours = taken_at[level];
        takes[card] = neighbours & suits_for(card, rules.build_by);
        takes_run[card] = neighbours & suits_for(card, rules.resolved(rules.runs_land_by));
        joins[card] = neighbours & suits_for(card, rules.resolved(rules.runs_by));
        for (const int child : each_of(takes[card])) goes_on[child] |= only(card);
        for (const int child : each_of(takes_run[card])) run_goes_on[child] |= only(card);
        for (const int child : each_of(takes[card] | takes_run[card])) parents[child] |= only(card);
        follows_off[card] = earlier & suits_for(card, rules.foundations_by);
        const bool alternates = rules.foundations_by == Suiting::alternate_colours;
        rivals_off[card] =
            all_at(level, ranks) & suits_for(card, alternates ? Suiting::same_colour : rules.foundations_by);
        hole_takes[card] = earlier | later |
                           (rules.hole_wraps ? all_at(level + ranks - 1, ranks) | all_at(level - ranks + 1, ranks) : 0);
    }
    find_safe_cards(rules);
}

void CardTables::find_safe_cards(const Rules& rules) {
    const auto built_on = [&](OneDeck cards) {
        OneDeck children = 0;
        for (const int card : each_of(cards)) children |= takes[card] | takes_run[card] | joins[card];
        return children;
    };
    for (const int card : each_of(deck)) {
        const OneDeck self = OneDeck{1} << card;
        const OneDeck children = built_on(self);
        auto& [followed, unneeded] = safe_after;
        if (rules.foundations_by != Suiting::same_suit) {
            // Until the whole rank before it is off, it could take a place that another card needs first.
            const bool is_unneeded = rules.build == Build::none || rules.build == towards_base(rules);
            followed[card] = unneeded[card] = is_unneeded ? all_at(level_of(card) - 1, rules.ranks) : never;
            continue;
        }
        if (rules.build != towards_base(rules)) {
            // In suit, only the next card could be built on it, and that can follow it off if it moves alone.
            const bool is_followed = (children & ~suits_for(card, Suiting::same_suit)) == 0 &&
                                     rules.move == Movable::one_card && !rules.take_back;
            followed[card] = unneeded[card] = rules.build == Build::none || is_followed ? 0 : never;
            continue;
        }
        OneDeck descendants = 0;
        for (OneDeck generation = children; generation != 0; generation = built_on(generation) & ~descendants)
            descendants |= generation;
        // A card that is built on with other cards lying on it cannot go off in place of that.
        followed[card] = rules.move == Movable::any_cards ? descendants : (descendants & ~lowest_cards) >> 1;
        unneeded[card] = rules.take_back ? never : children;
    }
}

}  // namespace patience::described::piles
