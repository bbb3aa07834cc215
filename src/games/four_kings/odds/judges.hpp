#pragma once

// A judge knows which plans can still win while a turned card is being dealt with. All here give the same answers.

#include <utility>
#include <vector>

#include "games/four_kings/odds/plan_set.hpp"

namespace patience::four_kings::odds {

/// Where a selection of plans starts in a `SelectionStack`.
using Selection = std::uint32_t;

class SelectionStack {
public:
    Selection push(int words) {
        if (size_ + words > bits_.size()) bits_.resize(2 * std::size_t{size_ + words});
        return std::exchange(size_, size_ + words);
    }
    Selection size() const { return size_; }
    void truncate(Selection size) { size_ = size; }
    PlanBits* operator[](Selection selection) { return bits_.data() + selection; }

private:
    std::vector<PlanBits> bits_;
    Selection size_ = 0;
};

/// The plans in which a card is not for `goal`, given the two bits of its goal in each.
constexpr PlanBits elsewhere(PlanBits low, PlanBits high, int goal) {
    return (low ^ -static_cast<PlanBits>(goal & 1)) | (high ^ -static_cast<PlanBits>(goal >> 1));
}

/// Judges by a set of all the plans, in a few operations for each word of them.
class PlanJudge {
public:
    using Chosen = Selection;

    PlanJudge(PlanSet& plans, SelectionStack& stack, Arrival arrival)
        : plans_(plans), stack_(stack), words_(plans.words()), arrival_(arrival) {}

    /// Every plan, with the turned card as each of its copies.
    Selection every() {
        const Selection all = stack_.push(arrival_.copies * words_);
        PlanBits* to = stack_[all];
        for (int copy = 0; copy < arrival_.copies; ++copy) {
            for (int word = 1; word < words_; ++word) *to++ = ~PlanBits{0};
            *to++ = plans_.last_word();
        }
        return all;
    }

    /// For `PlanSet::derive`.
    static Selection keep(Selection chosen) { return chosen; }

    /// Narrows `chosen` to the plans that survive covering a card; false if there is none.
    bool cover(const Board& /*board*/, int /*pile*/, CardId covered, Selection& chosen) {
        if (is_floor(covered)) return true;
        const PlanBits* blocked = plans_.precedes(covered, arrival_.first_copy);
        const Selection kept = stack_.push(arrival_.copies * words_);
        const PlanBits* from = stack_[std::exchange(chosen, kept)];
        PlanBits* to = stack_[kept];
        PlanBits any = 0;
        for (int word = 0; word < arrival_.copies * words_; ++word) any |= to[word] = from[word] & ~blocked[word];
        return any != 0;
    }

    /// Narrows `chosen` to the plans that build the pile's top card on `goal`; false if there is none.
    bool build(const Board& board, int pile, int goal, Selection& chosen) {
        const Selection kept = stack_.push(arrival_.copies * words_);
        const PlanBits* from = stack_[std::exchange(chosen, kept)];
        PlanBits* to = stack_[kept];
        PlanBits any = 0;
        for (int copy = 0; copy < arrival_.copies; ++copy, from += words_, to += words_) {
            const PlanBits* goals = plans_.goal_of(arrival_.hole_for(board.top[pile], copy));
            for (int word = 0; word < words_; ++word)
                any |= to[word] = from[word] & ~elsewhere(goals[word], goals[words_ + word], goal);
        }
        return any != 0;
    }

    /// Whether every plan builds the pile's top card on `goal`.
    bool is_forced(const Board& board, int pile, int goal, Selection chosen) {
        const PlanBits* from = stack_[chosen];
        for (int copy = 0; copy < arrival_.copies; ++copy, from += words_) {
            const PlanBits* goals = plans_.goal_of(arrival_.hole_for(board.top[pile], copy));
            for (int word = 0; word < words_; ++word) {
                if ((from[word] & elsewhere(goals[word], goals[words_ + word], goal)) != 0) return false;
            }
        }
        return true;
    }

    /// Whether the card comes before no hole in any plan. The turned card still counts as one, which errs towards no.
    bool can_wait(CardId card, Selection chosen) {
        if (card == arrival_.card()) return false;
        const PlanBits* row = plans_.precedence(card);
        for (int hole = 0; hole < plans_.hole_count(); ++hole, row += words_) {
            const PlanBits* from = stack_[chosen];
            for (int copy = 0; copy < arrival_.copies; ++copy, from += words_) {
                for (int word = 0; word < words_; ++word) {
                    if ((from[word] & row[word]) != 0) return false;
                }
            }
        }
        return true;
    }

    /// Whether, once the turned card has covered `covered`, some plan lets a card of the given rank cover `top`.
    /// It answers as the derived set would, without deriving it.
    bool can_cover_next(CardId top, Arrival next, CardId covered, Selection chosen) {
        if (is_floor(top)) return true;
        const PlanBits* from = stack_[chosen];
        for (int copy = 0; copy < arrival_.copies; ++copy, from += words_) {
            const PlanBits* row = plans_.precedence(arrival_.hole_for(top, copy));
            const PlanBits* through = is_floor(covered) ? row : plans_.precedence(covered);
            const PlanBits* before_turned = row + plans_.column_of(arrival_.first_copy + copy) * words_;
            for (int hole = next.first_copy; hole <= next.card(); ++hole) {
                const int column = plans_.column_of(arrival_.hole_for(hole, copy)) * words_;
                for (int word = 0; word < words_; ++word) {
                    const PlanBits blocked = row[column + word] | (before_turned[word] & through[column + word]);
                    if ((from[word] & ~blocked) != 0) return true;
                }
            }
        }
        return false;
    }

private:
    PlanSet& plans_;
    SelectionStack& stack_;
    int words_;
    Arrival arrival_;
};

/// As `PlanJudge`, for the usual case in which the plans for all the copies fit side by side in one word.
class WordJudge {
public:
    using Chosen = PlanBits;

