#include "games/four_kings/player/first_labellings.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace patience::four_kings::player {

namespace {

/// For each pile, the goals of its cards from the top down.
using PileGoals = std::array<std::vector<Goal>, most_work_piles>;

/// Cards in the piles go first where they can, as a pile that empties soon bars little.
PileGoals draw_goals(const odds::Layout& layout, odds::OpenHand& open_hand, Random& random) {
    constexpr int hand = -1;
    constexpr int chances_of_hand_first = 4;
    PileGoals goals;
    for (odds::Board board = layout.start(); !board.piled.empty();) {
        std::vector<std::pair<int, int>> moves;
        for (int goal = 0; goal < goal_count; ++goal) {
            if (board.residue[board.wanted(goal)] > 0) moves.emplace_back(hand, goal);
            for (int pile = 0; pile < layout.pile_count(); ++pile) {
                if ((layout.goals_ready(board, pile) >> goal & 1) != 0) moves.emplace_back(pile, goal);
            }
        }
        random.shuffle(moves);
        if (random.below(chances_of_hand_first) != 0)
            std::stable_partition(moves.begin(), moves.end(), [](auto move) { return move.first != hand; });
        for (const auto& [source, goal] : moves) {
            odds::Board next = board;
            source == hand ? odds::Layout::build_from_residue(next, goal) : layout.build(next, source, goal);
            if (!open_hand.is_alive(layout, next)) continue;
            if (source != hand) goals[source].push_back(goal_at(goal));
            board = next;
            break;
        }
    }
    return goals;
}

Labelling labelling_of(const Position& position, PileGoals goals) {
    // The Kings that the layout leaves out take the goals that remain.
    SlotSet kings = Labelling(position).free_slots() & slots_of_rank[value_of(Rank::king)];
    for (int pile = 0; pile < position.pile_count(); ++pile) {
        auto card = position.cards(pile_at(pile)).rbegin();
        for (const Goal goal : goals[pile]) kings &= ~(SlotSet{1} << slot_for(goal, *card++));
    }
    Labelling labelling(position);
    for (int pile = 0; pile < position.pile_count(); ++pile) {
        const std::span<const Rank> cards = position.cards(pile_at(pile));
        std::vector<Slot> slots;
        for (const Goal goal : goals[pile]) slots.push_back(slot_for(goal, cards[cards.size() - 1 - slots.size()]));
        for (; slots.size() < cards.size(); kings &= kings - 1) slots.push_back(std::countr_zero(kings));
        for (; !slots.empty(); slots.pop_back()) labelling.place(slots.back(), pile);
    }
    return labelling;
}

}  // namespace

std::vector<Labelling> first_labellings(const Position& position, int count, odds::OpenHand& open_hand) {
    const odds::Layout layout(position);
    std::vector<Labelling> labellings;
    if (!open_hand.is_alive(layout, layout.start())) return labellings;
    Random random(0);
    while (std::ssize(labellings) < count)
        labellings.push_back(labelling_of(position, draw_goals(layout, open_hand, random)));
    return labellings;
}

}  // namespace patience::four_kings::player
