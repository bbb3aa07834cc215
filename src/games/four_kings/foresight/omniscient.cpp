#include "games/four_kings/foresight/omniscient.hpp"

#include <cmath>

#include "games/four_kings/foresight/annealing.hpp"
#include "games/four_kings/foresight/crowding.hpp"
#include "games/four_kings/foresight/slot_encoding.hpp"
#include "games/four_kings/sat/formula.hpp"

namespace patience::four_kings {
namespace {

/// A method's share of the nodes is roughly what the next method would cost.
struct Shares {
    std::uint64_t forward;
    std::uint64_t annealing;
};

Shares shares_for(const Puzzle& puzzle) {
    constexpr std::size_t longest_short_stock = 24;
    constexpr Shares one_pile{200'000, 0};
    constexpr Shares short_stock{200'000, 30'000};
    constexpr Shares tight_table{0, 50'000};
    constexpr Shares open_table{0, 600'000};
    if (puzzle.pile_count == 1) return one_pile;
    if (puzzle.stock().size() <= longest_short_stock) return short_stock;
    // A full table leaves few choices: then clause learning is quick, and there is often no win to find.
    const bool is_tight = puzzle.pile_count == 2 || puzzle.on_table > 0;
    return is_tight ? tight_table : open_table;
}

}  // namespace

std::uint64_t memory_for_nodes(std::uint64_t nodes) {
    constexpr std::uint64_t fixed_bytes = 16 << 20;
    constexpr double bytes_per_root = 5000;
    return fixed_bytes + static_cast<std::uint64_t>(bytes_per_root * std::sqrt(static_cast<double>(nodes)));
}

std::uint64_t nodes_within(std::uint64_t memory, std::uint64_t nodes) {
    constexpr std::uint64_t nodes_before_clause_learning = 1'000'000;
    while (nodes > nodes_before_clause_learning && memory_for_nodes(nodes) > memory) nodes /= 2;
    return nodes;
}

Answer solve_puzzle(const Puzzle& puzzle, Budget& budget, ForwardSearch* search) {
    if (piles_needed(puzzle) > puzzle.pile_count) return {Verdict::lost};

    const Shares shares = shares_for(puzzle);
    Answer answer = budget.lend(shares.forward, [&](Budget& share) {
        if (share.left() == 0) return Answer{};
        return search != nullptr ? search->solve(puzzle, share) : ForwardSearch(puzzle).solve(puzzle, share);
    });
    if (answer.verdict != Verdict::unknown) return answer;
    answer = budget.lend(shares.annealing, [&](Budget& share) { return anneal(puzzle, share); });
    if (answer.verdict != Verdict::unknown || budget.left() < Formula::nodes_per_conflict) return answer;
    return solve_by_slots(puzzle, budget);
}

}  // namespace patience::four_kings
