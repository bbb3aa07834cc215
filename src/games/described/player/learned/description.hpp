#pragma once

#include "games/described/player/learned/features.hpp"
#include "games/described/player/learned/prospects.hpp"
#include "games/learning/instructions.hpp"

namespace patience::described::player {

using Describe = void (*)(const Outline&, const Scene&, Features&);

Describe describer_for(Instructions instructions);

}  // namespace patience::described::player
