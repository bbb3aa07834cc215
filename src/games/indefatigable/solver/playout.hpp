#pragma once

#include "core/budget.hpp"
#include "games/indefatigable/solver/spread.hpp"

namespace patience::indefatigable {

/// Plays the last deal as a person would: whole runs at a time, by rules of thumb, and never taking a move back. If
/// that wins, it appends the moves to `line`. A failure proves nothing.
bool play_out(const Layout& layout, Spread spread, Budget& budget, Line& line);

}  // namespace patience::indefatigable
