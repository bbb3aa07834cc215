#pragma once

#include "games/described/rules/traits.hpp"

namespace patience::described {

/// The solver's pruning rules. None changes a verdict. Without `dead_ends`, the most cards that can come off are found
/// too. Each can be switched off, and is used only in a game that has the traits which `allowed_by` names for it.
/// But the engines of shapes always turn the stock in one move, and prefer the earlier stock.
struct Techniques {
    /// Piles are interchangeable once nothing more is dealt to them. Cells always are.
    bool symmetry = true;

    /// Cards that no rule tells apart are one in a key: the two copies of a card, and those of one rank or colour in a
    /// game that never looks at more.
    bool alike_cards = true;

    /// Where building does not need a card's suit, only the foundations do. So keys leave out the suits of the cards
    /// that no foundation ever wants. Two positions with one key have the same moves for as long as none does, and if
    /// one does, the search starts again with that card's suit. `dead_ends` then drops a position only if no foundation
    /// could come to want such a card, which is as true of the one position as of the other.
    bool suitless_cards = true;

    /// One move turns the stock to any card that it can reach, and plays that card. Turning can wait until then, unless
    /// the waste refills spaces. A stock that is drawn singly without limit is then an open reserve.
    bool stock_in_one_move = true;

    /// With a limit on passes, a position is dropped if one has been met that leads to it by turning the stock, or that
    /// differs only in having more passes left. It goes with `stock_in_one_move`.
    bool earlier_stock = true;

    /// A card goes to its foundation at once if every card that could be built on it, and on those in turn, is off or
    /// could go off in place of being built (Blake and Gent, JAIR 85, Theorem 1). Any line can then do without it.
    /// The card's leaving must change nothing else, so it stays while a redeal is to come, and if it would empty a pile
    /// that is filled by force or shift the stock's packets.
    bool safe_moves = true;
    /// Safe moves are made even while the stock has cards to deal to the piles. A card that would have been dealt onto
    /// the safe one lands on the card beneath instead, where it can do all that it could have done.
    bool safe_moves_before_deals = true;
    /// Where runs move freely, a run can cross between the twins that it fits on, and back. Positions that differ only
    /// in that are one. A crossing is then made only to send the uncovered twin off.
    bool twins = true;

    /// A card of an open reserve does nothing on a pile until it is built on, so it waits until the move before that.
    /// The duty to build on it is part of the position. It comes down only if a card that can move needs it, as a
    /// parent or
    /// as the parent of such a card.
    bool reserve_waits = true;

    /// Where cards can be taken back, one that lies on a card that it fits goes off at once, as that can be undone. It
    /// then waits there as a reserve card would, until it is built on or the card beneath it is needed.
    bool foundations_wait = true;

    /// A card that goes off alone does so at once, as it can only be in the way. In the stock it must not shift a
    /// packet, so the cards must be drawn singly; it then goes as it is passed.
    bool lone_cards = true;

    /// A beaten card is discarded at once if nothing can be gained by keeping it. Until the next deal, the card that
    /// beats it can do all that it can. So that is so if no deal is to come, or if it must go before one, or if no
    /// lower card of its suit is left.
    bool spent_cards = true;

    /// A card goes at once to the gap after its row's finished start, if no card could ever be put after it where it
    /// lies: it is the last of its suit or of its row, or the next is there already. Every win makes that move, and to
    /// make it sooner bars no other.
    bool homing_cards = true;

    /// A position is dropped if it is lost even in an easier game. With a hole, that is the game in which cards can be
    /// played in any order. With foundations, it is that in which a card stays free once it is uncovered, though it
    /// still holds only one other. Where the stock is dealt to the piles, that test waits until it is empty. With
    /// pairs, any two cards can go unless one lies under the other. With one pile as the goal, piles jump any distance.
    /// With whole suits that are built in suit, it is the test of `piles/tangles.cpp`.
    bool dead_ends = true;

    // These three go with `dead_ends`.
    /// A deal is lost if it is lost in the games of `engines/runs`, which forget where the built cards lie.
    bool easier_games = true;
    /// The engines of runs and of the hole take the place of the engine of piles. Each opens with its argument.
    bool runs_engine = true;
    bool hole_engine = true;

    /// These, without the ones that need a trait which the game lacks.
    Techniques allowed_by(const Traits& game) const;
};

/// Ways to find wins sooner that can also miss them. A search that takes one proves no loss.
struct Shortcuts {
    /// No card is taken back, and cards go off when that is only likely to be safe.
    bool is_eager = false;
    /// After a move that only uncovers a card, the next one uses that card or digs on.
    bool is_focused = false;

    bool can_miss_wins() const { return is_eager || is_focused; }
};

}  // namespace patience::described
