#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/indefatigable/rules/rules.hpp"
#include "games/tabletop/keys.hpp"
#include "work/open_game.hpp"

namespace patience::indefatigable {

using patience::to_text;

/// "P3", counting from 1.
std::string to_text(Pile pile);
/// A move that is about to be made: "2S-F", "7H-8H", "KD-P3" for an empty pile, or "redeal".
std::string to_text(Move move, const Position& position);

/// Makes the moves and returns their usual spellings. A pile may stand for its top card, as in "P3-P5". Throws an
/// InputError with no place at the first that is illegal.
std::vector<GivenMove> play_moves(Position& position, std::string_view text,
                                  std::optional<tabletop::Notation> notation = {});
/// The one that `to_text` spells so.
Move move_spelt(std::string_view text, const Position& position);

}  // namespace patience::indefatigable
