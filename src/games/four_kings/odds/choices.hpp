#pragma once

// The choices worth searching when a card has been turned. With a judge's help, it leaves out:
//
// - positions in which no plan can win;
// - waiting with a move that every plan makes. Whatever line wins makes that move sooner or later, and making it at
//   once blocks nothing;
// - moving a card that comes before no hole in any plan. It can wait until the residue is used up, since covering it
//   kills no plan;
// - a goal move that was ready earlier and was tried then. No other card has gone to that goal since, so it could have
//   come first, and wherever it leads has been listed (Godefroid's sleep sets);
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
    using Chosen = typename Judge::Chosen;

public:
    /// Many piles that all have moves can give millions of choices.
    static constexpr std::size_t most_positions = 4096;

    /// `seen` is scratch space.
    ChoiceFinder(Layout& layout, Judge& judge, std::vector<Fingerprint>& seen, bool skips_tried, Take take)
        : layout_(layout), judge_(judge), seen_(seen), skips_tried_(skips_tried), take_(take) {}

    /// Returns false if it gave up because there are too many.
    bool find(const Board& board, Rank rank) {
        rank_ = rank;
        seen_.clear();
        const Chosen all = judge_.every();
        if (layout_.holds_turned_card()) {
            prepare(board, all, layout_.piles_for(rank), 0);
        } else {
            place(board, all, layout_.piles_for(rank), 0);
        }
        return seen_.size() < most_positions;
    }

private:
    bool is_new(const Board& board) {
        const std::uint64_t bit = std::uint64_t{1} << board.key.low % 64;
        if ((maybe_seen_ & bit) != 0 && std::ranges::find(seen_, board.key) != seen_.end()) return false;
        maybe_seen_ |= bit;
        seen_.push_back(board.key);
        stopped_ |= seen_.size() >= most_positions;
        return true;
    }

    /// Moves from the piles' tops: bit `goal_count * pile + goal` for each.
    using Builds = std::uint64_t;

    static constexpr Builds builds_from(int pile) { return Builds{any_goal} << goal_count * pile; }
    static int pile_of(Builds builds) { return std::countr_zero(builds) / goal_count; }
    static int goal_of(Builds builds) { return std::countr_zero(builds) % goal_count; }

    Builds ready_builds(const Board& board) const {
        Builds ready = 0;
        for (int pile = 0; pile < layout_.pile_count(); ++pile)
            ready |= Builds{layout_.goals_ready(board, pile)} << goal_count * pile;
        return ready;
    }

    /// The first of `ready` that every plan makes, if any.
    Builds forced_build(const Board& board, Builds ready, Chosen plans) {
        while (ready != 0 && !judge_.is_forced(board, pile_of(ready), goal_of(ready), plans)) ready &= ready - 1;
        return ready & -ready;
    }

    /// Calls `follow(board, plans, build)` after each of `ready` that is worth making.
    template <typename Follow>
    void for_each_build(const Board& board, Builds ready, Chosen plans, Follow&& follow) {
        for (; ready != 0 && !stopped_; ready &= ready - 1) {
            const int pile = pile_of(ready);
            Chosen kept = plans;
            if (!judge_.build(board, pile, goal_of(ready), kept) || judge_.can_wait(board.top[pile], plans)) continue;
            Board next = board;
            layout_.build(next, pile, goal_of(ready));
            follow(next, kept, ready & -ready);
        }
    }

    /// The goal moves while the card is held. `fresh` has the piles that the last move made worth covering.
    void prepare(Board board, Chosen plans, unsigned fresh, int builds) {
        for (; const Builds forced = forced_build(board, ready_builds(board), plans); ++builds) {
            layout_.build(board, pile_of(forced), goal_of(forced));
            fresh |= 1U << pile_of(forced);
        }
        if (!is_new(board)) return;
        place(board, plans, fresh & layout_.piles_for(rank_), builds);
        for_each_build(board, ready_builds(board), plans, [&](const Board& next, Chosen kept, Builds build) {
            prepare(next, kept, 1U << pile_of(build), builds + 1);
        });
    }

    void place(const Board& board, Chosen plans, unsigned piles, int builds) {
        for (bool is_first = true; piles != 0 && !stopped_; piles &= piles - 1, is_first = false) {
            pile_ = std::countr_zero(piles);
            covered_ = board.top[pile_];
            Chosen kept = plans;
            if (!judge_.cover(board, pile_, covered_, kept)) continue;
            Board next = board;
            layout_.cover(next, rank_, pile_);
            // Passing straight through one pile is the same as through another.
            const Builds through =
                is_first || !skips_tried_ || layout_.holds_turned_card() ? 0 : layout_.goals_ready(next, pile_);
            follow_up(next, kept, through << goal_count * pile_, builds);
        }
    }

    /// The goal moves after the card is placed, but for those in `tried`.
    void follow_up(Board& board, Chosen plans, Builds tried, int builds) {
        Builds ready = ready_builds(board);
        for (; const Builds forced = forced_build(board, ready, plans); ++builds) {
            if ((forced & tried) != 0) return;
            layout_.build(board, pile_of(forced), goal_of(forced));
            tried &= ~builds_from(pile_of(forced));
            ready = ready_builds(board);
        }
        if (!is_new(board)) return;
        stopped_ |= !take_(board, plans, covered_, pile_, builds);
        if (layout_.holds_turned_card()) return;
        for_each_build(board, ready & ~tried, plans, [&](Board& next, Chosen kept, Builds build) {
            follow_up(next, kept, tried & ~builds_from(pile_of(build)), builds + 1);
            if (skips_tried_) tried |= build;
        });
    }

    Layout& layout_;
    Judge& judge_;
    std::vector<Fingerprint>& seen_;
    std::uint64_t maybe_seen_ = 0;  ///< A bit for each of those, by its key.
    bool skips_tried_;
    Take take_;
    bool stopped_ = false;
    Rank rank_ = no_rank;
    int pile_ = 0;
    CardId covered_ = 0;
};

}  // namespace patience::four_kings::odds
