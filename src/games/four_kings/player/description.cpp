#include "games/four_kings/player/description.hpp"

#include "games/four_kings/player/prospects.hpp"

namespace patience::four_kings::player {

namespace {

/// Tables for `look_up`, to go between a goal's heights and the ranks that they want.
const struct RankMaps {
    ByGoal heights;
    ByGoal ranks;

    RankMaps() noexcept {
        for (const Goal goal : all_goals) {
            heights[index_of(goal)] = ranks[index_of(goal)] = in_each_lane(128);
            for (int height = 0; height < rank_count; ++height) {
                const int rank = value_of(rank_wanted(goal, height)) - 1;
                heights[index_of(goal)][rank] = height;
                ranks[index_of(goal)][height] = rank;
            }
        }
    }
} rank_maps;

using Traits = TraitLanes<Trait>;

class Description {
public:
    Description(const Labelling& labelling, const Prospects& prospects, Features& features)
        : labelling_(labelling), prospects_(prospects), features_(features) {}

    void write() {
        write_table();
        write_ranks();
        for (int goal = 0; goal < goal_count; ++goal) write_slots(goal);
    }

private:
    using enum Trait;

    static constexpr int none = 7;  ///< The damage, and the least cost, where no pile can take the card.

    template <int facet>
    void write_facet(const Traits& traits, ByteLanes applies, int goal = 0, ByteLanes is_card = ByteLanes{}) {
        RowLanes rows{};
        add_rows(facets[facet].table, traits, applies, rows);
        if constexpr (facet < slot_facets) add_rows(facets[facet].other, traits, is_card, rows);
        reinterpret_cast<RowLanes*>(features_.rows.data())[facets[facet].first_group + goal] = rows;
    }

    void write_table() {
        Traits traits;
        traits[lane] = lane_numbers;
        traits[first_barred] = traits[total] = ByteLanes{};
        for (int place = 0; place < prospects_.top_count; ++place) {
            const Prospects::Top top = prospects_.tops[place];
            place_of_pile_[top.pile] = place;
            for (int goal = 0; goal < goal_count; ++goal)
                traits[first_barred][place * goal_count + goal] = prospects_.first_barred(top, goal);
            traits[total][2 * place] = top.bars;
            traits[total][2 * place + 1] = top.waits_for;
        }
        traits[total][2 * described_piles] = std::popcount(labelling_.free_slots());
        traits[total][2 * described_piles + 1] = std::popcount(labelling_.pile_slots() & ~prospects_.ready);
        write_facet<slot_facets + rank_facets>(
            traits, one_where(lane_numbers < in_each_lane(prospects_.top_count * goal_count)));
        write_facet<slot_facets + rank_facets + 1>(traits, one_where(lane_numbers < 2 * described_piles + 2));
    }

    void write_ranks() {
        Traits& traits = of_ranks_;
        traits[barred] = traits[ready] = traits[longest_wait] = traits[most_waits_for] = ByteLanes{};
        traits[least_cost] = traits[least_damage] = in_each_lane(none);
        traits[least_waits_for] = traits[least_holds_up] = in_each_lane(Prospects::never);
        for (int goal = 0; goal < goal_count; ++goal) {
            const auto by_rank = [&](ByteLanes lanes) { return look_up(lanes, rank_maps.heights[goal]); };
            const auto is_free = labelling_.pile.goals[goal] == Labelling::free;
            const ByteLanes waits = prospects_.before.all.goals[goal] - 1;
            const auto is_ready = is_free & (waits == 0);
            const auto has_pile = is_free & (prospects_.piles[goal] != 0);
            const auto is_barred = is_free & ~is_ready & ~has_pile;
            const auto if_placed = [&](ByteLanes value) {
                return is_ready ? ByteLanes{} : has_pile ? 1 + value : in_each_lane(none);
            };
            const auto if_free = [&](ByteLanes value) { return is_free ? value : in_each_lane(Prospects::never); };
            damage_[goal] = if_placed(one_of_6(prospects_.damage[goal]));
            waits_by_rank_[goal] = by_rank(if_free(waits));
            unseen_ += by_rank(one_where(is_free));
            traits[barred] += by_rank(one_where(is_barred));
            traits[ready] += by_rank(one_where(is_ready));
            traits[least_cost] = least(traits[least_cost], by_rank(if_placed(prospects_.cost[goal] >> 2)));
            traits[least_damage] = least(traits[least_damage], by_rank(damage_[goal]));
            traits[least_waits_for] = least(traits[least_waits_for], waits_by_rank_[goal]);
            traits[least_holds_up] =
                least(traits[least_holds_up], by_rank(if_free(prospects_.after.all.goals[goal] - 1)));
            traits[most_waits_for] = most(traits[most_waits_for], by_rank(is_free ? waits : ByteLanes{}));
            traits[longest_wait] = most(traits[longest_wait], by_rank(is_barred ? prospects_.wait[goal] : ByteLanes{}));
        }
        traits[unseen_twins] = unseen_ - 1;
        traits[ready] = least(traits[ready], in_each_lane(2));
        traits[least_waits_for] = one_of_6(traits[least_waits_for]);
        traits[least_holds_up] = one_of_6(traits[least_holds_up]);
        traits[most_waits_for] = one_of_12(traits[most_waits_for]) >> 1;
        traits[longest_wait] = one_of_8(traits[longest_wait]);
        [&]<int... index>(std::integer_sequence<int, index...>) {
            (write_facet<slot_facets + index>(traits, one_where(unseen_ != 0)), ...);
        }
        (std::make_integer_sequence<int, rank_facets>());
    }

