#pragma once

#include "games/described/search/search.hpp"

namespace patience::described::pairs {

/// For a game whose goal is pairs.
std::unique_ptr<Search> make_search(const Rules& rules, const Techniques& techniques);

}  // namespace patience::described::pairs
