#pragma once

#include <algorithm>
#include <functional>

#include "games/four_kings/player/features.hpp"

namespace patience::four_kings::player {

using ByGoal = std::array<ByteLanes, goal_count>;

/// Height 0 changes places with height 12, so that "before" can be worked out as "after" is.
inline ByteLanes mirrored(ByteLanes lanes) {
    return look_up(lanes, (rank_count - 1) - lane_numbers);
}

inline SlotBytes mirrored_links(const SlotBytes& links) {
    SlotBytes mirror;
    for (int goal = 0; goal < goal_count; ++goal) {
        const ByteLanes slots = (links.goals[goal] & 0xF0) + (rank_count - 1) - (links.goals[goal] & 0x0F);
        mirror.goals[goal] = lane_numbers < rank_count ? mirrored(slots) : in_each_lane(Labelling::no_slot);
    }
    return mirror;
}

/// Counts fall into classes that are narrow where they are small. `classes` has those of 0 to 15.
inline ByteLanes classified(ByteLanes counts, ByteLanes classes) {
    return look_up(classes, least(counts, in_each_lane(15)));
}

inline ByteLanes one_of_12(ByteLanes counts) {
    return classified(counts, ByteLanes{0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 8, 9, 9, 9}) + one_where(counts > 16) +
           one_where(counts > 22);
}
inline ByteLanes one_of_8(ByteLanes counts) {
    return classified(counts, ByteLanes{0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7});
}
inline ByteLanes one_of_6(ByteLanes counts) {
    return classified(counts, ByteLanes{0, 1, 2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5});
}
inline ByteLanes one_of_4(ByteLanes counts) {
    return classified(counts, ByteLanes{0, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3});
}

/// For each slot, the free slots on one side of it, itself included: on each goal, and in all.
struct FreeCounts {
    std::array<SlotBytes, goal_count> on_goal;
    SlotBytes all{};

    FreeCounts(const Labelling& labelling, const SlotOrder& order, auto oriented) {
        for (int to = 0; to < goal_count; ++to) {
            const ByteLanes from_height =
                join_upwards(oriented(one_where(labelling.pile.goals[to] == Labelling::free)), std::plus());
            for (int from = 0; from < goal_count; ++from) {
                on_goal[to].goals[from] = oriented(look_up(from_height, order.first_after(from, to)));
                all.goals[from] += on_goal[to].goals[from];
            }
        }
    }

    /// How many each slot of a goal has that the slot `other` has not.
    ByteLanes beyond(int goal, Slot other) const {
        if (other == Labelling::no_slot) return all.goals[goal];
        ByteLanes sum{};
        for (const SlotBytes& counts : on_goal) sum += excess(counts.goals[goal], in_each_lane(counts[other]));
        return sum;
    }
};

/// What would become of each free slot's card if it were turned now, once every card that is ready has gone up.
class Prospects {
public:
    static constexpr std::uint8_t never = 0xFF;

    struct Top {
        std::uint8_t bars;  ///< 1 more than the unseen cards that may not go on it; 0 for an empty pile.
        std::uint8_t waits_for;
        Slot slot;
        std::uint8_t pile;

        unsigned key() const { return bars << 24 | waits_for << 16 | slot << 8 | pile; }
    };

    Prospects(const Labelling& labelling, const SlotOrder& order, const Stipulations& stipulations, int pile_count)
        : labelling_(labelling),
          order_(order),
          reverse_order_(mirrored_links(labelling.over)),
          after(labelling, order, std::identity()),
          before(labelling, reverse_order_, mirrored),
          ready(labelling.pile_slots() & before.all.where([](ByteLanes counts) { return counts == 0; })),
          top_count(std::min(pile_count, described_piles)) {
        find_tops(pile_count);
        for (int place = 0; place < top_count; ++place) add_pile(place, stipulations);
        for (int place = 0; place < top_count; ++place) add_damage(place);
    }

