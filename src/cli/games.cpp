#include "cli/games.hpp"

namespace patience {

#define GAME(folder)   \
    namespace folder { \
    Game game();       \
    }
#include "cli/games.def"
#undef GAME

Games cli::all_games() {
    static const std::vector<Game> games{
#define GAME(folder) folder::game(),
#include "cli/games.def"
#undef GAME
    };
    return games;
}

}  // namespace patience
