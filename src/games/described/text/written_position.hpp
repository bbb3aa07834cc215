#pragma once

#include "games/described/rules/view.hpp"
#include "games/tabletop/table.hpp"

namespace patience::described {

/// Throws an InputError unless each of the game's cards is in just one place, or has a `??` to stand for it.
View view_on(tabletop::Table table, const Rules& rules);

}  // namespace patience::described
