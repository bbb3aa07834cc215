#include "games/described/check/conditions.hpp"

namespace patience::described::check {
namespace {

/// A new rule key stops the build here, until each argument in this folder has been read again with it in mind.
[[maybe_unused]] void name_every_rule(const Rules& rules) {
    [[maybe_unused]] const auto& [decks, suits, ranks, goal, piles, layout, pile_sizes, hides_all_but_top, face_down,
                                  build, build_by, build_step, build_wraps, move, runs_by, runs_land_by, spaces, refill,
                                  sinks, base, foundations_go_down, foundations_by, foundations_step, first_cards,
                                  take_back, hole_card, hole_wraps, cells, cells_filled, reserve, reserve_is_stacked,
                                  stock, deals_to, draw, passes, deals_over_spaces, redeals, redeal_packet,
                                  redeal_order, shape, match, stock_top_plays, allows_leftovers, must_discard,
                                  has_fixed_suits, row_length, jumps_left, jumps_right] = rules;
}

/// There is one deck. A card's parents are next to it in the foundations' order, and are those of any card like it.
bool builds_plainly_with_one_deck(const Rules& rules) {
    const bool has_plain_ranks = rules.build != Build::same_rank && rules.build != Build::any_rank &&
                                 rules.build_step == 1 && !rules.build_wraps && rules.foundations_step == 1;
    const std::array suitings{rules.build_by, rules.runs_by, rules.runs_land_by};
    return rules.copies() == 1 && has_plain_ranks && std::ranges::count(suitings, Suiting::other_suit) == 0;
}

bool has_plain_foundations(const Rules& rules) {
    return rules.goal == Goal::foundations && builds_plainly_with_one_deck(rules);
}

bool runs_land_as_cards(const Rules& rules) {
    return rules.resolved(rules.runs_land_by) == rules.build_by;
}

bool has_safe_moves(const Position& position) {
    const Rules& rules = *position.rules;
    // Otherwise a card that seems spent may be needed to carry off one that is dealt onto it, or to fill a pile.
    const bool can_be_dealt_on =
        (rules.move == Movable::one_card || rules.move == Movable::runs) && rules.deals_over_spaces;
    return has_plain_foundations(rules) && runs_land_as_cards(rules) && position.redeals_left == 0 &&
           (!rules.deals_to_piles() || can_be_dealt_on || position.stock.empty());
}

bool has_waiting_cards(const Position& position) {
    const Rules& rules = *position.rules;
    return has_plain_foundations(rules) && rules.foundations_by == Suiting::same_suit && builds_towards_base(rules) &&
           rules.move == Movable::one_card && rules.refill == Refill::none && rules.spaces != Spaces::waste_first &&
           !has_deals_to_come(position);
}

}  // namespace

bool builds_towards_base(const Rules& rules) {
    return rules.build == (rules.foundations_go_down ? Build::up : Build::down);
}

bool has_deals_to_come(const Position& position) {
    return position.redeals_left > 0 || (position.rules->deals_to == DealsTo::piles && !position.stock.empty());
}

bool can_have_blocking_set(const Position& position) {
    return has_plain_foundations(*position.rules) && position.rules->cells == 0 && !has_deals_to_come(position);
}

bool can_be_played_loosely(const Position& position) {
    const Rules& rules = *position.rules;
    return has_plain_foundations(rules) && rules.foundations_by == Suiting::same_suit && builds_towards_base(rules) &&
           runs_land_as_cards(rules) && rules.resolved(rules.runs_by) == rules.build_by &&
           !has_deals_to_come(position) &&
           (rules.refill == Refill::none || (rules.refill == Refill::reserve && rules.reserve_is_stacked));
}

bool runs_move_freely(const Position& position) {
    const Rules& rules = *position.rules;
    const bool kings_are_last = position.height_for({Rank::king, Suit::spades}) == rules.ranks - 1;
    return can_be_played_loosely(position) && rules.move == Movable::runs && rules.cells == 0 &&
           (rules.spaces == Spaces::any_card || rules.spaces == Spaces::none ||
            (rules.spaces == Spaces::kings && kings_are_last));
}

bool cards_only_go_to_hole(const Position& position) {
    const Rules& rules = *position.rules;
    if (rules.goal == Goal::hole && rules.has_spread()) return true;
    return rules.goal == Goal::hole && rules.decks == 1 && rules.build == Build::none && rules.spaces == Spaces::none &&
           rules.cells == 0 && rules.reserve == 0 && position.redeals_left == 0 &&
           (rules.stock == 0 || rules.deals_to == DealsTo::hole);
}

bool can_be_tangled(const Position& position) {
    const Rules& rules = *position.rules;
    return rules.goal == Goal::whole_suits && builds_plainly_with_one_deck(rules) && rules.build == Build::down &&
           rules.build_by == Suiting::same_suit && runs_land_as_cards(rules) && rules.cells == 0 &&
           rules.refill == Refill::none && rules.spaces != Spaces::waste_first && position.redeals_left == 0;
}

bool gaps_take_one_card(const Position& position) {
    const Rules& rules = *position.rules;
    return rules.has_fixed_suits && rules.build == Build::up && rules.build_by == Suiting::same_suit &&
           position.redeals_left == 0;
}

Lemmas holding_for_piles(Lemmas wanted, const Position& position) {
    const Rules& rules = *position.rules;
    const bool can_block = has_plain_foundations(rules) && rules.cells == 0;
    const Lemmas holding =
        Lemmas()
            .add(Lemma::pile_order)
            .add(Lemma::alike_cards)
            .add(Lemma::suitless_cards, rules.goal == Goal::foundations)
            .add(Lemma::stock_in_one_move, rules.has_waste() && rules.refill != Refill::waste)
            .add(Lemma::safe_moves, has_safe_moves(position))
            .add(Lemma::waiting_cards, has_waiting_cards(position))
            .add(Lemma::dead_ends, can_block || can_be_tangled(position) || rules.goal == Goal::hole);
    return Lemmas(wanted.bits() & holding.bits());
}

}  // namespace patience::described::check