    static bool suits(const PlanSet& plans, Arrival arrival) { return plans.size() * arrival.copies <= 64; }

    WordJudge(PlanSet& plans, SelectionStack& stack, Arrival arrival)
        : plans_(plans), stack_(stack), size_(plans.size()), arrival_(arrival) {
        for (int copy = 0; copy < arrival.copies; ++copy) {
            const PlanBits* goals = plans.goal_of(arrival.first_copy + copy);
            each_copy_ |= PlanBits{1} << copy * size_;
            turned_low_ |= goals[0] << copy * size_;
            turned_high_ |= goals[1] << copy * size_;
        }
    }

    PlanBits every() const { return plans_.last_word() * each_copy_; }

    Selection keep(PlanBits chosen) {
        const Selection kept = stack_.push(arrival_.copies);
        for (int copy = 0; copy < arrival_.copies; ++copy)
            stack_[kept][copy] = chosen >> copy * size_ & plans_.last_word();
        return kept;
    }

    bool cover(const Board& /*board*/, int /*pile*/, CardId covered, PlanBits& chosen) {
        if (is_floor(covered)) return true;
        const PlanBits* blocked = plans_.precedes(covered, arrival_.first_copy);
        for (int copy = 0; copy < arrival_.copies; ++copy) chosen &= ~(blocked[copy] << copy * size_);
        return chosen != 0;
    }

    bool build(const Board& board, int pile, int goal, PlanBits& chosen) {
        return (chosen &= ~not_for(board.top[pile], goal)) != 0;
    }

    bool is_forced(const Board& board, int pile, int goal, PlanBits chosen) {
        return (chosen & not_for(board.top[pile], goal)) == 0;
    }

    bool can_wait(CardId card, PlanBits chosen) {
        if (card == arrival_.card()) return false;
        const PlanBits* row = plans_.precedence(card);
        PlanBits before_a_hole = 0;
        for (int hole = 0; hole < plans_.hole_count(); ++hole) before_a_hole |= row[hole];
        return (chosen & before_a_hole * each_copy_) == 0;
    }

    bool can_cover_next(CardId top, Arrival next, CardId covered, PlanBits chosen) {
        if (is_floor(top)) return true;
        PlanBits unblocked = 0;
        for (int copy = 0; copy < arrival_.copies; ++copy) {
            const PlanBits* row = plans_.precedence(arrival_.hole_for(top, copy));
            const PlanBits* through = is_floor(covered) ? row : plans_.precedence(covered);
            const PlanBits before_turned = row[plans_.column_of(arrival_.first_copy + copy)];
            PlanBits blocked = plans_.last_word();
            for (int hole = next.first_copy; hole <= next.card(); ++hole) {
                const int column = plans_.column_of(arrival_.hole_for(hole, copy));
                blocked &= row[column] | (before_turned & through[column]);
            }
            unblocked |= (plans_.last_word() ^ blocked) << copy * size_;
        }
        return (chosen & unblocked) != 0;
    }

private:
    PlanBits not_for(CardId card, int goal) {
        if (card == arrival_.card()) return elsewhere(turned_low_, turned_high_, goal);
        const PlanBits* goals = plans_.goal_of(card);
        return elsewhere(goals[0] * each_copy_, goals[1] * each_copy_, goal);
    }

    PlanSet& plans_;
    SelectionStack& stack_;
    int size_;
    Arrival arrival_;
    PlanBits each_copy_ = 0;  ///< Multiplying by it repeats a row for each copy.
    PlanBits turned_low_ = 0;
    PlanBits turned_high_ = 0;
};

/// Judges by searching the open-hand game: slower, but it does not mind how many plans there are.
class SearchJudge {
public:
    using Chosen = Selection;

    SearchJudge(Layout& layout, OpenHand& open_hand, Rank turned = no_rank)
        : layout_(layout), open_hand_(open_hand), turned_(turned) {}

    static Selection every() { return 0; }
    static Selection keep(Selection chosen) { return chosen; }
    bool cover(Board board, int pile, CardId /*covered*/, Selection& /*chosen*/) {
        layout_.cover(board, turned_, pile);
        return is_alive(board);
    }
    bool build(Board board, int pile, int goal, Selection& /*chosen*/) {
        layout_.build(board, pile, goal);
        return is_alive(board);
    }
    bool is_forced(const Board& board, int pile, int goal, Selection /*chosen*/) {
        return !layout_.with_goal_barred(board, pile, goal, [&](const Board& barred) { return is_alive(barred); });
    }
    static bool can_wait(CardId /*card*/, Selection /*chosen*/) { return false; }

private:
    bool is_alive(const Board& board) { return open_hand_.is_alive(layout_, board); }

    Layout& layout_;
    OpenHand& open_hand_;
    Rank turned_;
};

}  // namespace patience::four_kings::odds
