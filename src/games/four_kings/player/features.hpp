#pragma once

#include <cstdint>

#include "games/four_kings/player/slot_order.hpp"
#include "games/learning/facets.hpp"

namespace patience::four_kings::player {

// The network is told of each free slot of a labelling, each card in a pile and each rank.

/// The network is told of this many piles one by one: those that bar the fewest cards, in that order.
inline constexpr int described_piles = 4;

/// "Waits for" and "holds up" count the unseen cards that must be built before and after a slot. Twins are the other
/// cards of a rank. Most counts fall into classes, which are narrow where the counts are small.
enum class Trait : std::uint8_t {
    // Of a free slot, or of a card in a pile.
    slot,
    waits_for,
    waits_for_roughly,
    holds_up,
    holds_up_roughly,
    unseen_twins,
    // Of a free slot.
    room,          ///< That its goal is ready; or the piles that can take it; or how long until one can.
    room_roughly,  ///< The same, with only the number of piles.
    cost,          ///< On the pile where it costs least: the cards that it newly bars, and the delay to that pile.
    damage,        ///< The fewest slots that it would leave with no pile at all.
    twins_with_room,
    earlier_twins,  ///< The free slots of its rank that wait for fewer cards.
    wait_on_first,  ///< How long until the first pile can take it.
    wait_on_second,
    wait_on_third,
    // Of a card in a pile.
    pile,
    is_on_top,
    gap,  ///< How much sooner it goes than the card beneath.
    beneath_holds_up,
    // Of a rank, over its free slots; a slot or card has those of its rank.
    least_damage,
    least_cost,
    least_waits_for,
    most_waits_for,
    least_holds_up,
    longest_wait,  ///< For a pile.
    barred,
    ready,
    // Of the table.
    lane,
    first_barred,  ///< By pile and goal: the first height that the top card bars.
    total,         ///< What each top card bars and waits for; the unseen cards; and those in the piles.
    count,
};

constexpr int values_of(Trait trait) {
    using enum Trait;
    switch (trait) {
        case is_on_top:
            return 2;
        case ready:
            return 3;
        case unseen_twins:
        case twins_with_room:
        case earlier_twins:
            return suit_count;
        case barred:
            return suit_count + 1;
        case pile:
            return described_piles + 1;
        case waits_for_roughly:
        case damage:
        case least_damage:
        case least_cost:
        case longest_wait:
            return 8;
        case room_roughly:
            return 10;
        case waits_for:
        case holds_up:
        case beneath_holds_up:
            return 12;
        case first_barred:
            return rank_count + 1;
        case lane:
            return lane_count;
        case cost:
        case gap:
            return 25;
        case room:
            return 27;
        case slot:
            return deck_size;
        case total:
            return deck_size + 2;
        default:
            return 6;
    }
}

/// A facet of slots has one table for the free ones, and the other for the cards in piles.
inline constexpr int slot_facets = 7;
inline constexpr int rank_facets = 3;

inline constexpr auto facets = [] {
    using enum Trait;
    return laid_out<slot_facets + rank_facets + 2>({{
        {{slot, room}, goal_count, {slot, pile}},
        {{waits_for, holds_up}, goal_count, {waits_for, holds_up}},
        {{room_roughly, damage, holds_up_roughly}, goal_count, {is_on_top, beneath_holds_up, holds_up_roughly}},
        {{cost, waits_for_roughly}, goal_count, {gap, unseen_twins}},
        {{room_roughly, unseen_twins, twins_with_room, least_damage},
         goal_count,
         {unseen_twins, least_damage, waits_for_roughly}},
        {{earlier_twins, unseen_twins, waits_for_roughly, holds_up_roughly},
         goal_count,
         {unseen_twins, least_waits_for, waits_for_roughly}},
        {{wait_on_first, wait_on_second, wait_on_third, waits_for_roughly},
         goal_count,
         {pile, waits_for_roughly, holds_up_roughly}},
        {{unseen_twins, barred, ready, least_cost}},
        {{unseen_twins, least_damage, longest_wait}},
        {{unseen_twins, least_waits_for, least_holds_up, most_waits_for}},
        {{lane, first_barred}},
        {{lane, total}},
    }});
}();
static_assert(can_be_learnt(facets));

inline constexpr int feature_rows = rows_in(facets);

using Features = FeaturesOf<groups_in(facets)>;

}  // namespace patience::four_kings::player
