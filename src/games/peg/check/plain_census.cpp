#include "games/peg/check/plain_census.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "games/peg/rules/rules.hpp"
#include "games/peg/rules/symmetry.hpp"

namespace patience::peg {
namespace {

/// Positions, and the number of ways to reach each.
using Ways = std::map<HoleSet, PathCount>;

LevelCounts plain_tally(const Board& board, const Ways& level, const std::vector<Symmetry>& symmetries) {
    LevelCounts counts;
    std::set<HoleSet> distinct;
    for (const auto& [pegs, ways] : level) {
        distinct.insert(least_image(symmetries, pegs));
        if (!legal_jumps(board, pegs).empty()) continue;
        ++counts.dead_ends;
        counts.games.add(ways);
    }
    counts.positions = level.size();
    counts.up_to_symmetry = distinct.size();
    return counts;
}

}  // namespace

PlainCensus plain_census(const Problem& problem, std::size_t most_positions) {
    const Board& board = problem.board;
    const std::vector<Symmetry> keeping_start = symmetries_of(board, {problem.pegs});
    const std::vector<Symmetry> keeping_both = symmetries_of(board, {problem.pegs, problem.finish});
    PlainCensus census;
    std::vector<Ways> levels(1);
    levels.front()[problem.pegs].add(std::array<std::uint64_t, 1>{1});
    while (!levels.back().empty()) {
        if (levels.back().size() > most_positions) return census;
        census.levels.push_back({plain_tally(board, levels.back(), keeping_start), {}});
        Ways next;
        for (const auto& [pegs, ways] : levels.back()) {
            for (const Jump jump : legal_jumps(board, pegs)) next[after(pegs, jump)].add(ways);
        }
        levels.push_back(std::move(next));
    }

    for (std::size_t level = census.levels.size(); level-- > 0;) {
        Ways winning;
        for (const auto& entry : levels[level]) {
            const auto keeps_win = [&](Jump jump) { return levels[level + 1].contains(after(entry.first, jump)); };
            const bool has_won = is_won(entry.first, problem);
            if (has_won) census.solutions.add(entry.second);
            if (has_won || std::ranges::any_of(legal_jumps(board, entry.first), keeps_win)) winning.insert(entry);
        }
        census.levels[level].winning = plain_tally(board, winning, keeping_both);
        levels[level] = std::move(winning);
    }
    census.is_complete = true;
    return census;
}

}  // namespace patience::peg
