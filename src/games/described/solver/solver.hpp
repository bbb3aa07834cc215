#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "games/described/solver/search.hpp"

namespace patience::described {

struct Outcome {
    Verdict verdict;
    /// For a loss, the most that any line takes off, unless `dead_ends` was used; otherwise the most that was seen.
    int cards_off;
    std::uint64_t nodes;
    std::vector<Move> line{};  ///< For a win.
};

/// One complete search runs in turn with ever larger scouts, which start afresh with other weights. A search that goes
/// wrong early can stay lost for long, and a scout seldom goes wrong in the same place. The turns do not depend on the
/// node limit, so a higher one only goes on further.
class DealSolver {
public:
    static constexpr std::uint64_t most_nodes = 2'000'000'000;
    /// A scout has at most an eighth of the nodes.
    static constexpr std::uint64_t bytes_per_node = Search::bytes_per_node * 9 / 8;
    static constexpr std::uint64_t bytes_besides_nodes = 8 << 20;

    DealSolver(const Rules& rules, std::uint64_t node_limit, Techniques techniques = {}, std::stop_token stop = {});

    Outcome solve(const Position& position);
    /// The shortest of a winning line and those that some more searches find.
    std::vector<Move> shortened(const Position& position, std::vector<Move> line);

private:
    const CardTables& tables_for(const Position& position);

    std::uint64_t node_limit_;
    Techniques techniques_;
    std::stop_token stop_;
    std::unique_ptr<Search> main_;
    std::unique_ptr<Search> scout_;
    std::optional<CardTables> tables_;
    Rank base_of_tables_{};
};

}  // namespace patience::described