    int first_barred(Top top, int goal) const {
        return top.slot == Labelling::no_slot ? SlotOrder::no_height
                                              : order_.first_after(goal_of(top.slot), goal)[height_of(top.slot)];
    }

private:
    void find_tops(int pile_count) {
        for (int pile = 0; pile < pile_count; ++pile)
            tops[pile] = {0, 0, Labelling::no_slot, static_cast<std::uint8_t>(pile)};
        SlotSet slots =
            labelling_.pile_slots() & labelling_.over.where([](ByteLanes over) { return over == Labelling::no_slot; });
        for_each_slot(ready, [&](Slot slot) {
            if (labelling_.under[slot] != Labelling::no_slot) slots |= SlotSet{1} << labelling_.under[slot];
        });
        for_each_slot(slots & ~ready, [&](Slot slot) {
            tops[labelling_.pile[slot]] = {static_cast<std::uint8_t>(after.all[slot] + 1), before.all[slot], slot,
                                           labelling_.pile[slot]};
        });
        for (int next = 1; next < pile_count; ++next) {
            for (int place = next; place > 0 && tops[place].key() < tops[place - 1].key(); --place)
                std::swap(tops[place], tops[place - 1]);
        }
    }

    /// For each slot, the unseen cards that must come before all of the pile's cards that precede it have gone.
    ByGoal waits_on(int pile) const {
        ByGoal longest{};
        for (int to = 0; to < goal_count; ++to) {
            const ByteLanes own = labelling_.pile.goals[to] == in_each_lane(pile) ? before.all.goals[to] : ByteLanes{};
            const ByteLanes up_to_height = join_upwards(mirrored(own), most);
            for (int from = 0; from < goal_count; ++from)
                longest[from] = most(longest[from], look_up(up_to_height, reverse_order_.first_after(from, to)));
        }
        for (ByteLanes& lanes : longest) lanes = mirrored(lanes);
        return longest;
    }

    /// The lowest height on the goal that the top card does not wait for.
    int first_unawaited(Top top, int goal) const {
        return rank_count - reverse_order_.first_after(goal_of(top.slot), goal)[rank_count - 1 - height_of(top.slot)];
    }

    void add_pile(int place, const Stipulations& stipulations) {
        const Top top = tops[place];
        waits[place] = waits_on(top.pile);
        for (int goal = 0; goal < goal_count; ++goal) {
            const ByteLanes only = stipulations.pile.goals[goal];
            const auto may_use = (only == 0) | (only == in_each_lane(top.pile + 1));
            const auto can_take = may_use & (waits[place][goal] == 0);
            const ByteLanes delay = top.slot == Labelling::no_slot
                                        ? ByteLanes{}
                                        : excess(before.beyond(goal, top.slot),
                                                 one_where(lane_numbers >= in_each_lane(first_unawaited(top, goal))));
            const ByteLanes cost_here =
                one_of_6(excess(after.beyond(goal, top.slot), in_each_lane(1))) * 4 + one_of_4(delay);
            piles[goal] |= can_take ? in_each_lane(1 << place) : ByteLanes{};
            cost[goal] = can_take ? least(cost[goal], cost_here) : cost[goal];
            wait[goal] = may_use ? least(wait[goal], waits[place][goal]) : wait[goal];
        }
    }

    void add_damage(int place) {
        ByGoal has_no_other;
        ByGoal stranded{};
        for (int to = 0; to < goal_count; ++to) {
            has_no_other[to] =
                one_where((labelling_.pile.goals[to] == Labelling::free) & (piles[to] == in_each_lane(1 << place)));
            const ByteLanes from_height = join_upwards(has_no_other[to], std::plus());
            for (int from = 0; from < goal_count; ++from)
                stranded[from] += look_up(from_height, order_.first_after(from, to));
        }
        for (int goal = 0; goal < goal_count; ++goal) {
            const auto can_take = (piles[goal] & in_each_lane(1 << place)) != 0;
            damage[goal] = can_take ? least(damage[goal], stranded[goal] - has_no_other[goal]) : damage[goal];
        }
    }

    const Labelling& labelling_;
    const SlotOrder& order_;
    SlotOrder reverse_order_;

public:
    FreeCounts after;
    FreeCounts before;
    SlotSet ready;  ///< The cards in the piles that wait for no unseen one.
    int top_count;
    std::array<Top, most_work_piles> tops;  ///< Those that bar the fewest first. A pile's place is its index here.

    ByGoal piles{};  ///< A bit for the place of each pile that can take the card.
    /// The least over those piles of 4 times the class of the cards that it would newly bar, plus the class of the
    /// further cards that the card beneath it would wait for.
    ByGoal cost{~ByteLanes{}, ~ByteLanes{}, ~ByteLanes{}, ~ByteLanes{}};
    ByGoal damage = cost;  ///< The least over them of the free slots that would then have no pile.
    std::array<ByGoal, described_piles>
        waits{};         ///< By place: the unseen cards that must come before it can take the card.
    ByGoal wait = cost;  ///< The least of those.
};

}  // namespace patience::four_kings::player
