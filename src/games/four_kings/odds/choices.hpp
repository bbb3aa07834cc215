#pragma once

// The choices worth searching when a card has been turned. With a judge's help, it leaves out:
//
// - positions in which no plan can win;
// - waiting with a move that every plan makes. Whatever line wins makes that move sooner or later, and making it at
//   once blocks nothing;
// - moving a card that comes before no hole in any plan. It can wait until the residue is used up, since covering it
//   kills no plan;
// - when the turned card may be held, moves that can as well be made after seeing the next card: those that follow the
//   placement, and those that do not uncover its pile.

#include <algorithm>
#include <bit>
#include <vector>

#include "games/four_kings/odds/judges.hpp"

namespace patience::four_kings::odds {

/// Calls `take(board, plans, covered, pile, builds)` for each position in which the player may stop and turn the next
/// card, until that returns false. The turned card covered `covered` on `pile`, and there were `builds` goal moves.
template <typename Judge, typename Take>
class ChoiceFinder {
public:
    /// Many piles that all have moves can give millions of choices.
    static constexpr std::size_t most_positions = 4096;

    /// `seen` is scratch space.
    ChoiceFinder(Layout& layout, Judge& judge, std::vector<Fingerprint>& seen, Take take)
        : layout_(layout), judge_(judge), seen_(seen), take_(take) {}

    /// Returns false if it gave up because there are too many.
    bool find(const Board& board, Rank rank) {
        rank_ = rank;
        seen_.clear();
        const Selection all = judge_.begin(layout_.arrival(board, rank));
        if (layout_.holds_turned_card()) {
            prepare(board, all, layout_.piles_for(rank), 0);
        } else {
            place(board, all, layout_.piles_for(rank), 0);
        }
        return seen_.size() < most_positions;
    }

private:
    static constexpr int no_pile = -1;

    bool is_new(const Board& board) {
        const std::uint64_t bit = std::uint64_t{1} << board.key.low % 64;
        if ((maybe_seen_ & bit) != 0 && std::ranges::find(seen_, board.key) != seen_.end()) return false;
        maybe_seen_ |= bit;
        seen_.push_back(board.key);
        stopped_ |= seen_.size() >= most_positions;
        return true;
    }

    bool is_forced_off(const Board& board, int pile, Selection plans) {
        const unsigned ready = layout_.goals_ready(board, pile);
        return std::has_single_bit(ready) && judge_.is_forced(board, pile, std::countr_zero(ready), plans);
    }

    /// Makes one move that every plan makes, and returns its pile as a bit; 0 if there is none.
    unsigned make_forced_move(Board& board, Selection plans) {
        for (int pile = 0; pile < layout_.pile_count(); ++pile) {
            for (unsigned ready = layout_.goals_ready(board, pile); ready != 0; ready &= ready - 1) {
                if (!judge_.is_forced(board, pile, std::countr_zero(ready), plans)) continue;
                layout_.build(board, pile, std::countr_zero(ready));
                return 1U << pile;
            }
        }
        return 0;
    }

    /// Calls `follow(board, plans, pile)` after each goal move that is worth making.
    template <typename Follow>
    void for_each_build(const Board& board, Selection plans, int skipped_pile, Follow&& follow) {
        for (int pile = 0; pile < layout_.pile_count() && !stopped_; ++pile) {
            unsigned ready = layout_.goals_ready(board, pile);
            if (pile == skipped_pile) continue;
            for (; ready != 0 && !stopped_; ready &= ready - 1) {
                Selection kept = plans;
                if (!judge_.build(board, pile, std::countr_zero(ready), kept)) continue;
                if (judge_.can_wait(board.top[pile], plans)) break;
                Board next = board;
                layout_.build(next, pile, std::countr_zero(ready));
                follow(next, kept, pile);
            }
        }
    }

    /// The goal moves while the card is held. `fresh` has the piles that the last move made worth covering.
    void prepare(Board board, Selection plans, unsigned fresh, int builds) {
        for (; const unsigned moved = make_forced_move(board, plans); ++builds) fresh |= moved;
        if (!is_new(board)) return;
        place(board, plans, fresh & layout_.piles_for(rank_), builds);
        for_each_build(board, plans, no_pile, [&](const Board& next, Selection kept, int pile) {
            prepare(next, kept, 1U << pile, builds + 1);
        });
    }

    void place(const Board& board, Selection plans, unsigned piles, int builds) {
        for (bool is_first = true; piles != 0 && !stopped_; piles &= piles - 1, is_first = false) {
            pile_ = std::countr_zero(piles);
            covered_ = board.top[pile_];
            Selection kept = plans;
            if (!judge_.cover(board, pile_, covered_, kept)) continue;
            Board next = board;
            layout_.cover(next, rank_, pile_);
            // Passing straight through one pile is the same as through another.
            if (is_first || layout_.holds_turned_card()) {
                follow_up(next, kept, no_pile, builds);
            } else if (!is_forced_off(next, pile_, kept)) {
                follow_up(next, kept, pile_, builds);
            }
        }
    }

    /// The goal moves after the card is placed.
    void follow_up(Board& board, Selection plans, int skipped_pile, int builds) {
        for (; make_forced_move(board, plans) != 0; ++builds) skipped_pile = no_pile;
        if (!is_new(board)) return;
        stopped_ |= !take_(board, plans, covered_, pile_, builds);
        if (layout_.holds_turned_card()) return;
        for_each_build(board, plans, skipped_pile,
                       [&](Board& next, Selection kept, int) { follow_up(next, kept, no_pile, builds + 1); });
    }

    Layout& layout_;
    Judge& judge_;
    std::vector<Fingerprint>& seen_;
    std::uint64_t maybe_seen_ = 0;  ///< A bit for each of those, by its key.
    Take take_;
    bool stopped_ = false;
    Rank rank_ = no_rank;
    int pile_ = 0;
    CardId covered_ = 0;
};

}  // namespace patience::four_kings::odds
