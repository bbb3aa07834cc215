#pragma once

#include "work/game.hpp"

namespace patience::cli {

Games all_games();

}  // namespace patience::cli
