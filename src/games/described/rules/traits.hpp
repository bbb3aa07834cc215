#pragma once

#include "games/described/rules/rules.hpp"

namespace patience::described {

/// Facts about a game on which a pruning rule can rest. Each is false unless the rules are known to make it true.
struct Traits {
    /// `redeals` is the number still to come. Rules with a key that nobody has thought through here have no traits.
    static Traits of(const Rules& rules, int redeals);

    bool has_one_deck = false;  ///< No card has a copy.
    /// No rule tells one pile from another but the order in which cards are dealt to them.
    bool piles_are_alike = false;
    /// No rule tells one card from another but by its rank and suit, and only building and going off look at the suit.
    bool cards_differ_only_in_face = false;
    bool has_no_cells = false;

    /// The goal is foundations that take one card at a time, in order of rank; and those are built in suit.
    bool has_foundations = false;
    bool foundations_keep_suit = false;
    /// The goal is a hole, and the ranks above and below its card are not one and the same.
    bool has_two_way_hole = false;
    /// No card has to be put together with others in order to come off.
    bool cards_go_off_singly = false;
    bool cards_come_back = false;

    /// A card goes off only with one that matches it, or alone and then with no other. Nothing else moves but the
    /// stock.
    bool cards_go_in_pairs = false;
    /// A top card goes off if a higher one of its suit is on top too, and no move but a deal covers a card.
    bool beaten_cards_go = false;
    /// A gap takes just one card: the next after its left neighbour, or its row's own Two.
    bool cards_have_one_home = false;
    /// A card is covered only by one that matches it, until one is left.
    bool cards_cover_their_matches = false;

    /// Whole suits come off, and a card can be put only on the next of its suit, or in a space, by the player's choice.
    bool cards_have_one_parent = false;

    /// A card's parents are next to it in the foundations' order, which does not wrap; and two cards have the same
    /// parents in a rank, or none in common.
    bool builds_plainly = false;
    /// Piles are built only up, or only down; and that is towards the foundations' first rank.
    bool builds_one_way = false;
    bool builds_towards_base = false;
    /// A run lands just where its first card would, and holds together just as it was built.
    bool runs_land_as_cards = false;
    bool runs_hold_as_built = false;
    /// Each top part of a run moves, and nothing else does.
    bool runs_move_freely = false;
    /// Whatever moves is one card, a run, or any face-up card with its *load*: all that lie on it.
    bool moves_runs_or_loads = false;
    /// No move takes a card to a pile or a cell, and each card that is not in a pile is in a stock that is dealt to the
    /// hole.
    bool cards_only_go_off = false;
    /// An empty pile takes any card that it is offered, or none, or just those of the foundations' last rank.
    bool spaces_take_any_or_last_rank = false;
    /// If an empty pile is filled at once, that is from a reserve of which only the top card plays.
    bool only_a_stack_refills = false;
    /// An empty pile takes a run from anywhere if it takes that run's first card.
    bool spaces_take_runs_as_cards = false;
    /// An empty pile is not filled at once, and bars no move.
    bool nothing_is_forced = false;

    /// A card comes to a pile only by a move that obeys the rules of building: no deal or redeal is to come.
    bool piles_get_only_built_cards = false;
    /// The same, once the stock is empty.
    bool dealing_ends_with_stock = false;
    /// A deal to the piles can be made at any time, and a dealt card does not care what lies beneath it: that card
    /// can neither carry it away, unless they make a run, nor hold it back.
    bool dealt_cards_are_independent = false;
    /// There is a waste, and it gives up a card only when the player plays one.
    bool waste_is_played_at_will = false;
    bool passes_are_limited = false;

    bool operator==(const Traits&) const = default;
};

}  // namespace patience::described
