#pragma once

#include "games/described/check/deck.hpp"
#include "games/described/check/exhaustion.hpp"
#include "games/described/rules/proof.hpp"

// Each goes through one game from the position, and returns only if that is lost.

namespace patience::described::check {

/// For a position that `can_be_played_loosely`.
void exhaust_loose_game(const Deck& deck, const Position& position, const Proof& proof, Effort& effort);
/// For one whose `cards_only_go_to_hole`.
void exhaust_hole_game(const Deck& deck, const Position& position, const Proof& proof, Effort& effort);
/// For each of the goals that has no foundations or hole.
void exhaust_pair_game(const Deck& deck, const Position& position, const Proof& proof, Effort& effort);
void exhaust_discard_game(const Position& position, const Proof& proof, Effort& effort);
void exhaust_gap_game(const Position& position, const Proof& proof, Effort& effort);
void exhaust_jump_game(const Position& position, const Proof& proof, Effort& effort);
/// For any other. The proof's lemmas must be `holding_for_piles`.
void exhaust_pile_game(const Deck& deck, const Position& position, const Proof& proof, Effort& effort);

}  // namespace patience::described::check
