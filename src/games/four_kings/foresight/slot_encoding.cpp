// A slot is a place on a goal, such as G2's fifth card. A win is a card for each slot, a pile for each card, and one
// order in time for the filling of the slots and the arrival of the cards, in which no card is covered when its slot
// is filled. Ordering slots rather than cards makes most of that order known in advance, and lets a learnt clause
// hold whichever copy of a rank fills a slot.

#include "games/four_kings/foresight/slot_encoding.hpp"

#include <algorithm>

#include "games/four_kings/sat/formula.hpp"

namespace patience::four_kings {
namespace {

class SlotEncoding {
public:
    explicit SlotEncoding(const Puzzle& puzzle) : puzzle_(puzzle), size_(puzzle.size()) {
        for (const Goal goal : all_goals) {
            for (int height = puzzle.heights[index_of(goal)]; height < rank_count; ++height) {
                slots_.push_back({goal, rank_wanted(goal, height)});
            }
        }
        order_slots();
        make_time_variables();
        match_cards();
        choose_piles();
        for (int slot = 0; slot < size_; ++slot) {
            relate_to_cards(slot);
            keep_uncovered(slot);
        }
    }

    Answer solve(Budget& budget) {
        const Verdict verdict = formula_.solve(budget);
        if (verdict != Verdict::won) return {verdict};
        const auto is_true = [&](Literal literal) { return formula_.is_true(literal); };
        const auto first_true = [&](const auto& row) { return std::ranges::find_if(row, is_true) - row.begin(); };
        Solution solution(size_);
        for (int slot = 0; slot < size_; ++slot) {
            const auto card = static_cast<std::uint8_t>(first_true(fills_[slot]));
            const auto later_slots = std::ranges::count_if(precedes_[slot], is_true);
            solution[size_ - 1 - later_slots] = {card, pile_at(static_cast<int>(first_true(card_on_[card]))),
                                                 slots_[slot].goal};
        }
        return {verdict, solution};
    }

private:
    struct Slot {
        Goal goal;
        Rank rank;
    };
    using Table = std::vector<std::vector<Literal>>;

    Table square() const { return {static_cast<std::size_t>(size_), std::vector<Literal>(size_, Formula::no)}; }
    bool has_slot_below(int slot) const { return slot > 0 && slots_[slot - 1].goal == slots_[slot].goal; }

    void order_slots() {
        for (int first = 0; first < size_; ++first) {
            for (int second = first + 1; second < size_; ++second) {
                precedes_[first][second] =
                    slots_[first].goal == slots_[second].goal ? Formula::yes : formula_.variable();
                precedes_[second][first] = -precedes_[first][second];
            }
        }
        // With each goal in order, a cycle would have to pass through three goals.
        for (int a = 0; a < size_; ++a) {
            for (int b = 0; b < size_; ++b) {
                if (slots_[a].goal == slots_[b].goal) continue;
                if (has_slot_below(a)) formula_.require_any({-precedes_[a][b], precedes_[a - 1][b]});
                for (int c = b + 1; c < size_ && a < b; ++c) {
                    if (slots_[c].goal == slots_[b].goal) continue;
                    formula_.require_any({precedes_[b][a], precedes_[c][b], precedes_[a][c]});
                    formula_.require_any({precedes_[a][b], precedes_[b][c], precedes_[c][a]});
                }
            }
        }
    }

    void make_time_variables() {
        for (int slot = 0; slot < size_; ++slot) {
            for (int card = 0; card < size_; ++card) {
                before_leaving_[slot][card] = formula_.variable();
                if (card >= puzzle_.on_table) before_arriving_[slot][card] = formula_.variable();
            }
        }
    }

    void match_cards() {
        Table slots_of = square();
        for (int slot = 0; slot < size_; ++slot) {
            for (int card = 0; card < size_; ++card) {
                const Puzzle::Entry& entry = puzzle_.cards[card];
                if (entry.rank != slots_[slot].rank || !holds(entry.goals, index_of(slots_[slot].goal))) continue;
                slots_of[card][slot] = fills_[slot][card] = formula_.variable();
            }
            formula_.require_one(fills_[slot]);
        }
        for (const auto& slots : slots_of) formula_.require_one(slots);
    }

