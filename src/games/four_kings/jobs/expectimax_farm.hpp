#pragma once

#include <memory>

#include "games/four_kings/rules/count.hpp"
#include "work/farm.hpp"

namespace patience::four_kings {

/// Under a second: a kill loses little, and no rank waits long for the last task.
inline constexpr std::uint64_t nodes_of_task = 150'000;

/// Keeps the top of the game tree, and hands out its probes as tasks.
std::unique_ptr<TreePlanner> make_expectimax_planner(const Position& position, int depth, Tolerance tolerance,
                                                     std::uint64_t node_limit, std::uint64_t memory);
Workers make_expectimax_workers(const Position& position, int threads, std::uint64_t memory,
                                const std::stop_token& stop);

}  // namespace patience::four_kings
