#pragma once

#include "games/described/check/deck.hpp"

namespace patience::described::check {

using ByRank = std::array<std::uint8_t, rank_count>;

/// The ranks, counted from 0, that can follow this one into the hole.
inline unsigned neighbours_of(int rank, const Rules& rules) {
    const unsigned all = (1U << rules.ranks) - 1;
    const unsigned own = 1U << rank;
    const unsigned round_the_corner = own << (rules.ranks - 1) | own >> (rules.ranks - 1);
    return (own << 1 | own >> 1 | (rules.hole_wraps ? round_the_corner : 0)) & all;
}

/// Lemma "dead ends", for a hole: whether the cards to be `played` could not all reach it, however they lay. Those to
/// be `dealt` go there whatever it shows.
bool ranks_cannot_follow(const ByRank& played, const ByRank& dealt, int hole, const Rules& rules);

}  // namespace patience::described::check
