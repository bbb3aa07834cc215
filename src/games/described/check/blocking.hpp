#pragma once

#include "games/described/check/deck.hpp"

namespace patience::described::check {

/// Three kinds of fact about a card. Each, once true, stays true.
struct Facts {
    Cards moved = 0;  ///< It has left the card that it lies on now, or its place outside the piles.
    Cards laid = 0;   ///< It is outside the piles now, and has been put on one.
    Cards off = 0;    ///< It has been on a foundation.

    bool operator==(const Facts&) const = default;
};

/// Finds the facts that could ever come true, by supposing that no card is ever covered again. The others are a
/// *blocking set*: none is true now, and each way to make one true needs another first. The position must be one that
/// `can_have_blocking_set`.
class Outlook {
public:
    Outlook(const Deck& deck, const Position& position);

    /// All that could follow from the position and the `given` facts. Each `late` card goes off only after all the
    /// cards of lower levels that its foundation could take.
    Facts possible(Facts given = {}, Cards late = 0) const;
    /// Whether no line wins, and none brings a foundation to want one of the `unreached` cards.
    bool is_dead_end(Cards unreached) const;

    /// The cards that could come to have nothing on them, or to the top of the waste.
    Cards bare(const Facts& facts) const;
    /// The cards that could be picked up, if those could be bare.
    Cards liftable(Cards bare) const;
    /// The cards like this one that must lie on parents when it moves, unless they are off.
    Cards rivals_of(int card) const;

    // How the cards lie.
    ByCard under;  ///< In a pile or a stacked reserve: the card that it lies on.
    ByCard above;  ///< There too: all the cards that lie on it.
    Cards in_piles = 0;
    Cards in_talon = 0;
    Cards built_on = 0;  ///< They have a child on them.
    Cards off_now = 0;

private:
    void survey(const std::vector<Card>& cards, int hidden, bool is_pile);
    Cards reached_in_talon(Cards played) const;
    bool has_room(int card, Cards holders, Cards off) const;
    Cards still_waiting(Cards late, Cards off) const;

    const Deck& deck_;
    const Rules& rules_;
    const Position& position_;
    ByCard run_beneath_;  ///< The card, and those that it ends a run with.
    Cards bare_now_ = 0;
    Cards carriers_ = 0;
    Cards built_ = 0;
    Cards at_bottom_ = 0;
    bool has_space_ = false;
};

}  // namespace patience::described::check
