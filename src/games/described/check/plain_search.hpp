#pragma once

#include <cstdint>
#include <stop_token>

#include "core/verdict.hpp"
#include "games/described/rules/position.hpp"

namespace patience::described {

struct PlainResult {
    Verdict verdict;
    int most_cards_off;
};

/// What the plain search may leave out, besides the positions that it has seen.
enum class PlainPruning {
    none,
    /// The order of the piles, where nothing looks at it; and a card that nothing can be built on any more goes off at
    /// once.
    little,
};

/// Tries every move of the plain rules. It gives up rather than keep more than `memory` bytes.
PlainResult search_plainly(const Position& start, PlainPruning pruning, std::uint64_t memory,
                           const std::stop_token& stop = {});

/// With no pruning if that is quick, and otherwise with a little.
Verdict decide_plainly(const Position& start, std::uint64_t memory, const std::stop_token& stop);

}  // namespace patience::described
