#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "games/described/search/search.hpp"

namespace patience::described {

struct Outcome {
    Verdict verdict;
    /// For a loss, the most that any line takes off, unless `dead_ends` was used; otherwise the most that was seen.
    int cards_off;
    std::uint64_t nodes;
    std::vector<Move> line{};  ///< For a win.
    Proof proof{};             ///< For a loss.
};

/// Runs the searches of a `Schedule`.
class DealSolver {
public:
    static constexpr std::uint64_t most_nodes = 2'000'000'000;
    static constexpr std::uint64_t bytes_besides_nodes = 32 << 20;
    /// A position takes 12 bytes with an exact key, 20 in the depth-first search and 48 in a scout.
    static std::uint64_t bytes_per_node(const Rules& rules, bool has_exact_keys);

    DealSolver(Searches searches, std::uint64_t node_limit, std::stop_token stop = {});

    /// `on_progress` is told now and then how many nodes have been used.
    Outcome solve(const Position& position, const std::function<void(std::uint64_t)>& on_progress = {});
    /// The shortest of a winning line and those that some more searches find.
    std::vector<Move> shortened(const Position& position, std::vector<Move> line);

private:
    std::uint64_t node_limit_;
    std::stop_token stop_;
    Searches searches_;
};

}  // namespace patience::described
