#pragma once

// All the plans that can still win, with one bit for each, so that a move is judged against 64 plans at a time.
//
// A plan orders the cards: along each goal, and down each pile. Covering a card t with a turned card y adds "y before
// t", which kills just the plans in which t comes before y; building a card kills those that meant it for another goal.
// So a set needs to know only each card's goal, and which cards come before each card of the residue (a *hole*).
//
// A set is derived from its parent's by packing the surviving bits together. A card's rows are derived only when they
// are asked for, which happens for few cards besides the piles' tops.

#include <bit>
#include <cstdint>
#include <vector>

#include "games/four_kings/odds/board.hpp"
#include "games/four_kings/odds/open_hand.hpp"

namespace patience::four_kings::odds {

using PlanBits = std::uint64_t;

class PlanSet {
public:
    void assign(const PlanList& plans);
    /// The plans in `chosen`, after the turned card has covered `covered`. `parent` must stay as it is meanwhile.
    void derive(PlanSet& parent, Arrival arrival, CardId covered, const PlanBits* chosen);

    int size() const { return size_; }
    int words() const { return words_; }
    std::uint64_t holes() const { return holes_; }  ///< A bit for each.
    int hole_count() const { return hole_count_; }
    /// The last word of a selection of every plan.
    PlanBits last_word() const { return ~PlanBits{0} >> (-size_ & 63); }

    /// The low bit of the card's goal in each plan, then the high bit: `words()` words each.
    const PlanBits* goal_of(CardId card) {
        if ((has_goal_ >> card & 1) == 0) derive_goal(card);
        return goal_row(card);
    }
    /// For each hole in order, `words()` words: the plans in which the card comes no later than the hole.
    const PlanBits* precedence(CardId card) {
        if ((has_precedence_ >> card & 1) == 0) derive_precedence(card);
        return precedence_row(card);
    }
    const PlanBits* precedes(CardId card, CardId hole) { return precedence(card) + column_of(hole) * words_; }

    int column_of(CardId hole) const { return std::popcount(holes_ & ((std::uint64_t{1} << hole) - 1)); }

    std::uint64_t bytes() const { return bits_.size() * sizeof(PlanBits); }
    /// What a set of that size takes at most.
    static std::uint64_t bytes_for(std::uint64_t plans, int holes) {
        return (plans / 64 + 2) * (holes + PlanList::goal_masks) * deck_size * sizeof(PlanBits);
    }

private:
    /// A word of the parent's, and where its surviving bits go.
    struct Piece {
        PlanBits chosen;
        PlanBits unless_full;  ///< All ones, or 0 if it fills the word that it goes to.
        int from;
        int to;
        int shift;
    };

    PlanBits* goal_row(CardId card) { return bits_.data() + card * stride_; }
    PlanBits* precedence_row(CardId card) { return goal_row(card) + PlanList::goal_masks * words_; }

    void resize(int plans);
    /// Packs `bits_in(row, word)` for the parent's words into `count` rows, for one copy of the turned card.
    template <typename BitsIn>
    void pack(PlanBits* rows, int count, int copy, BitsIn bits_in) const;
    void derive_goal(CardId card);
    void derive_precedence(CardId card);

    std::vector<PlanBits> bits_;
    std::uint64_t holes_ = 0;
    std::uint64_t has_goal_ = 0;
    std::uint64_t has_precedence_ = 0;
    int hole_count_ = 0;
    int size_ = 0;
    int words_ = 0;
    std::size_t stride_ = 0;

    PlanSet* parent_ = nullptr;
    Arrival arrival_{};
    CardId covered_ = 0;
    std::vector<Piece> pieces_;
    // For each copy of the turned card.
    std::array<int, suit_count + 1> first_piece_{};
    std::array<int, suit_count + 1> first_plan_{};
};

}  // namespace patience::four_kings::odds
