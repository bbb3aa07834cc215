#pragma once

#include "games/described/search/search.hpp"

namespace patience::described::row {

/// For a game whose `cards_have_one_home`.
std::unique_ptr<Search> make_homing_search(const Rules& rules, bool makes_safe_moves);
/// Where any suit can have any row, it tries each way to share them out. That finds most wins, and proves no loss.
std::unique_ptr<Search> make_homing_scout(const Rules& rules);

}  // namespace patience::described::row
