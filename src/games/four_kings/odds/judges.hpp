#pragma once

// A judge knows which plans can still win while a turned card is being dealt with. The two here give the same answers.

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

/// Judges by a set of all the plans, in a few word operations. If `one_word`, the set must have at most 64 plans.
template <bool one_word>
class PlanJudge {
public:
    PlanJudge(PlanSet& plans, SelectionStack& stack) : plans_(plans), stack_(stack), words_(plans.words()) {}

    /// Every plan, with the turned card as each of its copies.
    Selection begin(Arrival arrival) {
        arrival_ = arrival;
        const Selection all = stack_.push(arrival.copies * words());
        PlanBits* to = stack_[all];
        for (int copy = 0; copy < arrival.copies; ++copy) {
            for (int word = 1; word < words(); ++word) *to++ = ~PlanBits{0};
            *to++ = plans_.last_word();
        }
        return all;
    }

    /// Narrows `chosen` to the plans that survive covering a card; false if there is none.
    bool cover(const Board& /*board*/, int /*pile*/, CardId covered, Selection& chosen) {
        if (is_floor(covered)) return true;
        const PlanBits* blocked = plans_.precedes(covered, arrival_.first_copy);
        const Selection kept = stack_.push(arrival_.copies * words());
        const PlanBits* from = stack_[std::exchange(chosen, kept)];
        PlanBits* to = stack_[kept];
        PlanBits any = 0;
        for (int word = 0; word < arrival_.copies * words(); ++word) any |= to[word] = from[word] & ~blocked[word];
        return any != 0;
    }

    /// Narrows `chosen` to the plans that build the pile's top card on `goal`; false if there is none.
    bool build(const Board& board, int pile, int goal, Selection& chosen) {
        const Selection kept = stack_.push(arrival_.copies * words());
        const PlanBits* from = stack_[std::exchange(chosen, kept)];
        PlanBits* to = stack_[kept];
        PlanBits any = 0;
        for (int copy = 0; copy < arrival_.copies; ++copy, from += words(), to += words()) {
            const PlanBits* goals = plans_.goal_of(arrival_.hole_for(board.top[pile], copy));
            for (int word = 0; word < words(); ++word) any |= to[word] = from[word] & ~elsewhere(goals + word, goal);
        }
        return any != 0;
    }

    /// Whether every plan builds the pile's top card on `goal`.
    bool is_forced(const Board& board, int pile, int goal, Selection chosen) {
        const PlanBits* from = stack_[chosen];
        for (int copy = 0; copy < arrival_.copies; ++copy, from += words()) {
            const PlanBits* goals = plans_.goal_of(arrival_.hole_for(board.top[pile], copy));
            for (int word = 0; word < words(); ++word) {
                if ((from[word] & elsewhere(goals + word, goal)) != 0) return false;
            }
        }
        return true;
    }

    /// Whether the card comes before no hole in any plan. The turned card still counts as one, which errs towards no.
    bool can_wait(CardId card, Selection chosen) {
        if (card == arrival_.card()) return false;
        const PlanBits* row = plans_.precedence(card);
        for (int hole = 0; hole < plans_.hole_count(); ++hole, row += words()) {
            const PlanBits* from = stack_[chosen];
            for (int copy = 0; copy < arrival_.copies; ++copy, from += words()) {
                for (int word = 0; word < words(); ++word) {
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
        for (int copy = 0; copy < arrival_.copies; ++copy, from += words()) {
            const PlanBits* row = plans_.precedence(arrival_.hole_for(top, copy));
            const PlanBits* through = is_floor(covered) ? row : plans_.precedence(covered);
            const PlanBits* before_turned = row + plans_.column_of(arrival_.first_copy + copy) * words();
            for (int hole = next.first_copy; hole <= next.card(); ++hole) {
                const int column = plans_.column_of(arrival_.hole_for(hole, copy)) * words();
                for (int word = 0; word < words(); ++word) {
                    const PlanBits blocked = row[column + word] | (before_turned[word] & through[column + word]);
                    if ((from[word] & ~blocked) != 0) return true;
                }
            }
        }
        return false;
    }

private:
    int words() const { return one_word ? 1 : words_; }

    /// The plans in which a card is not for `goal`.
    PlanBits elsewhere(const PlanBits* goals, int goal) const {
        return (goals[0] ^ -static_cast<PlanBits>(goal & 1)) | (goals[words()] ^ -static_cast<PlanBits>(goal >> 1));
    }

    PlanSet& plans_;
    SelectionStack& stack_;
    int words_;
    Arrival arrival_{};
};

/// Judges by searching the open-hand game: slower, but it does not mind how many plans there are.
class SearchJudge {
public:
    SearchJudge(Layout& layout, OpenHand& open_hand) : layout_(layout), open_hand_(open_hand) {}

    Selection begin(Arrival arrival) {
        turned_ = layout_.rank(arrival.first_copy);
        return 0;
    }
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
    Rank turned_ = no_rank;
};

}  // namespace patience::four_kings::odds
