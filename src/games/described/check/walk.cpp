#include "games/described/check/walk.hpp"

namespace patience::described::check {

bool ranks_cannot_follow(const ByRank& played, const ByRank& dealt, int hole, const Rules& rules) {
    ByRank leaders{};
    unsigned wanted = 0;
    unsigned reached = neighbours_of(hole, rules);
    for (int rank = 0; rank < rules.ranks; ++rank) {
        leaders[rank] = played[rank] + dealt[rank] + (rank == hole ? 1 : 0);
        wanted |= played[rank] > 0 ? 1U << rank : 0;
        reached |= dealt[rank] > 0 ? neighbours_of(rank, rules) : 0;
    }
    // Each rank must be reached through ranks that are still there.
    for (unsigned passed = 0; (reached & wanted & ~passed) != 0;) {
        for (const int rank : each_of(Cards{reached & wanted & ~std::exchange(passed, reached)}))
            reached |= neighbours_of(rank, rules);
    }
    if ((wanted & ~reached) != 0) return true;
    // Each card follows a card of its own, so a row of alternate ranks needs as many cards in the ranks beside it.
    for (int first = 0; first < rules.ranks; ++first) {
        int spare = 0;
        unsigned beside = 0;
        const int end = rules.hole_wraps ? first + rules.ranks : rules.ranks;
        for (int step = first; step < end; step += 2) {
            const int rank = step < rules.ranks ? step : step - rules.ranks;
            for (const int other : each_of(Cards{neighbours_of(rank, rules) & ~beside})) spare += leaders[other];
            beside |= neighbours_of(rank, rules);
            spare -= played[rank];
            if (spare < 0) return true;
        }
    }
    return false;
}

}  // namespace patience::described::check
