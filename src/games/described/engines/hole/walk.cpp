#include "games/described/engines/hole/walk.hpp"

#include <algorithm>

namespace patience::described::hole {

namespace {

/// Each card needs a card of its own to follow, one rank away. A set of alternate ranks may have too few neighbours.
bool has_enough_neighbours(const RankTally& left, const RankTally& leaders, int ranks, bool wraps) {
    const auto leaders_at = [&](int rank) {
        return wraps ? leaders[(rank + ranks) % ranks] : rank >= 0 && rank < ranks ? leaders[rank] : 0;
    };
    for (int parity = 0; parity < 2 && !wraps; ++parity) {
        // On a line, the set with the least to spare that ends at a rank either begins there or goes on from the last.
        int spare = leaders_at(parity - 1);
        for (int rank = parity; rank < ranks; rank += 2) {
            spare = std::min(spare, leaders_at(rank - 1)) + leaders_at(rank + 1) - left[rank];
            if (spare < 0) return false;
        }
    }
    for (int first = 0; first < ranks && wraps; ++first) {
        int spare = leaders_at(first - 1);
        for (int rank = first; rank < first + ranks; rank += 2) {
            spare += leaders_at(rank + 1) - left[rank % ranks];
            if (spare < 0) return false;
        }
    }
    return true;
}

/// `crossings[r]` is how often the walk passes between rank r and the next. It must reach every rank that is left.
bool is_connected(const RankTally& crossings, const RankTally& left, int hole, int ranks) {
    int unreached = 0;
    for (int rank = 0; rank < ranks; ++rank) unreached |= left[rank] > 0 ? 1 << rank : 0;
    unreached &= ~(1 << hole);
    for (int rank = hole; unreached != 0 && crossings[rank] > 0; unreached &= ~(1 << rank)) rank = (rank + 1) % ranks;
    for (int rank = (hole + ranks - 1) % ranks; unreached != 0 && crossings[rank] > 0;
         rank = (rank + ranks - 1) % ranks)
        unreached &= ~(1 << rank);
    return unreached == 0;
}

/// A walk enters and leaves each card, but for its two ends. So the crossings on one side of a rank fix those on the
/// other.
bool has_walk(const RankTally& left, int hole, int ranks, bool wraps) {
    for (int end = 0; end < ranks; ++end) {
        if (left[end] == 0) continue;
        const auto crossings_from = [&](int round_the_corner) {
            RankTally crossings{};
            for (int rank = 0, before = round_the_corner; rank < ranks; ++rank)
                before = crossings[rank] = 2 * left[rank] + (rank == hole ? 1 : 0) - (rank == end ? 1 : 0) - before;
            return crossings;
        };
        // Round an odd circle, only one number comes back as itself.
        const bool is_fixed = !wraps || ranks % 2 == 1;
        const int least = is_fixed && wraps ? crossings_from(0)[ranks - 1] / 2 : 0;
        for (int corner = least; corner <= (is_fixed ? least : 2 * left[0] + 1); ++corner) {
            const RankTally crossings = crossings_from(corner);
            if (crossings[ranks - 1] == corner && std::ranges::min(crossings) >= 0 &&
                is_connected(crossings, left, hole, ranks))
                return true;
        }
    }
    return std::ranges::max(left) == 0;
}

}  // namespace

bool could_all_reach_hole(const RankTally& left, const RankTally& dealt, int hole, int ranks, bool wraps) {
    if (std::ranges::max(dealt) == 0) return has_walk(left, hole, ranks, wraps);
    RankTally leaders = left;
    ++leaders[hole];
    for (int rank = 0; rank < ranks; ++rank) leaders[rank] += dealt[rank];
    return has_enough_neighbours(left, leaders, ranks, wraps);
}

}  // namespace patience::described::hole
