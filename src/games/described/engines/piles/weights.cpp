#include "games/described/engines/piles/weights.hpp"

#include <algorithm>

namespace patience::described::piles {
namespace {

/// The kinds of game that have weights of their own.
enum GameKind : std::size_t {
    with_cells,
    open_piles,  ///< One card moves at a time.
    with_runs,
    one_way,  ///< The stock runs out.
    whole_suits,
    hole,
    two_decks,    ///< The stock runs out, after more than one pass.
    dealt_suits,  ///< Whole suits, with a stock.
    two_decks_once,
    kind_count
};

struct WeightRow {
    Feature feature;
    const char* name;
    std::array<int, kind_count> weights;
};

// clang-format off
constexpr std::array<WeightRow, feature_count> weight_table{{
    //                                             cells   open   runs one way  suits  hole 2 decks dealt one pass
    {in_pile,               "in_pile",             {   13,    50,    15,     0,     1,    85,     1,     0,     2}},
    {face_down,             "face_down",           {    6,     3,    10,     8,     6,    12,     7,     2,     7}},
    {loose,                 "loose",               {   58,    19,     9,     4,    32,     0,     0,    16,     1}},
    {loose_over_lower,      "loose_over_lower",    {    0,     2,    13,     5,     1,     0,    22,     5,    64}},
    {loose_over_own_suit,   "loose_over_own_suit", {    1,     4,     3,    13,     4,    11,     7,     8,    25}},
    {lower_under_loose,     "lower_under_loose",   {    0,     2,     0,     3,     1,     0,     2,     0,     7}},
    {height_of_loose,       "height_of_loose",     {    0,    13,     0,     3,     0,    27,     0,     0,     0}},
    {built_over_lower,      "built_over_lower",    {   20,    12,     0,     2,     0,    33,     0,     1,    19}},
    {breaks_run,            "breaks_run",          {    1,     3,     0,     2,    44,     6,     0,    30,     1}},
    {low_at_bottom,         "low_at_bottom",       {   15,     6,     1,     0,     2,     0,     0,     2,     2}},
    {in_cell,               "in_cell",             {   66,    19,    32,    20,    39,     5,     4,    17,    35}},
    {in_reserve,            "in_reserve",          {   45,    45,    41,    12,    18,     4,    15,    64,    40}},
    {in_stock,              "in_stock",            {   45,    45,    36,    18,    25,     5,     5,     2,    35}},
    {in_waste,              "in_waste",            {   22,    18,     0,    33,     1,     9,     2,     0,    10}},
    {low_in_waste,          "low_in_waste",        {    0,     0,     0,     0,     0,     0,     1,     0,    27}},
    {full_pile,             "full_pile",           {    9,    38,     7,     7,    11,     5,     1,     7,     0}},
    {no_room,               "no_room",             {    5,     6,     7,     0,     3,     0,     1,     0,     0}},
    {over_next_card,        "over_next_card",      {   13,    15,     1,     2,     0,     0,     0,    10,     2}},
    {uneven_foundations,    "uneven_foundations",  {    4,     1,     1,     0,     1,     0,     0,     0,     1}},
    {round_used,            "round_used",          {   23,    16,    53,    67,     5,    13,    64,    18,    30}},
    {move_made,             "move_made",           {    5,    15,     0,     2,    13,    15,     1,    16,     2}},
}};
// clang-format on

GameKind kind_of(const Rules& rules) {
    if (rules.goal == Goal::hole) return hole;
    if (rules.goal == Goal::whole_suits) return rules.stock > 0 ? dealt_suits : whole_suits;
    if (rules.stock > 0 && rules.passes != Rules::unlimited)
        return rules.decks == 1 ? one_way : rules.passes == 1 ? two_decks_once : two_decks;
    if (rules.cells > 0) return with_cells;
    return rules.move == Movable::one_card ? open_piles : with_runs;
}

}  // namespace

const char* name_of(Feature feature) {
    return std::ranges::find(weight_table, feature, &WeightRow::feature)->name;
}

Weights weights_for(const Rules& rules) {
    Weights weights{};
    for (const WeightRow& row : weight_table) weights[row.feature] = row.weights[kind_of(rules)];
    return weights;
}

}  // namespace patience::described::piles
