#pragma once

#include <vector>

#include "games/described/engines/runs/kinds.hpp"

namespace patience::described::runs {

/// Finds whether the cards that have left their dealt places can all stand somewhere, and which cards from the hand
/// that takes. A card needs a parent of its own, a space or a cell, unless it is off.
class Room {
public:
    struct Question {
        Cards moved;
        Cards tops;        ///< Dealt cards that can be built on.
        Cards bare;        ///< Those that may hold no card.
        Cards may_be_off;  ///< Of the moved cards and the hand.
        Cards hand;        ///< Cards that can be brought down, and are moved cards from then on.
        int spaces;
        /// Whether any fewer cards may be off, and cards of the hand may go off to let others follow.
        bool heights_are_free;
        Cards need_no_room = 0;
        /// In an easier game: if the ways are too many to list, the move needs none. Later moves then bring the cards.
        bool may_put_off_bringing = false;
    };

    explicit Room(const Rules& rules)
        : kinds_(rules.build_by),
          last_level_(lowest_cards << rules.ranks),
          has_spaces_(rules.spaces != Spaces::none && (rules.spaces != Spaces::kings || rules.ranks == rank_count)),
          spaces_take_any_(rules.spaces != Spaces::none && rules.spaces != Spaces::kings),
          cells_(rules.cells) {}

    const Kinds& kinds() const { return kinds_; }

    Cards space_takers() const { return spaces_take_any_ ? all_cards : has_spaces_ ? last_level_ >> 1 : 0; }
    /// Whether a pile's buried card could have been put there.
    bool fills_spaces(int card) const { return (space_takers() & only(card)) != 0; }

    /// The sets of cards from the hand that give room, leaving out any that holds another. They stay good until the
    /// next call.
    [[gnu::always_inline]] const std::vector<Cards>& ways(const Question& question) {
        question_ = question;
        question_.spaces = has_spaces_ ? question.spaces : 0;
        any_card_has_space_ = spaces_take_any_ && question.spaces > 0;
        // Beside a space, cells count as spaces too, which only helps the player.
        question_.spaces += any_card_has_space_ ? cells_ : 0;
        ways_.clear();
        steps_left_ = question.may_put_off_bringing ? most_steps : ~0U;
        mend(0, question.may_be_off, 0);
        if (steps_left_ == 0) ways_.assign(1, 0);
        return ways_;
    }

private:
    static constexpr unsigned most_steps = 200;

    /// Each way to have room mends the lowest lack of parents that no space can make up for, and there are only these:
    /// a parent is not off after all, or comes from the hand; or a child goes off, or into a cell.
    void mend(Cards brought, Cards may_be_off, Cards in_cells) {
        if (steps_left_ == 0) return;
        --steps_left_;
        for (const Cards way : ways_) {
            if ((way & ~brought) == 0) return;
        }
        const Cards moved = question_.moved | brought;
        const Cards off = unbroken(moved) & may_be_off;
        const Cards standing = moved & ~off & ~in_cells;
        Cards lacks = kinds_.tally_of(standing & ~question_.need_no_room) << 1 &
                      ~kinds_.tally_of((standing | question_.tops) & ~question_.bare);
        if (std::popcount(lacks) <= question_.spaces && (any_card_has_space_ || (lacks & ~last_level_) == 0)) {
            std::erase_if(ways_, [&](Cards way) { return (brought & ~way) == 0; });
            return ways_.push_back(brought);
        }
        const Cards unused = question_.hand & ~moved;
        for (int in_spaces = 0; lacks != 0 && in_spaces <= (any_card_has_space_ ? question_.spaces : 0);) {
            const Cards levels = lacks | lacks >> lane | lacks >> 2 * lane | lacks >> 3 * lane;
            Cards lack = lacks & lowest_cards << std::countr_zero(levels);
            if (!any_card_has_space_ && (lack & last_level_) == 0) lack &= -lack;
            const Cards parents = kinds_.cards_of(lack) & ~question_.bare;
            const Cards children = kinds_.cards_of(lack >> 1) & standing;
            if (question_.heights_are_free) {
                for_each_in(parents & off,
                            [&](int card) { mend(brought, may_be_off & ~from_here_up(card), in_cells); });
                for_each_in(children & unbroken(moved | unused) & may_be_off, [&](int card) {
                    mend(brought | (unused & suit_of(card) & ~from_here_up(card)), may_be_off, in_cells);
                });
            }
            for_each_in(parents & unused,
                        [&](int card) { mend(brought | only(card), may_be_off & ~from_here_up(card), in_cells); });
            if (!any_card_has_space_ && std::popcount(in_cells) < cells_)
                for_each_in(children, [&](int card) { mend(brought, may_be_off, in_cells | only(card)); });
            // To bring a card only for it to take a space is no better than to leave it.
            if ((children & brought) != 0) return;
            in_spaces += std::popcount(lack);
            lacks ^= lack;
        }
    }

    Kinds kinds_;
    Cards last_level_;  ///< Where a tally has the parents of the last rank.
    bool has_spaces_;
    bool spaces_take_any_;
    int cells_;
    Question question_{};
    bool any_card_has_space_ = false;
    unsigned steps_left_ = 0;
    std::vector<Cards> ways_;
};

}  // namespace patience::described::runs
