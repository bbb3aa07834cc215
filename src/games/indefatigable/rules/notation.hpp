#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/indefatigable/rules/rules.hpp"

namespace patience::indefatigable {

using patience::to_text;

/// "P3", counting from 1.
std::string to_text(Pile pile);
/// "9H 7H / - / 9D 4H 3D", each pile from its buried card.
std::string to_text(const Position& position);
/// A move that is about to be made: "2S-F", "7H-8H", "KD-P3" for an empty pile, or "redeal".
std::string to_text(Move move, const Position& position);

/// The foundations, and the piles as columns with their top cards lowest, in whole lines.
std::string diagram(const Position& position);

/// Whether the text is a word such as "empty".
bool says_empty(std::string_view text);

// The parsers throw an InputError with no place.

/// One pile from its buried card; nothing, "-" or "empty" for an empty one.
std::vector<Card> parse_pile(std::string_view text);

/// Makes the moves and returns their usual spellings, or names the first that is illegal, with the reason. It also
/// takes a pile in place of a card
/// ("P3-P5"), and ">", "->", "to" or "on" for the hyphen.
std::vector<std::string> play_moves(Position& position, std::string_view text);

}  // namespace patience::indefatigable
