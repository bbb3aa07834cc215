#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "games/four_kings/rules/rules.hpp"
#include "games/learning/byte_lanes.hpp"

namespace patience::four_kings::player {

using namespace learning;

// A slot is a place on a goal. A labelling gives each card in the piles a slot of its rank, and so leaves one free slot
// for each card of the residue. Slots must be filled in order along each goal, and from the top of each pile down; some
// ordering of the residue wins under a labelling if and only if those orders together have no cycle.

/// 16 times the goal, plus the height.
using Slot = std::uint8_t;
using SlotSet = std::uint64_t;

constexpr Slot slot_at(int goal, int height) {
    return goal * lane_count + height;
}
constexpr Slot slot_for(Goal goal, Rank rank) {
    return slot_at(index_of(goal), height_wanting(goal, rank));
}
constexpr int goal_of(Slot slot) {
    return slot / lane_count;
}
constexpr int height_of(Slot slot) {
    return slot % lane_count;
}
constexpr bool contains(SlotSet slots, Slot slot) {
    return (slots >> slot & 1) != 0;
}

constexpr Rank rank_of(Slot slot) {
    return rank_wanted(goal_at(goal_of(slot)), height_of(slot));
}

inline constexpr auto slots_of_rank = [] {
    std::array<SlotSet, rank_count + 1> slots{};
    for (int value = 1; value <= rank_count; ++value) {
        for (const Goal goal : all_goals) slots[value] |= SlotSet{1} << slot_for(goal, rank_of_value(value));
    }
    return slots;
}();

inline void for_each_slot(SlotSet slots, const auto& visit) {
    for (; slots != 0; slots &= slots - 1) visit(static_cast<Slot>(std::countr_zero(slots)));
}

/// One byte for each slot.
struct SlotBytes {
    std::array<ByteLanes, goal_count> goals;

    std::uint8_t& operator[](Slot slot) { return reinterpret_cast<std::uint8_t*>(goals.data())[slot]; }
    std::uint8_t operator[](Slot slot) const { return reinterpret_cast<const std::uint8_t*>(goals.data())[slot]; }

    SlotSet where(const auto& test) const {
        SlotSet slots = 0;
        for (int goal = 0; goal < goal_count; ++goal) slots |= lanes_where(test(goals[goal])) << goal * lane_count;
        return slots;
    }
};

struct Labelling {
    static constexpr std::uint8_t no_slot = 0x40;
    static constexpr std::uint8_t free = 0x10;
    static constexpr std::uint8_t filled = 0x20;

    SlotBytes pile;   ///< The pile of the card that has the slot; or `free`; or `filled`, if it is on the goal.
    SlotBytes under;  ///< The slot of the card beneath, or `no_slot`.
    SlotBytes over;

    /// The position's goals, with nothing in the piles.
    explicit Labelling(const Position& position) {
        for (const Goal goal : all_goals) {
            const auto is_open = (lane_numbers >= in_each_lane(position.height(goal))) & (lane_numbers < rank_count);
            pile.goals[index_of(goal)] = is_open ? in_each_lane(free) : in_each_lane(filled);
        }
        under.goals.fill(in_each_lane(no_slot));
        over = under;
    }

    SlotSet free_slots() const {
        return pile.where([](ByteLanes lanes) { return lanes == free; });
    }
    SlotSet pile_slots() const {
        return pile.where([](ByteLanes lanes) { return lanes < free; });
    }

    /// The slot of the pile's top card, or `no_slot`.
    Slot top_of(int index) const {
        const SlotSet top = pile.where([&](ByteLanes lanes) { return lanes == in_each_lane(index); }) &
                            over.where([](ByteLanes lanes) { return lanes == no_slot; });
        return std::countr_zero(top);
    }

    /// Puts a card on a pile, and gives it a free slot.
    void place(Slot slot, int index) {
        const Slot top = top_of(index);
        pile[slot] = index;
        under[slot] = top;
        if (top != no_slot) over[top] = slot;
    }

    /// Sends the cards with these slots to their goals. None may lie under a card that stays.
    void build(SlotSet slots) {
        for_each_slot(slots, [&](Slot slot) {
            if (under[slot] != no_slot) over[under[slot]] = no_slot;
            pile[slot] = filled;
            under[slot] = no_slot;
        });
    }

    /// Undoes the last `place` on the pile.
    void take_back(int index) {
        const Slot top = top_of(index);
        build(SlotSet{1} << top);
        pile[top] = free;
    }

    /// Whatever had one of the slots gets the other.
    void exchange(Slot one, Slot other) {
        for (SlotBytes* bytes : {&pile, &under, &over}) std::swap((*bytes)[one], (*bytes)[other]);
        for (SlotBytes* links : {&under, &over}) {
            for (ByteLanes& lanes : links->goals) {
                lanes = ((lanes == one) | (lanes == other)) ? lanes ^ in_each_lane(one ^ other) : lanes;
            }
        }
    }
};

/// The position's stipulations, by slot.
struct Stipulations {
    SlotSet pinned = 0;  ///< The slots that cards in the piles are promised to.
    SlotBytes pile{};    ///< 1 more than the only pile that a turned card of the slot's rank may use; 0 for any.

    explicit Stipulations(const Position& position) {
        for (int value = 1; value <= rank_count; ++value) {
            if (const std::optional<Pile> only = position.stipulated_pile(rank_of_value(value))) {
                for (const Goal goal : all_goals) pile[slot_for(goal, rank_of_value(value))] = index_of(*only) + 1;
            }
        }
        for (int index = 0; index < position.pile_count(); ++index) {
            int depth = 0;
            for (const Rank rank : position.cards(pile_at(index))) {
                if (const auto goal = position.stipulated_goal(pile_at(index), depth++))
                    pinned |= SlotSet{1} << slot_for(*goal, rank);
            }
        }
    }

    bool names_a_pile() const {
        return pile.where([](ByteLanes lanes) { return lanes != 0; }) != 0;
    }
};

}  // namespace patience::four_kings::player
