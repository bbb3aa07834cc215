#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "core/verdict.hpp"
#include "games/peg/rules/board.hpp"
#include "games/peg/solver/pagoda.hpp"

namespace patience::peg {

/// For one question. A node is a position that a beam search expands, or the like amount of work in a census.
struct Limits {
    std::uint64_t nodes = 100'000'000;
    std::uint64_t memory = std::uint64_t{2} << 30;
    std::stop_token stop{};
};

/// The ways of answering. Tests turn them off one at a time; no verdict depends on which are on.
struct Methods {
    bool position_class = true;
    bool pagoda = true;
    bool beam = true;
    bool census = true;
};

enum class Reason { none, no_pegs, no_jump, position_class, pagoda, complete_search, too_few_pegs };

struct Certificate {
    HoleSet finish;
    Pagoda pagoda;
};

struct Answer {
    Verdict verdict = Verdict::unknown;
    Line line;                     ///< If it is won. The plain rules have replayed it.
    Reason reason = Reason::none;  ///< If it is lost.
    /// For Reason::pagoda: one for each finish that the position class allows.
    std::vector<Certificate> certificates;
    std::uint64_t nodes = 0;
};

Answer solve(const Problem& problem, const Limits& limits = {}, const Methods& methods = {});

/// The best line found, and whether a complete argument shows that none is better.
struct Optimum {
    Line line;
    bool is_proved = false;
};

/// A line that leaves as few pegs as possible, wherever they are.
Optimum fewest_pegs(const Board& board, HoleSet pegs, const Limits& limits = {});

}  // namespace patience::peg
