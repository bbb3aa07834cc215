#include "games/four_kings/odds/board.hpp"

namespace patience::four_kings::odds {

constinit const std::array<Fingerprint, 16 * (goal_count + 1)> Layout::constant_keys = [] {
    std::array<Fingerprint, 16 * (goal_count + 1)> keys{};
    for (std::size_t index = 0; index < keys.size(); ++index) keys[index] = scramble({1, 2}, index + 1);
    return keys;
}();

Layout::Layout(const Position& position)
    : pile_count_(position.pile_count()), holds_turned_card_(position.rules().hold_turned_card) {
    int card_count = 0;
    // A floor's key says which ranks are stipulated to its pile, so that only piles that are alike can change places.
    std::array<std::uint64_t, most_work_piles> floor_salt{};
    for (int value = 1; value <= rank_count; ++value) {
        const Rank rank = rank_of_value(value);
        first_copy_[value] = static_cast<CardId>(card_count);
        for (int copy = 0; copy < position.in_residue(rank); ++copy) {
            cards_[card_count++].rank = rank;
            start_.residue.add(rank);
            start_.key = start_.key + residue_key(rank);
        }
        const std::optional<Pile> pile = position.stipulated_pile(rank);
        piles_for_[value] = pile ? 1U << index_of(*pile) : (1U << pile_count_) - 1;
        if (pile) floor_salt[index_of(*pile)] |= 1U << value;
    }

    for (const Goal goal : all_goals) {
        for (int height = 0; height < position.height(goal); ++height) {
            start_.key = start_.key + goal_key(index_of(goal), start_.raise(index_of(goal)));
        }
    }

    for (int pile = 0; pile < pile_count_; ++pile) {
        const auto floor = static_cast<CardId>(first_floor + pile);
        cards_[floor].key = scramble({3, 4}, floor_salt[pile] + (holds_turned_card_ ? 1 : 0));
        start_.top[pile] = floor;
        start_.key = start_.key + cards_[floor].key;
        int depth = 0;
        for (const Rank rank : position.cards(pile_at(pile))) {
            const std::optional<Goal> goal = position.stipulated_goal(pile_at(pile), depth++);
            if (rank == Rank::king && !goal && is_floor(start_.top[pile])) continue;
            cards_[card_count].rank = rank;
            stack(start_, pile, static_cast<CardId>(card_count++), goal ? 1U << index_of(*goal) : any_goal);
        }
    }
}

}  // namespace patience::four_kings::odds
