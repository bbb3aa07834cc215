#pragma once

#include "games/described/rules/view.hpp"
#include "games/tabletop/table.hpp"

namespace patience::described {

/// The refusal of a table whose pack has another number of suits than the game's.
struct OtherSuits : InputError {
    OtherSuits(const Place& place, const std::string& cause, int of_table)
        : InputError(place, cause), suits(of_table) {}

    int suits;
};

/// Throws an InputError unless each of the game's cards is in just one place, or has a `??` to stand for it.
View view_on(tabletop::Table table, const Rules& rules);

}  // namespace patience::described
