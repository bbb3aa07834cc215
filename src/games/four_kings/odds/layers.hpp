#pragma once

#include "games/four_kings/odds/plan_set.hpp"

namespace patience::four_kings::odds {

/// The largest residue whose orderings always fit in 64 bits, which is what the search counts in.
inline constexpr int largest_searched_residue = 20;

/// Whether some plan wins every ordering by giving each hole a fixed pile. This closes most subtrees that lose nothing.
///
/// The holes that nothing precedes go straight to their goals. The others are peeled off in layers, from the end of the
/// plan: a layer is the holes that precede no remaining hole of another rank, and it takes a pile of its own whose top
/// card precedes no remaining hole. Then nothing in a pile waits for a card that lies under it or in a later layer's
/// pile, however the layer is shuffled. Twins may precede each other, because the first to come can be the last built.
bool wins_in_layers(const Layout& layout, const Board& board, PlanSet& plans);

}  // namespace patience::four_kings::odds
