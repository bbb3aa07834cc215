#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/described/rules/position.hpp"
#include "games/tabletop/move_text.hpp"

namespace patience::described {

/// "7H-8S", "7H-F", "7H-cell", "7H-hole", "KD-P3", "2H-R3", "draw" or "redeal". Where copies make a card's name
/// ambiguous, its place stands for it: "W-P5", or "P3/4-P5" for the top four cards of a pile.
std::string to_text(Move move, const Position& position);

std::string example_move_in(const Rules& rules);

/// Throws an InputError with no place, unless it is just one legal move.
Move parse_move(const Position& position, const tabletop::TypedMove& typed);

/// Makes the moves, and returns them as `to_text` spells them. Throws an InputError with no place at the first that is
/// illegal or could mean several.
std::vector<std::string> play_moves(Position& position, std::string_view text);

}  // namespace patience::described
