#pragma once

#include "work/game.hpp"

namespace patience::described {

Workload read_sweep(const Job& job);
Workload read_player_sweep(const Job& job);

}  // namespace patience::described
