#include "games/four_kings/odds/layers.hpp"

#include <algorithm>

namespace patience::four_kings::odds {

namespace {

/// For each hole, some of 64 plans.
using ByHole = std::array<PlanBits, largest_searched_residue>;

/// One word of a plan set.
class Layering {
public:
    Layering(const Layout& layout, const Board& board, PlanSet& plans, int word)
        : layout_(layout), board_(board), plans_(plans), word_(word), holes_(plans.hole_count()) {}

    bool succeeds() {
        std::fill_n(remaining_.begin(), holes_, ~PlanBits{0});
        PlanBits hopeful = (word_ + 1 == plans_.words() ? plans_.last_word() : ~PlanBits{0}) & with_idle_piles(1);
        if (hopeful == 0) return false;
        find_holes_that_wait();
        for (int layer = 1; hopeful != 0; ++layer) {
            PlanBits unfinished = 0;
            peel();
            for (int hole = 0; hole < holes_; ++hole) unfinished |= remaining_[hole];
            if ((hopeful & ~unfinished) != 0) return true;
            hopeful &= with_idle_piles(layer + 1);
        }
        return false;
    }

private:
    const PlanBits* row(CardId card) { return plans_.precedence(card) + word_; }
    PlanBits at(const PlanBits* row, int hole) const { return row[hole * plans_.words()]; }

    /// The plans in which at least `count` piles' tops precede no remaining hole.
    PlanBits with_idle_piles(int count) {
        if (count > layout_.pile_count()) return 0;
        std::array<PlanBits, most_work_piles + 1> at_least;
        at_least[0] = ~PlanBits{0};
        std::fill_n(at_least.begin() + 1, count, 0);
        for (int pile = 0; pile < layout_.pile_count(); ++pile) {
            PlanBits busy = 0;
            if (!is_floor(board_.top[pile])) {
                const PlanBits* top = row(board_.top[pile]);
                for (int hole = 0; hole < holes_; ++hole) busy |= at(top, hole) & remaining_[hole];
            }
            for (int idle = count; idle > 0; --idle) at_least[idle] |= at_least[idle - 1] & ~busy;
        }
        return at_least[count];
    }

    void find_holes_that_wait() {
        std::fill_n(remaining_.begin(), holes_, 0);
        const auto add_successors = [&](const PlanBits* card, int except) {
            for (int hole = 0; hole < holes_; ++hole) remaining_[hole] |= hole == except ? 0 : at(card, hole);
        };
        for (int pile = 0; pile < layout_.pile_count(); ++pile) {
            if (!is_floor(board_.top[pile])) add_successors(row(board_.top[pile]), -1);
        }
        int hole = 0;
        for (std::uint64_t rest = plans_.holes(); rest != 0; rest &= rest - 1, ++hole) {
            const auto card = static_cast<CardId>(std::countr_zero(rest));
            ranks_[hole] = layout_.rank(card);
            rows_[hole] = row(card);
            add_successors(rows_[hole], hole);
        }
    }

    void peel() {
        ByHole kept;
        for (int hole = 0; hole < holes_; ++hole) {
            PlanBits followed = 0;
            for (int other = 0; other < holes_; ++other) {
                followed |= ranks_[other] == ranks_[hole] ? 0 : at(rows_[hole], other) & remaining_[other];
            }
            kept[hole] = remaining_[hole] & followed;
        }
        std::copy_n(kept.begin(), holes_, remaining_.begin());
    }

    const Layout& layout_;
    const Board& board_;
    PlanSet& plans_;
    int word_;
    int holes_;
    ByHole remaining_;
    std::array<Rank, largest_searched_residue> ranks_;
    std::array<const PlanBits*, largest_searched_residue> rows_;
};

}  // namespace

bool wins_in_layers(const Layout& layout, const Board& board, PlanSet& plans) {
    bool is_stipulated = false;
    board.residue.for_each([&](Rank rank, int) { is_stipulated |= layout.has_stipulated_pile(rank); });
    if (is_stipulated) return false;
    for (int word = 0; word < plans.words(); ++word) {
        if (Layering(layout, board, plans, word).succeeds()) return true;
    }
    return false;
}

}  // namespace patience::four_kings::odds
