#pragma once

#include "games/described/engines/runs/games.hpp"

namespace patience::described::runs {

/// The plain moves of a win in the real game, whose states follow the start one move at a time.
std::vector<Move> plain_line(const Position& start, Mover& mover, const Game& game, const std::vector<State>& line);

}  // namespace patience::described::runs
