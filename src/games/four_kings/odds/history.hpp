#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "games/four_kings/odds/table.hpp"

namespace patience::four_kings::odds {

/// What happened in earlier positions with the same residue. It orders the search, and never changes a value.
/// It uses whole numbers, so that node counts are the same on every machine.
class History {
public:
    /// A moving average of a share, in which `whole` stands for 1.
    using Share = std::uint16_t;

    struct Entry {
        std::array<Share, rank_count + 1> lost{};                      ///< By next card.
        std::array<std::array<Share, 4>, rank_count + 1> best_pile{};  ///< By next card and pile, modulo 4.
    };

    explicit History(std::uint64_t memory)
        : entries_(std::bit_floor(std::clamp<std::uint64_t>(memory / sizeof(Entry), 1, most_entries))) {}

    Entry& entry(RankCounts residue) { return entries_[residue.hash() & (entries_.size() - 1)]; }

    /// The cards that lose most come first, since they may settle a position by themselves.
    int danger(const Entry& past, Rank next) const {
        return weight_of_same_residue * past.lost[value_of(next)] + lost_[value_of(next)];
    }

    int promise(const Entry& past, Rank turned, int pile, Rank covered, int builds) const {
        return past.best_pile[value_of(turned)][pile % 4] + best_cover_[value_of(turned)][value_of(covered)] +
               builds * whole / builds_worth_a_whole;
    }

    void note_loss(Entry& past, Rank next, LossRange loss, std::uint64_t orderings) {
        // Any loss at all counts for something: where nearly every ordering wins, it is all there is to go by.
        const int scale = std::max(0, static_cast<int>(std::bit_width(orderings)) - 32);
        const int share = loss.least == 0 ? 0
                                          : static_cast<int>((loss.least >> scale) * whole / (orderings >> scale)) +
                                                share_of_any_loss;
        if (loss.is_exact() || share > past.lost[value_of(next)]) drift(past.lost[value_of(next)], share, loss_inertia);
        drift(lost_[value_of(next)], share, overall_inertia);
    }

    void note_stop(Entry& past, Rank turned, int pile, Rank covered, bool is_best) {
        drift(past.best_pile[value_of(turned)][pile % 4], is_best ? whole : 0, pile_inertia);
        drift(best_cover_[value_of(turned)][value_of(covered)], is_best ? whole : 0, overall_inertia);
    }

private:
    static constexpr int whole = 1 << 15;
    static constexpr std::uint64_t most_entries = 1 << 13;
    static constexpr int weight_of_same_residue = 16;
    static constexpr int builds_worth_a_whole = 10;
    static constexpr int share_of_any_loss = 64;
    // An average moves by one part in so many: quickly for one residue, slowly for all of them.
    static constexpr int loss_inertia = 2;
    static constexpr int pile_inertia = 4;
    static constexpr int overall_inertia = 16;

    static void drift(Share& average, int towards, int inertia) {
        average = static_cast<Share>(average + (towards - average) / inertia);
    }

    std::vector<Entry> entries_;
    std::array<Share, rank_count + 1> lost_{};
    std::array<std::array<Share, rank_count + 1>, rank_count + 1> best_cover_{};
};

}  // namespace patience::four_kings::odds
