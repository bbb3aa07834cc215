#pragma once

#include <random>

#include "games/described/language/rule_keys.hpp"
#include "games/described/language/rules_reader.hpp"
#include "games/described/rules/deal.hpp"

namespace patience::described {

inline Rules rules_from(const std::string& text) {
    RulesReader reader;
    reader.add_file({"rules", text});
    return reader.rules();
}

/// A small game. Each choice is often the commonest one, so that the pruning rules' preconditions are often met.
inline Rules random_rules(std::mt19937_64& random) {
    const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
    const auto mostly = [&]<typename Value>(Value usual, int choices, int times = 3) {
        return below(times) == 0 ? static_cast<Value>(below(choices)) : usual;
    };
    Rules rules;
    rules.decks = below(10) == 0 ? 2 : 1;
    rules.ranks = rules.decks == 2 ? 2 + below(2) : 3 + below(4);
    rules.goal = mostly(Goal::foundations, 3);
    rules.piles = 2 + below(3);
    rules.layout = mostly(Layout::rows, 2);
    rules.hides_all_but_top = below(2) == 0;
    rules.build = rules.goal == Goal::hole ? mostly(Build::none, 4) : mostly(Build::down, 4, 4);
    if (rules.build != Build::none) rules.build_by = mostly(Suiting::alternate_colours, 4, 2);
    rules.move = mostly(Movable::runs, 5, 2);
    if (rules.move != Movable::one_card) rules.runs_land_by = mostly(Suiting::as_built, 4, 8);
    if (rules.move != Movable::one_card && rules.move != Movable::any_cards)
        rules.runs_by = mostly(Suiting::as_built, 4, 6);
    rules.spaces = mostly(below(2) == 0 ? Spaces::none : Spaces::any_card, 5);
    if (rules.goal == Goal::foundations) {
        rules.base = below(4) == 0 ? std::nullopt : std::optional(Rank::ace);
        rules.foundations_go_down = below(10) == 0;
        rules.first_cards = mostly(FirstCards::none, 3);
        rules.take_back = below(2) == 0;
    }
    rules.hole_wraps = rules.goal != Goal::hole || below(2) == 0;
    rules.cells = below(4) == 0 ? 1 + below(2) : 0;
    rules.cells_filled = below(rules.cells + 1);
    rules.reserve = below(3) == 0 ? below(4) : 0;
    rules.reserve_is_stacked = rules.reserve > 0 && below(2) == 0;
    rules.stock = below(2) == 0 ? below(std::min(9, rules.cards_in_piles())) : 0;
    if (rules.stock > 0) rules.deals_to = mostly(DealsTo::waste, rules.goal == Goal::hole ? 3 : 2, 2);
    if (rules.has_waste()) {
        rules.draw = 1 + below(3);
        rules.passes = mostly(Rules::unlimited, 4, 2);
    }
    rules.deals_over_spaces = rules.deals_to != DealsTo::piles || below(3) != 0;
    if (below(3) == 0)
        rules.refill = rules.reserve > 0 ? Refill::reserve : rules.has_waste() ? Refill::waste : Refill::none;
    if (!rules.hides_cards() && below(8) == 0) {
        rules.redeals = 1;
        rules.redeal_packet = 1 + below(3);
    }
    return rules;
}

/// A deal, perhaps after some moves.
inline Position random_position(const Rules& rules, std::mt19937_64& random) {
    Position position = dealt(rules, static_cast<Shuffle>(random() % 4), random() % 1'000'000);
    for (auto left = random() % 2 * (random() % 12); left > 0; --left) {
        const std::vector<Move> moves = position.legal_moves();
        if (!moves.empty()) position.play(moves[random() % moves.size()]);
    }
    return position;
}

}  // namespace patience::described
