#pragma once

#include <vector>

#include "games/four_kings/odds/open_hand.hpp"
#include "games/four_kings/player/labelling.hpp"

namespace patience::four_kings::player {

/// Labellings of a position that has no history: each from a win of the open-hand game, drawn at random but the same
/// every time. There are none if and only if no ordering of the residue can be won.
std::vector<Labelling> first_labellings(const Position& position, int count, odds::OpenHand& open_hand);

}  // namespace patience::four_kings::player
