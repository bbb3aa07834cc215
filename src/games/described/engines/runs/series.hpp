#pragma once

#include "games/described/engines/runs/games.hpp"

namespace patience::described::runs {

/// Which games to try, from the easiest. The choice changes the speed of a proof, and nothing else.
std::vector<Game> series_of_games(const Rules& rules, Mover& mover, bool ends_in_real_game);

}  // namespace patience::described::runs
