#pragma once

#include "games/described/rules/position.hpp"
#include "games/described/rules/proof.hpp"

// When each of the prover's arguments holds. These read the rules themselves, and none of the traits that the solver
// goes by. What holds for a position holds for all that follow it.

namespace patience::described::check {

/// Whether the later ranks on a foundation are the parents in the piles, and no others are.
bool builds_towards_base(const Rules& rules);
/// Whether the stock has still to be dealt to the piles, or a redeal is to come.
bool has_deals_to_come(const Position& position);

bool can_have_blocking_set(const Position& position);
bool can_be_played_loosely(const Position& position);
/// Whether the loose game is then no easier than the real one.
bool runs_move_freely(const Position& position);
bool cards_only_go_to_hole(const Position& position);
/// Whole suits of one deck come off, and a card goes only onto the next of its suit or into a space.
bool can_be_tangled(const Position& position);
bool gaps_take_one_card(const Position& position);

/// Those of the lemmas that hold for the game of piles.
Lemmas holding_for_piles(Lemmas wanted, const Position& position);

}  // namespace patience::described::check
