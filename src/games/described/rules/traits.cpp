#include "games/described/rules/traits.hpp"

#include <array>

namespace patience::described {
namespace {

// No switch here has a default, so a new value of a key does not compile until its traits have been given.

/// Whether every key that is not among these has its default.
bool uses_only_known_keys(const Rules& rules) {
    Rules known;
    const auto copy = [&](auto... members) { ((known.*members = rules.*members), ...); };
    // These shape the deal, and every trait holds for any position, however it was dealt.
    copy(&Rules::piles, &Rules::layout, &Rules::pile_sizes, &Rules::first_cards, &Rules::hole_card,
         &Rules::cells_filled, &Rules::sinks, &Rules::row_length);
    // A redeal looks at no card's face, and no pruning rule supposes anything else of it.
    copy(&Rules::redeal_packet, &Rules::redeal_order);
    // Only the engines of spreads and of discards meet these, and their arguments cover all their values.
    copy(&Rules::shape, &Rules::match, &Rules::stock_top_plays, &Rules::allows_leftovers, &Rules::must_discard,
         &Rules::jumps_left, &Rules::jumps_right);
    // Each pruning rule reads these for itself, and its argument covers all their values.
    copy(&Rules::hides_all_but_top, &Rules::face_down, &Rules::base, &Rules::hole_wraps, &Rules::reserve,
         &Rules::reserve_is_stacked, &Rules::draw);
    // These decide the traits.
    copy(&Rules::decks, &Rules::ranks, &Rules::goal, &Rules::build, &Rules::build_by, &Rules::move, &Rules::runs_by,
         &Rules::runs_land_by, &Rules::spaces, &Rules::refill, &Rules::foundations_go_down, &Rules::foundations_by,
         &Rules::take_back, &Rules::cells, &Rules::stock, &Rules::deals_to, &Rules::passes, &Rules::deals_over_spaces,
         &Rules::redeals, &Rules::suits, &Rules::build_step, &Rules::build_wraps, &Rules::foundations_step,
         &Rules::has_fixed_suits);
    return known == rules;
}

void add_goal(const Rules& rules, int redeals, Traits& traits) {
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
        case Goal::pairs:
            traits.cards_go_in_pairs = true;
            return;
        case Goal::discards:
            traits.beaten_cards_go = true;
            return;
        case Goal::sequences:
            traits.cards_have_one_home = rules.has_fixed_suits && rules.build == Build::up &&
                                         rules.build_by == Suiting::same_suit && redeals == 0;
            return;
        case Goal::one_pile:
            traits.cards_cover_their_matches = true;
            return;
        case Goal::whole_suits:
            return;
    }
}

bool parts_suits_in_classes(Suiting suiting) {
    switch (suiting) {
        case Suiting::any_suit:
        case Suiting::alternate_colours:
        case Suiting::same_colour:
        case Suiting::same_suit:
        case Suiting::as_built:
            return true;
        case Suiting::other_suit:
            break;
    }
    return false;
}

void add_building(const Rules& rules, Traits& traits) {
    traits.runs_land_as_cards = rules.resolved(rules.runs_land_by) == rules.build_by;
    traits.runs_hold_as_built = rules.resolved(rules.runs_by) == rules.build_by;
    switch (rules.build) {
        case Build::down:
        case Build::up:
            traits.builds_one_way = true;
            traits.builds_towards_base = (rules.build == Build::up) == rules.foundations_go_down;
            [[fallthrough]];
        case Build::both:
        case Build::none:
            traits.builds_plainly = rules.build_step == 1 && !rules.build_wraps && rules.foundations_step == 1 &&
                                    std::ranges::all_of(std::array{rules.build_by, rules.runs_by, rules.runs_land_by},
                                                        parts_suits_in_classes);
            return;
        case Build::same_rank:
        case Build::any_rank:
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
    Traits traits{.has_one_deck = rules.copies() == 1,
                  .piles_are_alike = true,
                  .cards_differ_only_in_face = true,
                  .has_no_cells = rules.cells == 0};
    add_goal(rules, redeals, traits);
    add_building(rules, traits);
    add_moving(rules, traits);
    add_spaces(rules, traits);
    add_stock(rules, redeals, traits);
    traits.cards_only_go_off = rules.build == Build::none && rules.spaces == Spaces::none && traits.has_no_cells &&
                               rules.reserve == 0 && traits.nothing_is_forced && redeals == 0 &&
                               (rules.stock == 0 || rules.deals_to == DealsTo::hole);
    traits.cards_have_one_parent = rules.goal == Goal::whole_suits && traits.has_one_deck && traits.builds_plainly &&
                                   traits.builds_towards_base && rules.build_by == Suiting::same_suit &&
                                   traits.runs_land_as_cards && traits.has_no_cells && traits.nothing_is_forced &&
                                   redeals == 0;
    return traits;
}

}  // namespace patience::described
