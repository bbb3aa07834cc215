#pragma once

#include <vector>

#include "core/shuffle.hpp"
#include "games/four_kings/rules/rules.hpp"

namespace patience::four_kings {

/// The cards to turn, the next one first: the deck is turned from its end.
std::vector<Rank> stock_of_deck(const Rules& rules, const Deck& deck, Shuffle shuffle);

/// The position's residue in the order of the deck, which is turned from its end. For a rank with k cards in the
/// residue, those of the first k suits stand for them, so every ordering is as likely as any other.
std::vector<Rank> residue_in_deck(const Position& position, const Deck& deck);

}  // namespace patience::four_kings
