#pragma once

#include <functional>

#include "core/thread_pool.hpp"
#include "games/four_kings/player/network.hpp"

namespace patience::four_kings::player {

struct Course {
    int piles;
    int width;
    std::uint64_t games;
    std::uint64_t seed;
};

/// Told after each round of games how many have been played and won so far. It may throw, to stop.
using GamesPlayed = std::function<void(std::uint64_t played, std::uint64_t won)>;

/// Makes a network from nothing, by temporal-difference learning on its own games. It depends on the course alone.
/// The deals come from a generator of their own, so no seed of a job is among them.
Network learn_by_self_play(const Course& course, ThreadPool& threads, const GamesPlayed& on_progress);

}  // namespace patience::four_kings::player
