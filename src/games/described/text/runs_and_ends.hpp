#pragma once

#include <span>

#include "games/described/rules/position.hpp"

// Moves that people make in one go, though the rules have them card by card.

namespace patience::described {

/// The plain moves that make it: itself if it is legal; or, where one card moves at a time, those that take its run
/// through the free cells and the spaces. Empty if there are none.
std::vector<Move> moves_that_make(const Position& position, Move move);
/// Why there are none.
std::string obstacle_to_run(const Position& position, Move move);

/// Those that win by taking cards off, and turning the stock when none can go; nothing if that does not win.
std::optional<std::vector<Move>> last_moves(Position position);

/// The line, with one move for each stretch of it that only moves a run.
std::vector<Move> with_runs_joined(Position position, std::span<const Move> line);

}  // namespace patience::described
