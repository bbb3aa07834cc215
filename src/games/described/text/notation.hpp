#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/described/rules/position.hpp"
#include "games/tabletop/keys.hpp"
#include "games/tabletop/move_text.hpp"

namespace patience::described {

/// "7H-8S", "7H-F", "7H-cell", "7H-hole", "KD-P3", "2H-R3", "draw" or "redeal". Where copies make a card's name
/// ambiguous, its place stands for it: "W-P5", or "P3/4-P5" for the top four cards of a pile.
std::string to_text(Move move, const Position& position);

std::string example_move_in(const Rules& rules);

/// Whether a run may be named as one move, where the rules move it card by card.
enum class Runs { by_the_rules, in_one_go };

/// Throws an InputError with no place, unless it is just one legal move.
Move parse_move(const Position& position, const tabletop::TypedMove& typed, Runs runs = Runs::by_the_rules);

/// The one that `to_text` spells so.
inline Move move_spelt(std::string_view text, const Position& position) {
    return parse_move(position, tabletop::TypedMove::of(text));
}

/// One word of a line, and the plain moves that it stands for.
struct WrittenMove {
    std::string text;
    std::vector<Move> moves;
};

}  // namespace patience::described
