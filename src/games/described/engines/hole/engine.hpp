#pragma once

#include "games/described/search/search.hpp"

namespace patience::described::hole {

/// For a game that `Techniques::hole_engine` is allowed in.
std::unique_ptr<Search> make_search(const Rules& rules);
/// For any game with a shape and a hole.
std::unique_ptr<Search> make_search_of_shape(const Rules& rules, bool skips_dead_ends);

}  // namespace patience::described::hole