    /// Of the cards beneath those of one goal.
    ByteLanes beneath(const SlotBytes& values, int goal) const {
        ByteLanes found{};
        for (int other = 0; other < goal_count; ++other) {
            const ByteLanes height = labelling_.under.goals[goal] - in_each_lane(other * lane_count);
            found |= look_up(values.goals[other], height < lane_count ? height : in_each_lane(128));
        }
        return found;
    }

    void write_slots(int goal) {
        const auto by_height = [&](ByteLanes lanes) { return look_up(lanes, rank_maps.ranks[goal]); };
        const ByteLanes is_free = one_where(labelling_.pile.goals[goal] == Labelling::free);
        const ByteLanes waits = prospects_.before.all.goals[goal] - is_free;
        const ByteLanes holds = prospects_.after.all.goals[goal] - is_free;
        const ByteLanes stays = one_where((labelling_.pile.goals[goal] < Labelling::free) & (waits != 0));
        Traits traits;
        traits[slot] = lane_numbers + in_each_lane(goal * rank_count);
        traits[waits_for] = one_of_12(waits);
        traits[waits_for_roughly] = one_of_8(waits);
        traits[holds_up] = one_of_12(holds);
        traits[holds_up_roughly] = one_of_6(holds);
        traits[unseen_twins] = by_height(unseen_) - is_free;
        traits[least_damage] = by_height(of_ranks_[least_damage]);
        traits[least_waits_for] = by_height(of_ranks_[least_waits_for]);

        constexpr ByteLanes bits_set{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
        const ByteLanes piles = prospects_.piles[goal];
        const ByteLanes wait = most(prospects_.wait[goal], in_each_lane(1));
        traits[room] = waits == 0 ? ByteLanes{} : piles != 0 ? piles : (1 << described_piles) - 1 + one_of_12(wait);
        traits[room_roughly] = waits == 0   ? ByteLanes{}
                               : piles != 0 ? look_up(bits_set, piles)
                                            : described_piles + one_of_6(wait);
        traits[cost] = ((waits == 0) | (piles == 0)) ? in_each_lane(values_of(cost) - 1) : prospects_.cost[goal];
        traits[damage] = damage_[goal];
        traits[twins_with_room] = by_height(unseen_ - of_ranks_[barred]) - one_where(damage_[goal] != none);
        ByteLanes earlier{};
        for (const ByteLanes twin : waits_by_rank_) earlier += one_where(twin < waits_by_rank_[goal]);
        traits[earlier_twins] = by_height(earlier);
        traits[wait_on_first] = one_of_6(prospects_.waits[0][goal]);
        traits[wait_on_second] = one_of_6(prospects_.waits[1][goal]);
        traits[wait_on_third] = one_of_6(prospects_.waits[2][goal]);

        const ByteLanes holds_beneath = beneath(prospects_.after.all, goal);
        ByteLanes is_top{};
        for (int place = 0; place < prospects_.top_count; ++place)
            is_top |=
                one_where(lane_numbers + in_each_lane(goal * lane_count) == in_each_lane(prospects_.tops[place].slot));
        traits[pile] = look_up(place_of_pile_, labelling_.pile.goals[goal] & 0x0F);
        traits[is_on_top] = is_top;
        traits[gap] =
            one_of_6(holds - holds_beneath) * 4 + one_of_4(excess(beneath(prospects_.before.all, goal), waits));
        traits[beneath_holds_up] = one_of_12(holds_beneath);
        [&]<int... index>(std::integer_sequence<int, index...>) {
            (write_facet<index>(traits, is_free, goal, stays), ...);
        }
        (std::make_integer_sequence<int, slot_facets>());
    }

    const Labelling& labelling_;
    const Prospects& prospects_;
    Features& features_;
    ByteLanes place_of_pile_ = in_each_lane(described_piles);
    ByteLanes unseen_{};  ///< By rank.
    Traits of_ranks_;
    ByGoal damage_;
    ByGoal waits_by_rank_;
};

[[gnu::flatten]] SlotSet describe(const Labelling& labelling, const SlotOrder& order, const Stipulations& stipulations,
                                  int pile_count, Features& features) {
    const Prospects prospects(labelling, order, stipulations, pile_count);
    Description(labelling, prospects, features).write();
    return prospects.ready;
}

PATIENCE_AVX2 SlotSet describe_with_avx2(const Labelling& labelling, const SlotOrder& order,
                                         const Stipulations& stipulations, int pile_count, Features& features) {
    return describe(labelling, order, stipulations, pile_count, features);
}

PATIENCE_AVX512 SlotSet describe_with_avx512(const Labelling& labelling, const SlotOrder& order,
                                             const Stipulations& stipulations, int pile_count, Features& features) {
    return describe(labelling, order, stipulations, pile_count, features);
}

}  // namespace

Describe describer_for(Instructions instructions) {
    return std::array{describe, describe_with_avx2, describe_with_avx512}[static_cast<int>(instructions)];
}

}  // namespace patience::four_kings::player
