// Suppose that some cards of one goal must arrive in the order in which the goal takes them, whichever copies are
// used, and all before a card that the goal takes earlier. Then they all wait at once, and none may lie on another.
// This is a pigeonhole argument, which is just what clause learning cannot make.

#include "games/four_kings/foresight/crowding.hpp"

#include <algorithm>

namespace patience::four_kings {

int piles_needed(const Puzzle& puzzle) {
    int needed = 0;
    for (int goal = 0; goal < goal_count; ++goal) {
        std::array<int, rank_count> earliest{};
        std::array<int, rank_count> latest{};
        for (int card = 0; card < puzzle.size(); ++card) {
            for (const auto& [index, arrivals] : {std::pair(card, &latest), {puzzle.size() - 1 - card, &earliest}}) {
                const Puzzle::Entry& entry = puzzle.cards[index];
                if (holds(entry.goals, goal)) (*arrivals)[height_wanting(goal_at(goal), entry.rank)] = index;
            }
        }
        for (int awaited = puzzle.heights[goal]; awaited < rank_count; ++awaited) {
            std::array<int, rank_count> longest_ending_at{};
            for (int height = awaited + 1; height < rank_count; ++height) {
                if (latest[height] >= earliest[awaited]) continue;
                int longest = 0;
                for (int lower = awaited + 1; lower < height; ++lower) {
                    if (latest[lower] < earliest[height]) longest = std::max(longest, longest_ending_at[lower]);
                }
                longest_ending_at[height] = longest + 1;
                needed = std::max(needed, longest + 1);
            }
        }
    }
    return needed;
}

}  // namespace patience::four_kings
