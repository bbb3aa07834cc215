#pragma once

#include <cstdint>

#include "core/budget.hpp"
#include "games/four_kings/foresight/forward_search.hpp"
#include "games/four_kings/foresight/puzzle.hpp"

namespace patience::four_kings {

/// For each ordering or deal.
inline constexpr std::uint64_t default_nodes = 100'000'000;

/// The memory that a budget can call for. Only clause learning grows, about as the square root of its conflicts.
std::uint64_t memory_for_nodes(std::uint64_t nodes);
/// The budget, cut down until it fits in `memory`.
std::uint64_t nodes_within(std::uint64_t memory, std::uint64_t nodes);

/// Decides a puzzle with foresight, by each method in turn. A `search` that was made for the same position brings
/// what it has learnt.
Answer solve_puzzle(const Puzzle& puzzle, Budget& budget, ForwardSearch* search = nullptr);

}  // namespace patience::four_kings
