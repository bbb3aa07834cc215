#pragma once

#include "games/four_kings/player/weights.hpp"
#include "games/learning/text/player_choice.hpp"

namespace patience::four_kings {

using learning::PlayerChoice;

learning::WeightsWanted weights_for(const Rules& rules);

}  // namespace patience::four_kings
