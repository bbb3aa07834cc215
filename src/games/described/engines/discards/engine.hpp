#pragma once

#include "games/described/search/search.hpp"

namespace patience::described::discards {

/// For a game whose goal is discards.
Searches make_searches(const Rules& rules, const Techniques& techniques);

}  // namespace patience::described::discards
