#pragma once

#include "games/described/search/search.hpp"

namespace patience::described::runs {

/// For a game that `Techniques::easier_games` is allowed in. Unless it `plays_real_game`, which needs
/// `Techniques::runs_engine`, the search can only prove a loss.
std::unique_ptr<Search> make_search(const Rules& rules, bool plays_real_game);

/// Whether the real game is small enough for this engine. If not, it plays only easier games.
bool can_play_real_game(const Rules& rules);

}  // namespace patience::described::runs
