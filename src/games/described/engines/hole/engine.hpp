#pragma once

#include "games/described/search/search.hpp"

namespace patience::described::hole {

/// For a game that `Techniques::hole_engine` is allowed in.
std::unique_ptr<Search> make_search(const Rules& rules);

}  // namespace patience::described::hole
