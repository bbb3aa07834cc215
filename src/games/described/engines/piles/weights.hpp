#pragma once

#include <array>
#include <cstddef>

#include "games/described/rules/rules.hpp"

namespace patience::described::piles {

/// What makes a position look far from won. The search takes the position with the least weighted sum first, so the
/// weights change its speed and no verdict.
enum Feature : std::size_t {
    // Of each card in a pile. A loose one does not fit on the card beneath it.
    in_pile,
    face_down,
    loose,
    loose_over_lower,
    loose_over_own_suit,  ///< Over a lower card of its suit.
    lower_under_loose,    ///< For each lower card beneath.
    height_of_loose,
    built_over_lower,
    breaks_run,     ///< It fits, but does not move with the card beneath.
    low_at_bottom,  ///< For each rank that it is below the last.
    // Of the whole position.
    in_cell,
    in_reserve,
    in_stock,
    in_waste,
    low_in_waste,  ///< For each rank that each card there is below the last.
    full_pile,
    no_room,         ///< No cell or pile is empty.
    over_next_card,  ///< For each card above one that could go off.
    uneven_foundations,
    round_used,  ///< A pass or a redeal.
    move_made,
    feature_count,
};

using Weights = std::array<int, feature_count>;

const char* name_of(Feature feature);

/// They depend on the kind of game. `tune_weights` makes such a set, for the fewest nodes to a verdict.
Weights weights_for(const Rules& rules);

}  // namespace patience::described::piles