    std::vector<Literal> pile_variables(PileSet allowed) {
        std::vector<Literal> piles(puzzle_.pile_count, Formula::no);
        for (int pile = 0; pile < puzzle_.pile_count; ++pile) {
            if (holds(allowed, pile)) piles[pile] = formula_.variable();
        }
        if (puzzle_.pile_count == 2 && allowed == 0b11) piles[1] = -piles[0];
        return piles;
    }

    void choose_piles() {
        // Interchangeable piles can be named in the order in which the Kings first use them.
        const bool may_rename = puzzle_.has_interchangeable_piles();
        int kings = 0;
        for (const Puzzle::Entry& card : puzzle_.cards) {
            const bool is_limited = may_rename && card.rank == Rank::king;
            card_on_.push_back(pile_variables(is_limited ? card.piles & ((1 << ++kings) - 1) : card.piles));
            formula_.require_any(card_on_.back());
        }
    }

    void relate_to_cards(int slot) {
        for (int card = 0; card < size_; ++card) {
            const Literal leaving = before_leaving_[slot][card];
            const Literal arriving = before_arriving_[slot][card];
            for (int other = 0; other < size_; ++other) {
                formula_.require_any({-fills_[other][card], -precedes_[slot][other], leaving});
                formula_.require_any({-fills_[other][card], precedes_[slot][other], -leaving});
            }
            if (has_slot_below(slot)) {
                formula_.require_any({-leaving, before_leaving_[slot - 1][card]});
                formula_.require_any({-arriving, before_arriving_[slot - 1][card]});
            }
            if (card < puzzle_.on_table) continue;
            // A card is turned as late as possible, which never hurts: just before it leaves or the next one arrives.
            const Literal arriving_next = card + 1 < size_ ? before_arriving_[slot][card + 1] : Formula::yes;
            formula_.require_any({-arriving, leaving});
            formula_.require_any({-arriving, arriving_next});
            formula_.require_any({arriving, -leaving, -arriving_next});
        }
    }

    /// A card that arrives after the slot's own, and is still there when the slot is filled, is on another pile.
    void keep_uncovered(int slot) {
        const std::vector<Literal> slot_on = pile_variables((1 << puzzle_.pile_count) - 1);
        Literal has_arrived = Formula::no;
        auto copies_to_come = std::ranges::count_if(fills_[slot], [](Literal fill) { return fill != Formula::no; });
        for (int card = 0; card < size_; ++card) {
            const Literal fills = fills_[slot][card];
            formula_.require_any({-before_arriving_[slot][card], has_arrived});
            for (int pile = 0; pile < puzzle_.pile_count; ++pile) {
                formula_.require_any({-has_arrived, before_arriving_[slot][card], -before_leaving_[slot][card],
                                      -slot_on[pile], -card_on_[card][pile]});
                formula_.require_any({-fills, -card_on_[card][pile], slot_on[pile]});
            }
            if (fills == Formula::no) continue;
            const Literal has_now = --copies_to_come == 0 ? Formula::yes : formula_.variable();
            formula_.require_any({-has_arrived, has_now});
            formula_.require_any({-fills, has_now});
            formula_.require_any({-has_now, has_arrived, fills});
            formula_.require_any({-has_arrived, -fills});
            has_arrived = has_now;
        }
    }

    const Puzzle& puzzle_;
    int size_;
    Formula formula_;
    std::vector<Slot> slots_;
    Table precedes_ = square();         ///< By slot and slot.
    Table fills_ = square();            ///< By slot and card.
    Table before_leaving_ = square();   ///< The slot is filled before the card goes to its goal.
    Table before_arriving_ = square();  ///< The slot is filled before the card is turned.
    Table card_on_;                     ///< By card and pile.
};

}  // namespace

Answer solve_by_slots(const Puzzle& puzzle, Budget& budget) {
    return SlotEncoding(puzzle).solve(budget);
}

}  // namespace patience::four_kings
