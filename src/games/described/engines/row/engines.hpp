#pragma once

#include "games/described/search/search.hpp"

namespace patience::described::row {

/// For a game whose goal is sequences.
Searches searches_for_gaps(const Rules& rules, const Techniques& techniques);
/// For one whose goal is one pile.
Searches searches_for_jumps(const Rules& rules, const Techniques& techniques);

}  // namespace patience::described::row
