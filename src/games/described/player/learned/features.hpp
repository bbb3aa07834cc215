#pragma once

#include "games/described/player/learned/scene.hpp"
#include "games/learning/facets.hpp"
#include "games/learning/weights.hpp"

namespace patience::described::player {

using namespace learning;

/// No trait depends on the names of the suits. A *top* is a dealt card that is face up and has not moved. "Later"
/// means in the easier game of `Prospects`.
enum class Trait : std::uint8_t {
    // Of a card.
    level,
    place,    ///< Unseen, built, a top of some height, or in the stock; and how it lies there.
    role,     ///< The same, more roughly.
    side,     ///< And in only those four classes.
    hope,     ///< That it could move now or later; or else how many unseen cards would let it.
    way_off,  ///< That it could go off now or later; or else how many unseen cards must go first.
    outs,     ///< The unseen cards that would give it a parent, at once or by way of the stock.
    use,      ///< How far it is from freeing a top: as a parent, and on its foundation.
    gap,      ///< To its foundation.
    unseen_below,
    stuck_below,
    // The states of its relatives.
    parents,
    children,
    twin,
    successor,
    // Of a card in a stock that keeps its order.
    packet,
    phase,  ///< Its place in its packet, and whether it can be had now.
    reach,  ///< Whether it can be had now, after one round, later or never.
    movers_before,
    next_hope,
    hope_after_next,
    // Of the table.
    lane,
    total,
    rough_total,
    stage,
    count,
};

inline constexpr int card_states = 10;

constexpr int values_of(Trait trait) {
    using enum Trait;
    switch (trait) {
        case side:
        case unseen_below:
        case stuck_below:
        case reach:
        case movers_before:
            return 4;
        case way_off:
        case outs:
        case phase:
            return 6;
        case hope:
        case gap:
            return 7;
        case packet:
            return 9;
        case twin:
        case successor:
            return card_states;
        case rough_total:
            return 12;
        case level:
            return rank_count;
        case place:
            return 15;
        case lane:
            return lane_count;
        case total:
            return 32;
        case parents:
        case children:
            return card_states * (card_states + 1) / 2;
        default:
            return 8;
    }
}

inline constexpr int card_facets = 6;
inline constexpr int stock_facets = 4;
inline constexpr int stock_groups = Scene::largest_stock / lane_count;

inline constexpr auto facets = [] {
    using enum Trait;
    return laid_out<card_facets + stock_facets + 2>({{
        {{place, level, hope}, suit_count},
        {{role, parents, way_off}, suit_count},
        {{side, twin, children}, suit_count},
        {{role, gap, unseen_below, stuck_below}, suit_count},
        {{place, outs, use}, suit_count},
        {{side, use, hope, successor}, suit_count},
        {{phase, hope, next_hope, hope_after_next}, stock_groups},
        {{phase, movers_before, use, hope}, stock_groups},
        {{packet, phase, hope}, stock_groups},
        {{phase, use, next_hope, reach}, stock_groups},
        {{lane, total}},
        {{lane, rough_total, stage}},
    }});
}();
static_assert(can_be_learnt(facets));

using Features = FeaturesOf<groups_in(facets)>;

inline constexpr Weights::Inputs inputs{.player = 1, .version = 1, .rows = rows_in(facets)};

}  // namespace patience::described::player
