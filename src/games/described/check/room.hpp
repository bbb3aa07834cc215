#pragma once

#include <vector>

#include "games/described/check/deck.hpp"

namespace patience::described::check {

/// Cards of one *kind* have the same parents: the red Eights, if colours alternate. Loose cards *have room* if each is
/// off, or has a parent to itself, a space or a cell. So it is enough to count each kind and its parents.
class Room {
public:
    struct Question {
        Cards loose;
        Cards tops;        ///< The fixed cards that can be built on.
        Cards bare;        ///< Those that are to hold no card.
        Cards may_be_off;  ///< Unless heights are free, just these are off.
        int spaces;
        Cards hand;
        Cards need_no_room;
    };

    Room(const Deck& deck, bool heights_are_free) : deck_(deck), heights_are_free_(heights_are_free) {
        const Spaces spaces = deck.rules.spaces;
        const bool kings_are_last = deck.kings == all_at(deck.rules.ranks - 1);
        for_spaces_ = spaces == Spaces::none ? 0 : spaces == Spaces::kings && kings_are_last ? deck.kings : deck.all;
    }

    /// The cards that a space takes, or more.
    Cards for_spaces() const { return for_spaces_; }

    /// Sets of cards to bring from the hand. Every set that gives room holds one of them.
    const std::vector<Cards>& ways(const Question& question) {
        question_ = question;
        ways_.clear();
        // Beside a space that takes any card, a cell counts as another, which only helps.
        const int cells_as_spaces = for_spaces_ == deck_.all && question.spaces > 0 ? deck_.rules.cells : 0;
        extend({0, question.may_be_off, 0, 0, question.spaces + cells_as_spaces, deck_.rules.cells - cells_as_spaces});
        return ways_;
    }

private:
    struct Attempt {
        Cards brought;
        Cards may_be_off;
        Cards in_spaces;
        Cards in_cells;
        int spaces;  ///< Still free, as are these.
        int cells;
    };

    /// As many cards of each kind, but its first ones.
    Cards counted(Cards cards) const {
        const auto sorted = [](Cards set, Cards firsts, int gap) {
            const Cards falling = set >> gap & ~set & firsts;
            return set ^ falling ^ falling << gap;
        };
        if (deck_.rules.build_by == Suiting::same_suit) return cards;
        cards = sorted(cards, 0x5555555555555, 1);
        if (deck_.rules.build_by != Suiting::any_suit) return cards;
        return sorted(sorted(cards, 0x3333333333333, 2), 0x2222222222222, 1);
    }

    /// If some arrangement that has room agrees with the attempt, it agrees with one of those tried next. For where a
    /// kind lacks a parent, it must have a card of that kind elsewhere, or one more parent standing.
    void extend(const Attempt& attempt) {
        for (const Cards way : ways_) {
            if ((way & ~attempt.brought) == 0) return;
        }
        const Cards loose = question_.loose | attempt.brought;
        const Cards off = heights_are_free_ ? deck_.unbroken(loose & attempt.may_be_off) : question_.may_be_off;
        const Cards standing = loose & ~off & ~attempt.in_cells;
        const Cards needing = standing & ~attempt.in_spaces & ~question_.need_no_room;
        const Cards lacking =
            counted(needing) & ~(counted((standing | question_.tops) & ~question_.bare) >> suit_count);
        if ((lacking & ~for_spaces_) == 0 && std::popcount(lacking) <= attempt.spaces) {
            std::erase_if(ways_, [&](Cards way) { return (attempt.brought & ~way) == 0; });
            return ways_.push_back(attempt.brought);
        }
        const auto extend_by = [&](const auto& change) {
            Attempt next = attempt;
            change(next);
            extend(next);
        };
        const int first = std::countr_zero(lacking);
        const Cards parents = deck_.parents[first] & ~question_.bare;
        const Cards kind = deck_.parents[first] == 0 ? all_at(level_of(first))
                                                     : deck_.children[std::countr_zero(deck_.parents[first])];
        const Cards unused = question_.hand & ~loose;
        if (attempt.spaces > 0 && holds(for_spaces_, first))
            extend_by([&](Attempt& next) { --next.spaces, next.in_spaces |= kind & needing & -(kind & needing); });
        for (const int card : each_of(attempt.cells > 0 ? kind & needing : 0))
            extend_by([&](Attempt& next) { --next.cells, next.in_cells |= only(card); });
        for (const int card : each_of(parents & (unused | (heights_are_free_ ? off : 0))))
            extend_by([&](Attempt& next) {
                next.brought |= only(card) & unused, next.may_be_off &= ~deck_.from_here_up(card);
            });
        if (!heights_are_free_ || unused == 0) return;
        for (const int card : each_of(kind & needing & deck_.unbroken((loose | unused) & attempt.may_be_off)))
            extend_by([&](Attempt& next) { next.brought |= unused & deck_.suit_of[card] & ~deck_.from_here_up(card); });
    }

    const Deck& deck_;

    bool heights_are_free_;
    Cards for_spaces_;
    Question question_{};
    std::vector<Cards> ways_;
};

}  // namespace patience::described::check
