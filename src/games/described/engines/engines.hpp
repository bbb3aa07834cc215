#pragma once

#include "games/described/search/search.hpp"

namespace patience::described {

/// Searches over the best engines that the game's traits allow. The rules must outlive them.
Searches searches_for(const Rules& rules, const Techniques& techniques = {});

/// Their `has_exact_keys`.
bool has_engine_of_its_own(const Rules& rules, const Techniques& techniques);

}  // namespace patience::described
