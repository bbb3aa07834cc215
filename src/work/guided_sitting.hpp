#pragma once

#include <memory>

#include "work/open_game.hpp"
#include "work/sitting.hpp"

namespace patience {

/// Steps through a solution, gives hints, and warns when a move throws the win away. It starts after `job`'s --play.
std::unique_ptr<Sitting> guided_sitting(std::unique_ptr<const PlayableGame> game, const Job& job,
                                        const std::stop_token& stop);

}  // namespace patience
