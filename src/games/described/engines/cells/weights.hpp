#pragma once

#include <array>
#include <cstddef>

namespace patience::described::cells {

/// What makes a move look poor. The first few are as in the engine of piles, and stay with a position.
enum Feature : std::size_t {
    in_pile,
    loose,
    loose_over_lower,
    built_over_lower,
    low_at_bottom,
    full_pile,
    in_cell,
    over_next_card,
    move_made,
    // Of the move alone.
    takes_last_room,
    takes_a_space,
    level_into_cell,
    // These count in its favour. The card that it uncovers can go off, be built, or be built on.
    uncovers_next_card,
    uncovers_movable_card,
    uncovers_parent,
    feature_count,
};

using Weights = std::array<int, feature_count>;

inline constexpr std::array<const char*, feature_count> feature_names{"in_pile",
                                                                      "loose",
                                                                      "loose_over_lower",
                                                                      "built_over_lower",
                                                                      "low_at_bottom",
                                                                      "full_pile",
                                                                      "in_cell",
                                                                      "over_next_card",
                                                                      "move_made",
                                                                      "takes_last_room",
                                                                      "takes_a_space",
                                                                      "level_into_cell",
                                                                      "uncovers_next_card",
                                                                      "uncovers_movable_card",
                                                                      "uncovers_parent"};

/// From `tune_weights --cells free-cell`.
inline constexpr Weights shipped_weights = [] {
    Weights weights{};
    weights[in_pile] = 0;
    weights[loose] = 45;
    weights[loose_over_lower] = 1;
    weights[built_over_lower] = 5;
    weights[low_at_bottom] = 4;
    weights[full_pile] = 58;
    weights[in_cell] = 60;
    weights[over_next_card] = 4;
    weights[move_made] = 64;
    weights[takes_last_room] = 2;
    weights[takes_a_space] = 2;
    weights[level_into_cell] = 0;
    weights[uncovers_next_card] = 13;
    weights[uncovers_movable_card] = 29;
    weights[uncovers_parent] = 1;
    return weights;
}();

}  // namespace patience::described::cells
