#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

#include "games/four_kings/player/slot_order.hpp"

namespace patience::four_kings::player {

// The network is told of a labelling through tables. Each free slot, each card in a pile and each rank has some traits,
// and a few of them together select a row of weights in each table. Most tables serve all slots alike, which lets the
// network learn from far fewer games.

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

/// A row for each combination of some traits; the last trait changes fastest.
struct Table {
    std::array<Trait, 4> traits{};
    int trait_count = 0;
    int rows = 0;
    int first_row = 0;

    constexpr Table() = default;
    constexpr Table(std::initializer_list<Trait> list) : rows(1) {
        for (const Trait trait : list) rows *= values_of(traits[trait_count++] = trait);
    }
};

/// One way of looking at the labelling, which gives one row for each slot, or each rank, or each lane.
struct Facet {
    Table table;
    Table for_cards{};  ///< If it looks at slots: `table` is then for the free ones.
    int first_group = 0;

    constexpr int groups() const { return for_cards.rows > 0 ? goal_count : 1; }
    constexpr int rows() const { return table.rows + for_cards.rows; }
};

inline constexpr int slot_facets = 7;
inline constexpr int rank_facets = 3;

inline constexpr auto facets = [] {
    using enum Trait;
    std::array<Facet, slot_facets + rank_facets + 2> all{{
        {{slot, room}, {slot, pile}},
        {{waits_for, holds_up}, {waits_for, holds_up}},
        {{room_roughly, damage, holds_up_roughly}, {is_on_top, beneath_holds_up, holds_up_roughly}},
        {{cost, waits_for_roughly}, {gap, unseen_twins}},
        {{room_roughly, unseen_twins, twins_with_room, least_damage}, {unseen_twins, least_damage, waits_for_roughly}},
        {{earlier_twins, unseen_twins, waits_for_roughly, holds_up_roughly},
         {unseen_twins, least_waits_for, waits_for_roughly}},
        {{wait_on_first, wait_on_second, wait_on_third, waits_for_roughly},
         {pile, waits_for_roughly, holds_up_roughly}},
        {{unseen_twins, barred, ready, least_cost}},
        {{unseen_twins, least_damage, longest_wait}},
        {{unseen_twins, least_waits_for, least_holds_up, most_waits_for}},
        {{lane, first_barred}},
        {{lane, total}},
    }};
    int row = 1;
    int group = 0;
    for (Facet& facet : all) {
        facet.table.first_row = row;
        facet.for_cards.first_row = row + facet.table.rows;
        facet.first_group = group;
        row += facet.rows();
        group += facet.groups();
    }
    return all;
}();

inline constexpr int feature_rows = facets.back().table.first_row + facets.back().rows();

/// Changes whenever a row changes its meaning, as weights then no longer fit.
inline constexpr std::uint32_t features_version = 1;

/// The rows that a labelling selects, in groups of lanes. Row 0 stands for nothing.
struct Features {
    static constexpr int group_count = facets.back().first_group + 1;

    alignas(32) std::array<std::uint16_t, group_count * lane_count> rows;
};

}  // namespace patience::four_kings::player
