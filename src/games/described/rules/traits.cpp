#include "games/described/rules/traits.hpp"

namespace patience::described {
namespace {

// No switch here has a default, so a new value of a key does not compile until its traits have been given.

/// Whether every key that is not among these has its default.
bool uses_only_known_keys(const Rules& rules) {
    Rules known;
    const auto copy = [&](auto... members) { ((known.*members = rules.*members), ...); };
    // These shape the deal, and every trait holds for any position, however it was dealt.
    copy(&Rules::piles, &Rules::layout, &Rules::pile_sizes, &Rules::first_cards, &Rules::hole_card,
         &Rules::cells_filled, &Rules::redeal_packet);
    // Each pruning rule reads these for itself, and its argument covers all their values.
    copy(&Rules::hides_all_but_top, &Rules::face_down, &Rules::base, &Rules::hole_wraps, &Rules::reserve,
         &Rules::reserve_is_stacked, &Rules::draw);
    // These decide the traits.
    copy(&Rules::decks, &Rules::ranks, &Rules::goal, &Rules::build, &Rules::build_by, &Rules::move, &Rules::runs_by,
         &Rules::runs_land_by, &Rules::spaces, &Rules::refill, &Rules::foundations_go_down, &Rules::foundations_by,
         &Rules::take_back, &Rules::cells, &Rules::stock, &Rules::deals_to, &Rules::passes, &Rules::deals_over_spaces,
         &Rules::redeals);
    return known == rules;
}

void add_goal(const Rules& rules, Traits& traits) {
    switch (rules.goal) {
        case Goal::foundations:
            traits.cards_go_off_singly = traits.has_foundations = true;
            traits.foundations_keep_suit = rules.foundations_by == Suiting::same_suit;
            traits.cards_come_back = rules.take_back;
            return;
        case Goal::hole:
            traits.cards_go_off_singly = true;
            traits.has_two_way_hole = rules.ranks >= 3;
            return;
        case Goal::whole_suits:
            return;
    }
}

void add_building(const Rules& rules, Traits& traits) {
    traits.runs_land_as_cards = rules.resolved(rules.runs_land_by) == rules.build_by;
    traits.runs_hold_as_built = rules.resolved(rules.runs_by) == rules.build_by;
    switch (rules.build) {
        case Build::down:
        case Build::up:
            traits.builds_one_way = true;
            traits.builds_towards_base = (rules.build == Build::up) == rules.foundations_go_down;
            return;
        case Build::both:
        case Build::none:
            return;
    }
}

void add_moving(const Rules& rules, Traits& traits) {
    switch (rules.move) {
        case Movable::runs:
            traits.runs_move_freely = true;
            [[fallthrough]];
        case Movable::one_card:
            traits.dealt_cards_are_independent = rules.deals_over_spaces;
            [[fallthrough]];
            // Under these a dealt card is not independent: it may be carried off, or join a run and then not move
            // alone.
        case Movable::any_cards:
        case Movable::whole_runs:
        case Movable::whole_piles:
        case Movable::top_or_whole_pile:
            traits.moves_runs_or_loads = true;
            return;
    }
}

bool waits_to_be_filled(Refill refill) {
    switch (refill) {
        case Refill::none:
            return true;
        case Refill::reserve:
        case Refill::waste:
            break;
    }
    return false;
}

void add_spaces(const Rules& rules, Traits& traits) {
    const bool kings_are_last = rules.base == Rank::ace && !rules.foundations_go_down;
    traits.spaces_take_any_or_last_rank = rules.spaces != Spaces::kings || kings_are_last;
    traits.only_a_stack_refills =
        waits_to_be_filled(rules.refill) || (rules.refill == Refill::reserve && rules.reserve_is_stacked);
    switch (rules.spaces) {
        case Spaces::any_card:
        case Spaces::kings:
        case Spaces::none:
            traits.spaces_take_runs_as_cards = true;
            [[fallthrough]];
        case Spaces::one_card:
            traits.nothing_is_forced = waits_to_be_filled(rules.refill);
            return;
        case Spaces::waste_first:
            return;
    }
}

void add_stock(const Rules& rules, int redeals, Traits& traits) {
    switch (rules.deals_to) {
        case DealsTo::waste:
            traits.waste_is_played_at_will =
                rules.stock > 0 && (rules.refill == Refill::none || rules.refill == Refill::reserve);
            traits.passes_are_limited = rules.passes != Rules::unlimited;
            [[fallthrough]];
        case DealsTo::hole:
            traits.piles_get_only_built_cards = redeals == 0;
            [[fallthrough]];
        case DealsTo::piles:
            traits.dealing_ends_with_stock = redeals == 0;
            return;
    }
}

}  // namespace

Traits Traits::of(const Rules& rules, int redeals) {
    if (!uses_only_known_keys(rules)) return {};
    Traits traits{.has_one_deck = rules.decks == 1,
                  .piles_are_alike = true,
                  .cards_differ_only_in_face = true,
                  .has_no_cells = rules.cells == 0};
    add_goal(rules, traits);
    add_building(rules, traits);
    add_moving(rules, traits);
    add_spaces(rules, traits);
    add_stock(rules, redeals, traits);
    traits.cards_only_go_off = rules.build == Build::none && rules.spaces == Spaces::none && traits.has_no_cells &&
                               rules.reserve == 0 && traits.nothing_is_forced && redeals == 0 &&
                               (rules.stock == 0 || rules.deals_to == DealsTo::hole);
    return traits;
}

}  // namespace patience::described
